// How a stored claim finds its task again. Nothing is written into the task file, and a handle changes with the words.
import { likeness } from "../../merge/reworded.ts";
import { MOVING_DATES } from "../../tasks/recurrence.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";

export interface TaskMarks {
  readonly id: string;
  readonly description: string;
  /** Of a recurring task, the dates that tell this instance from the next. */
  readonly dates?: string | undefined;
}

export function marksOf(task: Task): TaskMarks {
  const dates = task.recurrence && MOVING_DATES.map((name) => task[name]).join();
  return { id: task.id, description: task.description, dates };
}

/** The task that still goes by the id. The next instance of a recurring task can have the handle of the last. */
export function taskWithMarks(doc: TaskDocument, { id, dates }: TaskMarks): Task | undefined {
  const task = doc.get(id);
  return task && (task.status === "in-progress" || marksOf(task).dates === dates) ? task : undefined;
}

/** Which of some tasks in progress is the one whose words, or whose twins, have been changed by hand. */
export function taskLike(candidates: readonly Task[], { description }: TaskMarks): Task | undefined {
  return candidates
    .map((task) => ({ task, score: likeness(task.description, description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)[0]?.task;
}
