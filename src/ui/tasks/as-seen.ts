// Keeps an action to the task that the person saw. Others can change the file while a question is on the screen.

import { pairTasks, type TaskPair } from "../../merge/task-pairs.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { descendantsOf } from "../../tasks/view/family.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";

/** The part of a task that an action would overwrite. */
export type TaskAspect = (task: Task, doc: TaskDocument) => unknown;

export const wholeText: TaskAspect = (task, doc) =>
  [task, ...descendantsOf(doc, task)].map(({ position }) =>
    doc.source.slice(position.start.offset, position.end.offset),
  );

function pairOf({ id }: Task, before: TaskDocument, now: TaskDocument): TaskPair | undefined {
  const entry = viewOf(before).entries.byId.get(id);
  return entry && pairTasks(viewOf(before), viewOf(now))(entry);
}

/** Refuses if the task with the id of `seen` may now be another, or differs in `aspect`. */
export function checkAsSeen(seen: Task, seenIn: TaskDocument, now: TaskDocument, aspect?: TaskAspect): void {
  const task = now.get(seen.id);
  // The command itself refuses a task that has gone.
  if (!task || now.source === seenIn.source) return;
  const pair = pairOf(seen, seenIn, now);
  const isUnchanged = JSON.stringify(aspect?.(task, now)) === JSON.stringify(aspect?.(seen, seenIn));
  if (pair?.isSure && pair.now.id === task.id && isUnchanged) return;
  const reason = `Someone has just changed ${quote(seen.description)}, so nothing was done. Look at it again.`;
  throw new TaskError("stale-change", reason);
}

/** What has most likely become of a task whose handle has gone. It may be other work. */
export function rewordedAs(gone: Task, before: TaskDocument, now: TaskDocument): Task | undefined {
  const pair = pairOf(gone, before, now);
  return pair && now.get(pair.now.id);
}
