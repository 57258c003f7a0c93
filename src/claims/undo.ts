// What an undo means for the claims of our copy.
import type { Undone } from "../store/types.ts";
import { followTask } from "../tasks/edit/chain.ts";
import { isFinished } from "../tasks/line/status.ts";
import { keepsTaken } from "../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { followOffset } from "../text/splice.ts";
import { type CarryingGuard, carryClaims } from "./carry.ts";
import { updated } from "./follow.ts";
import { type CallContext, holderOf } from "./holder.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "./lookup.ts";
import { type LostClaim, tellHolders, tellOfReturn } from "./lost.ts";
import { claimedTask } from "./marks.ts";
import { type ClaimRecord, holdsByClaimAlone, isHeld, readOwnRecords, toldOf } from "./records.ts";
import { updateRecords } from "./saving.ts";
import { claimedError } from "./starts.ts";

type PlannedUndo = Pick<Undone, "path" | "after" | "splices">;

/** A file before and after an undo. */
interface UndoneFile {
  readonly path: string;
  readonly before: TaskDocument;
  readonly document: TaskDocument;
  /** Each task that the undo leaves in the file, as it was and as it is. */
  readonly selves: ReadonlyMap<Task, Task>;
}

/** `isOfSeveral` says that the change was to several files, so that tasks may have come or gone. */
export function readUndo(
  { path, after, splices }: PlannedUndo,
  before: TaskDocument,
  isOfSeveral: boolean,
): UndoneFile {
  const document = before.withSource(after);
  const followed = (old: Task): Task | undefined => followTask(old, { splices, document, removed: [] });
  const byBox = new Map(document.tasks.map((task) => [task.spans.status.start, task]));
  function untouched(old: Task): Task | undefined {
    const task = byBox.get(followOffset(splices, old.spans.status.start) ?? -1);
    return task?.description === old.description ? task : undefined;
  }
  // A task that comes can take the handle of one with its words, and in a numbered list the box of the next. So the surest
  // sign counts first, and no task is given out twice.
  const signs = isOfSeveral ? [untouched, (old: Task) => document.get(old.id), followed] : [followed];
  const selves = new Map<Task, Task>();
  for (const find of signs) {
    const taken = new Set(selves.values());
    for (const old of before.tasks.filter((each) => !selves.has(each))) {
      const task = find(old);
      if (task && !taken.has(task)) selves.set(old, task);
    }
  }
  return { path, before, document, selves };
}

/**
 * Ann starts a task, and Bob takes it over, which changes no byte. Ann's start is still there for her to undo, and that
 * would clear Bob's box. `open` gives the text before the undo.
 */
export function checkUndo(context: CallContext, undo: PlannedUndo, open: () => TaskDocument): void {
  const isOthers = (record: ClaimRecord): boolean =>
    isHeld(record) && record.holder?.id !== holderOf(context).id;
  if (!readOwnRecords(context.env, placeOfClaims(undo.path)).some(isOthers)) return;
  const document = open();
  const { selves } = readUndo(undo, document, true);
  const { claims, records } = lookUpClaims(context, [{ path: undo.path, document }]).get(
    document,
  ) as FileClaims;
  for (const task of document.tasks.filter(isHeld)) {
    const [claim, after] = [claims.get(task.id), selves.get(task)];
    const movesBack = !after && records.get(task.id)?.some(({ movedBy }) => movedBy === holderOf(context).id);
    const what = after ? "Your start of it" : "The change that put it here";
    if (keepsTaken(claim) && !claim.isMine && !movesBack && after?.status !== "in-progress")
      throw claimedError(task, claim, context.now(), `${what} can no longer be taken back.`);
  }
}

/** The unfinished tasks that an undo takes out of a file, and those that it puts in. */
function withTraffic(file: UndoneFile): UndoneFile & Record<"gone" | "come", Task[]> {
  const stayed = new Set(file.selves.values());
  return {
    ...file,
    gone: file.before.tasks.filter((task) => !isFinished(task.status) && !file.selves.has(task)),
    come: file.document.tasks.filter((task) => !isFinished(task.status) && !stayed.has(task)),
  };
}

