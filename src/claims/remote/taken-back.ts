// An ending or a question that our copy no longer shows may only be out of sight: it may have been pushed before a reset.
// So its record is withdrawn only if a command took it back. `restate.ts` does that, for the records that are marked here.

import type { Task, TaskDocument } from "../../tasks/types.ts";
import { isHeld } from "../records.ts";
import { turnsOn } from "./drafts.ts";
import { type OwnRecord, readLedger, updateLedger } from "./ledger.ts";
import type { RemoteRecord } from "./record.ts";
import type { Remote } from "./setting.ts";
import { taskOfRecord } from "./statement.ts";

/** Whether a task has a record's ending, or all of its questions and answers. A claim needs no box. */
export function showsRecord(document: TaskDocument, task: Task, record: RemoteRecord): boolean {
  if (record.status !== "open") return isHeld(record) || task.status === record.status;
  return record.notes.every((note) => turnsOn(document, task).includes(note));
}

/** For a command or an undo that has turned the file at `copy` from `before` into `after`. */
export function markTakenBack(
  remote: Remote,
  copy: string,
  { before, document: after }: Record<"before" | "document", TaskDocument>,
  isUndo: boolean,
): void {
  function marksOf(own: OwnRecord): Partial<OwnRecord> | undefined {
    const [old, task] = [before, after].map((doc) => taskOfRecord(doc, own));
    // Only an undo brings a task back. One that a command adds is new, whatever its words.
    if (!old) return task && isUndo ? { takenBack: "status" } : undefined;
    const [turns, kept] = [turnsOn(before, old), turnsOn(after, task)];
    if (task?.status === old.status && kept.join() === turns.join()) return undefined;
    // The command is about other work than this record, so a later undo of it must not take the record along.
    if (!showsRecord(before, old, own.record)) {
      const notes = own.record.notes.filter((note) => !task || kept.includes(note) || !turns.includes(note));
      return { isLeft: true, record: { ...own.record, notes, isAway: true } };
    }
    // An undo of `take` removes the answers that it brought from other machines, and those still stand.
    const removesTurn =
      task && !(isUndo && isHeld(own.record) && !isHeld(task)) && !kept.join().startsWith(turns.join());
    return { takenBack: removesTurn ? "turns" : "status" };
  }
  const marks = new Map(
    readLedger(remote).own.flatMap((own) => {
      const found = own.copy === copy && !own.isOver && !own.isStarting && marksOf(own);
      return found ? [[own.record.id, found]] : [];
    }),
  );
  if (marks.size === 0) return;
  updateLedger(remote, ({ own }) => ({
    own: own.map((each) => ({ ...each, ...marks.get(each.record.id) })),
  }));
}
