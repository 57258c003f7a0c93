// An ending or a question that our copy no longer shows may only be out of sight: it may have been pushed before a reset.
// So its record is withdrawn only if a command took it back. `restate.ts` does that, for the records that are marked here.

import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { effectsOf } from "../effects.ts";
import { ownRecordsOn, touchedBy, turnsOn } from "./drafts.ts";
import { readLedger, updateLedger } from "./ledger.ts";
import type { Remote } from "./setting.ts";

/** What a command or an undo did to the tasks of a file. */
export interface TasksOfChange {
  readonly before: TaskDocument;
  readonly document: TaskDocument;
  /** Those that it may have changed, each as it was and as it is. */
  readonly selves: ReadonlyMap<Task, Task | undefined>;
  /** Those that it set to open, even if they were. */
  readonly reopened?: readonly Task[];
}

export function tasksOfChange(before: TaskDocument, change: Change): TasksOfChange {
  const { document, follow, reopened } = effectsOf(before, change);
  return {
    before,
    document,
    reopened,
    selves: new Map(touchedBy(before, change).map((old) => [old, follow(old)])),
  };
}

export function markTakenBack(
  remote: Remote,
  copy: string,
  { before, document, selves, reopened }: TasksOfChange,
): void {
  const saysLess = (old: Task, task: Task): boolean =>
    task.status !== old.status || turnsOn(document, task).length < turnsOn(before, old).length;
  const tasks = [...selves].flatMap(([old, task]) => (task && saysLess(old, task) ? old : []));
  const ledger = readLedger(remote);
  const ids = [...tasks, ...(reopened ?? [])]
    .flatMap((task) => ownRecordsOn(remote, ledger, { copy, document: before, task }))
    .flatMap((own) => (own.copy === copy && !own.isAway ? own.record.id : []));
  if (ids.length === 0) return;
  updateLedger(remote, ({ own }) => ({
    own: own.map((each) => (ids.includes(each.record.id) ? { ...each, isTakenBack: true } : each)),
  }));
}
