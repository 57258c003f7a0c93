// An ending or a question that our copy no longer shows may only be out of sight: it may have been pushed before a reset.
// So its record is withdrawn only if a command took it back. `restate.ts` does that, for the records that are marked here.

import type { Change, TaskDocument } from "../../tasks/types.ts";
import { effectsOf } from "../effects.ts";
import { turnsOn } from "./drafts.ts";
import { type OwnRecord, readLedger, updateLedger } from "./ledger.ts";
import type { Remote } from "./setting.ts";
import { taskOfRecord } from "./statement.ts";

/** For a command that has turned the file at `copy` from `before` into `after`. An undo has no `change`. */
export function markTakenBack(
  remote: Remote,
  copy: string,
  before: TaskDocument,
  after: TaskDocument,
  change?: Change,
): void {
  const reopened = change ? effectsOf(before, change).reopened : [];
  function takenBackOf(own: OwnRecord): OwnRecord["takenBack"] {
    const [old, task] = [before, after].map((doc) => taskOfRecord(doc, own));
    const kept = turnsOn(after, task);
    const turns = turnsOn(before, old);
    if (task && (kept.length < turns.length || turns.some((note) => !kept.includes(note)))) return "turns";
    // Only an undo brings a task back. One that a command adds is new, whatever its words.
    const hasOtherStatus = task && (old || !change) && task.status !== old?.status;
    return hasOtherStatus || reopened.some(({ id }) => id === old?.id) ? "status" : undefined;
  }
  const marks = new Map(
    readLedger(remote).own.flatMap((own) => {
      const takenBack = own.copy === copy && !own.isOver && takenBackOf(own);
      return takenBack ? [[own.record.id, takenBack]] : [];
    }),
  );
  if (marks.size === 0) return;
  updateLedger(remote, ({ own }) => ({
    own: own.map((each) => ({ ...each, takenBack: marks.get(each.record.id) ?? each.takenBack })),
  }));
}
