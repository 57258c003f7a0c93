// Keeps an action to the task that the person saw. Others can change the file while a question is on the screen.
import { descendantsOf } from "../../tasks/family.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { editDistance } from "../../text/distance.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";

/** The part of a task that an action would overwrite. */
export type TaskAspect = (task: Task, doc: TaskDocument) => unknown;

/** How much of a description is compared, since the cost grows with its square. */
const COMPARED_LENGTH = 100;

export const wholeText: TaskAspect = (task, doc) =>
  [task, ...descendantsOf(doc, task)].map(({ position }) =>
    doc.source.slice(position.start.offset, position.end.offset),
  );

/** The handle of a twin goes by its rank, so it can pass to another. What is under each tells them apart. */
const twinMarks: TaskAspect = (task, doc) => {
  const isTwin = doc.tasks.some((other) => other !== task && other.description === task.description);
  return isTwin && !task.spans.id && [task.notes, descendantsOf(doc, task).map((each) => each.description)];
};

/** Refuses if the task with the id of `seen` is now another, or differs in `aspect`. */
export function checkAsSeen(seen: Task, seenIn: TaskDocument, now: TaskDocument, aspect?: TaskAspect): void {
  const task = now.get(seen.id);
  // The command itself refuses a task that has gone.
  if (!task) return;
  const marks = (each: Task, doc: TaskDocument): string =>
    JSON.stringify([twinMarks(each, doc), aspect?.(each, doc)]);
  if (marks(task, now) === marks(seen, seenIn)) return;
  const reason = `Someone has just changed ${quote(seen.description)}, so nothing was done. Look at it again.`;
  throw new TaskError("stale-change", reason);
}

/** The task that one which has gone was most likely reworded to: of those that are new, the one that is most like it. */
export function rewordedAs(gone: Task, before: TaskDocument, now: TaskDocument): Task | undefined {
  const start = ({ description }: Task): string => description.slice(0, COMPARED_LENGTH);
  const [nearest] = now.tasks
    .filter(({ id }) => !before.get(id))
    .map((task) => {
      const lengths = [start(task).length, start(gone).length];
      // Words that were only added or dropped say nothing against a match.
      const changed = editDistance(start(gone), start(task)) - (Math.max(...lengths) - Math.min(...lengths));
      return {
        task,
        share: changed / Math.min(...lengths),
        growth: Math.max(...lengths) / Math.min(...lengths),
      };
    })
    .filter(({ share }) => share < 0.5)
    .sort((a, b) => a.share - b.share || a.growth - b.growth);
  return nearest?.task;
}
