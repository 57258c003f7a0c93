// What an undo means for the claims of our copy.
import type { Undone } from "../store/take-back.ts";
import { followTask } from "../tasks/edit/chain.ts";
import { keepsTaken } from "../tasks/ready/claim.ts";
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { lazily } from "../text/memo.ts";
import { updated } from "./follow.ts";
import { type CallContext, holderOf } from "./holder.ts";
import { claimFinder, placeOfClaims } from "./lookup.ts";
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
  const claimOf = claimFinder(context, [{ path: undo.path, document }]);
  for (const task of document.tasks.filter(isHeld)) {
    const claim = claimOf(document, task);
    if (keepsTaken(claim) && !claim.isMine && followTask(task, change)?.status !== "in-progress")
      throw claimedError(task, claim, context.now(), "Your start of it can no longer be taken back.");
  }
}

/**
 * A start that is taken back ends its claim, and a finish or a delete that is taken back restores it. A takeover that is
 * taken back restores the claims that it replaced. Gives the tasks of such takeovers.
 */
export function followUndo(context: CallContext, undone: Undone, open: () => TaskDocument): Task[] {
  const now = context.now();
  const before = lazily(open);
  const change = lazily(() => changeOf(before(), undone));
  const lost = new Map<string, LostClaim>();
  const returned = new Map<string, { record: ClaimRecord; task: Task }>();
  const givenBack = new Map<string, Task>();

  function follow(record: ClaimRecord, takeovers: readonly string[]): ClaimRecord {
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
