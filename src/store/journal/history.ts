// What a journal says about a file: who changed it, when, and what has been taken back.
import type { HistoryEntry } from "../types.ts";
import type { ChangeRecord } from "./file.ts";
import { firstKept } from "./retention.ts";

export function entryOf(record: ChangeRecord, undone = false): HistoryEntry {
  const { id, time, session, created, movedTo, summary } = record;
  const kind = movedTo ? "move" : created ? "create" : "edit";
  return { id, time: new Date(time), session, kind, undone, ...(summary !== undefined && { summary }) };
}

/** The changes that are still kept, oldest first. An undo is no entry of its own: it marks the one it took back. */
export function historyOf(chain: readonly ChangeRecord[], now: Date): HistoryEntry[] {
  const undone = new Set(chain.map((record) => record.undoes));
  const changes = chain.slice(firstKept(chain, now)).filter((record) => !record.undoes);
  return changes.map((record) => entryOf(record, undone.has(record.id)));
}

/** Whether `session` made a change after `time` that is neither an undo nor a redo. */
export function hasNewChange(
  chain: readonly ChangeRecord[],
  session: string | undefined,
  time: Date,
): boolean {
  return chain.some(
    (record) =>
      record.session === session && record.time > time.getTime() && !record.undoes && !record.redoes,
  );
}

/** The last undo by `session` that has not been redone. A new change by that session leaves nothing to redo. */
export function lastUndo(
  chain: readonly ChangeRecord[],
  now: Date,
  session: string | undefined,
): HistoryEntry | undefined {
  const redone = new Set(chain.map((record) => record.redoes));
  // An undo with no splices found its change reversed by hand already, and has nothing to redo, unless in other files.
  const isEmptyUndo = (record: ChangeRecord): boolean =>
    record.undoes !== undefined && record.splices.length === 0 && !record.with;
  const last = chain
    .slice(firstKept(chain, now))
    .findLast(
      (record) =>
        record.session === session && !record.redoes && !redone.has(record.id) && !isEmptyUndo(record),
    );
  return last?.undoes ? entryOf(last) : undefined;
}