/**
 * Where an undo takes tasks out of one of its `files` and puts as many into another, it takes back a move, and their claims
 * go along under the guard that this gives.
 */
export function carryBack(
  context: CallContext,
  files: readonly Undone[],
  read: (file: Undone) => UndoneFile,
): CarryingGuard | undefined {
  const hasClaims = ({ path }: Undone): boolean =>
    readOwnRecords(context.env, placeOfClaims(path)).length > 0;
  if (files.length < 2 || !files.some(hasClaims)) return undefined;
  const all = files.map(read).map(withTraffic);
  const from = all.find(({ gone }) => gone.length > 0);
  const to = all.find((each) => each !== from && each.come.length === from?.gone.length);
  if (!from || !to) return undefined;
  const arrivalOf = (task: Task): Task | undefined => to.come[from.gone.indexOf(task)];
  return carryClaims(context, { path: from.path, document: from.before }, to, arrivalOf);
}

interface UndoneTakeover {
  readonly task: Task;
  /** The change did not start the task, but set aside what other branches had done with it. */
  readonly wasSetAside: boolean;
}

/**
 * A start that is taken back ends its claim, and a finish or a delete that is taken back restores it. A takeover that is
 * taken back restores the claims that it replaced. Gives the tasks of such takeovers. `carried` are the claims that `carryBack` took along.
 */
export function followUndo(
  context: CallContext,
  undone: Undone,
  read: (file: Undone) => UndoneFile,
  carried: readonly string[],
): UndoneTakeover[] {
  const now = context.now();
  const lost = new Map<string, LostClaim>();
  const returned = new Map<string, { record: ClaimRecord; task: Task }>();
  const givenBack = new Map<string, UndoneTakeover>();

  function follow(record: ClaimRecord, takeovers: readonly string[]): ClaimRecord {
    if (carried.includes(record.id)) return record;
    const { before, document, selves } = read(undone);
    const found = claimedTask(before, record);
    const old = found?.isSure ? found.task : undefined;
    // A task whose delete is taken back has no old self to follow.
    const back = old ? undefined : claimedTask(document, record);
    const task = old ? selves.get(old) : back?.isSure ? back.task : undefined;
    if (!old && !task) return record;
    if (task && takeovers.includes(record.id)) {
      givenBack.set(record.id, { task, wasSetAside: record.setsAside !== undefined });
      const changed = Math.max(now.getTime(), record.changed + 1);
      return {
        ...record,
        status: "open",
        holder: undefined,
        replaces: [],
        takeover: undefined,
        setsAside: undefined,
        changed,
      };
    }
    const wasReleased = record.release === undone.entry.id;
    if (
      task &&
      (isHeld(task) ? takeovers.includes(record.lostTo ?? "") : wasReleased && task.status === "open")
    ) {
      returned.set(record.id, { record, task });
      return {
        ...updated(record, "in-progress", task, document, now),
        lostTo: undefined,
        release: undefined,
      };
    }
    const follows = record.holder && !record.lostTo && task?.status !== old?.status;
    // With no box to say that it was in progress before its holder finished it, the claim says so.
    const isHeldAgain =
      holdsByClaimAlone(document) && task?.status === "open" && (record.isByHolder || isHeld(record));
    const status = isHeldAgain ? "in-progress" : (task?.status ?? "removed");
    const next = updated(record, follows ? status : record.status, task, document, now);
    if (old && isHeld(record) && !isHeld(next))
      lost.set(record.id, { record, task: old, status: next.status });
    if (record.holder?.id === holderOf(context).id) return { ...next, told: toldOf(next.task, record.told) };
    if (task && !isHeld(record) && isHeld(next)) returned.set(record.id, { record, task });
    return next;
  }

  updateRecords(context, placeOfClaims(undone.path), (own) => {
    const takeovers = own
      .filter(({ takeover, lostTo }) => takeover === undone.entry.id && !lostTo)
      .map(({ id }) => id);
    return own.length > 0 ? own.map((record) => follow(record, takeovers)) : undefined;
  });
  tellHolders(context, undone.path, [...lost.values()]);
  for (const { record, task } of returned.values()) tellOfReturn(context, undone.path, record, task);
  return [...givenBack.values()];
}
