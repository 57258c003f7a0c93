// Finds the task that each stored claim is about.
import type { TaskDocument } from "../../tasks/types.ts";
import { groupBy } from "../../text/group.ts";
import type { BoxElsewhere } from "./elsewhere.ts";
import { taskLike, taskWithMarks } from "./marks.ts";
import { type ClaimRecord, type ClaimsPlace, isHeld } from "./records.ts";

/** The stored claims by the ids of their tasks. One whose task is gone is left out. */
export function recordsByTask(
  doc: TaskDocument,
  { copy }: ClaimsPlace,
  records: readonly ClaimRecord[],
  boxes: readonly BoxElsewhere[] = [],
): Map<string, ClaimRecord[]> {
  const ids = new Map(
    records.map((record) => {
      // The task can have another handle in the copy where it was claimed.
      const there = boxes.find((box) => box.copy.path === record.copy && box.theirId === record.task.id);
      return [record, there?.id ?? taskWithMarks(doc, record.task)?.id];
    }),
  );
  // An edit by hand can change the handle of a task that is held here.
  for (const record of records.filter((each) => !ids.get(each) && isHeld(each) && each.copy === copy)) {
    const claimed = new Set(records.filter(isHeld).map((each) => ids.get(each)));
    const candidates = doc.tasks.filter((task) => isHeld(task) && !claimed.has(task.id));
    ids.set(record, taskLike(candidates, record.task)?.id);
  }
  return groupBy(records, (record) => ids.get(record));
}
