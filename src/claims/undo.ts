// What an undo means for the claims of our copy.
import type { Undone } from "../store/take-back.ts";
import { followTask } from "../tasks/edit/chain.ts";
import type { TaskFile } from "../tasks/file.ts";
import { keepsTaken } from "../tasks/ready/claim.ts";
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { lazily } from "../text/memo.ts";
import { carryClaims } from "./carry.ts";
import { updated } from "./follow.ts";
import { type CallContext, holderOf } from "./holder.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "./lookup.ts";
import { type LostClaim, tellHolders, tellOfReturn } from "./lost.ts";
import { claimedTask } from "./marks.ts";
import { type ClaimRecord, isHeld, readOwnRecords, toldOf } from "./records.ts";
import { updateRecords } from "./saving.ts";
import { claimedError } from "./starts.ts";

type PlannedUndo = Pick<Undone, "path" | "after" | "splices">;

function changeOf(
  before: TaskDocument,
  { after, splices }: PlannedUndo,
): Pick<Change, "splices" | "document" | "removed"> {
  return { splices, document: before.withSource(after), removed: [] };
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
  const change = changeOf(document, undo);
  const { claims, sources } = lookUpClaims(context, [{ path: undo.path, document }]).get(
    document,
  ) as FileClaims;
  for (const task of document.tasks.filter(isHeld)) {
    const [claim, after] = [claims.get(task.id), followTask(task, change)];
    const movesBack = !after && sources.get(task.id)?.movedBy === holderOf(context).id;
    if (keepsTaken(claim) && !claim.isMine && !movesBack && after?.status !== "in-progress")
      throw claimedError(task, claim, context.now(), "Your start of it can no longer be taken back.");
  }
}

/** The tasks in progress that an undo takes out of a file, and those that it puts in. */
function heldTasksOf(undone: Undone, before: TaskDocument): Record<"gone" | "come", Task[]> & TaskFile {
  const change = changeOf(before, undone);
  const stayed = new Set(before.tasks.map((task) => followTask(task, change)));
  return {
    path: undone.path,
    document: change.document,
    gone: before.tasks.filter((task) => isHeld(task) && !followTask(task, change)),
    come: change.document.tasks.filter((task) => isHeld(task) && !stayed.has(task)),
  };
}

/**
 * Where an undo takes tasks out of one of its `files` and puts as many into another, it takes back a move, and their claims
 * go along. Gives the ids of those claims.
 */
export function carryBack(
  context: CallContext,
  files: readonly Undone[],
  open: (file: Undone) => TaskDocument,
): string[] {
  const hasClaims = ({ path }: Undone): boolean =>
    readOwnRecords(context.env, placeOfClaims(path)).some(isHeld);
  if (files.length < 2 || !files.some(hasClaims)) return [];
  const all = files.map((file) => ({ before: open(file), ...heldTasksOf(file, open(file)) }));
  const from = all.find(({ gone }) => gone.length > 0);
  const to = all.find((each) => each !== from && each.come.length === from?.gone.length);
  if (!from || !to) return [];
  const guard = carryClaims(context, { path: from.path, document: from.before }, to, (task) => {
    return to.come[from.gone.findIndex(({ id }) => id === task.id)];
  });
  guard.begin();
  guard.finish();
  return guard.carried();
}

/**
 * A start that is taken back ends its claim, and a finish or a delete that is taken back restores it. A takeover that is
 * taken back restores the claims that it replaced. Gives the tasks of such takeovers. `carried` is what `carryBack` gave.
 */
export function followUndo(
  context: CallContext,
  undone: Undone,
  open: () => TaskDocument,
  carried: readonly string[],
): Task[] {
  const now = context.now();
  const before = lazily(open);
  const change = lazily(() => changeOf(before(), undone));
  const lost = new Map<string, LostClaim>();
  const returned = new Map<string, { record: ClaimRecord; task: Task }>();
  const givenBack = new Map<string, Task>();

  function follow(record: ClaimRecord, takeovers: readonly string[]): ClaimRecord {
    if (carried.includes(record.id)) return record;
    const { document } = change();
    const found = claimedTask(before(), record);
    const old = found?.isSure ? found.task : undefined;
    // A task whose delete is taken back has no old self to follow.
    const back = old ? undefined : claimedTask(document, record);
    const task = old ? followTask(old, change()) : back?.isSure ? back.task : undefined;
    if (!old && !task) return record;
    if (task && takeovers.includes(record.id)) {
      givenBack.set(record.id, task);
      const changed = Math.max(now.getTime(), record.changed + 1);
      return {
        ...record,
        status: "open",
        holder: undefined,
        replaces: [],
        takeover: undefined,
        changed,
      };
    }
    if (task && isHeld(task) && takeovers.includes(record.lostTo ?? "")) {
      returned.set(record.id, { record, task });
      return { ...updated(record, "in-progress", task, document, now), lostTo: undefined };
    }
    const follows = record.holder && !record.lostTo && task?.status !== old?.status;
    const next = updated(record, follows ? (task?.status ?? "removed") : record.status, task, document, now);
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
