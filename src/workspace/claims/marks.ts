// How a stored claim finds its task again. Nothing is written into the task file, and an edit by hand can change both a
// task's handle and its label. So a claim keeps the whole text in which it last knew its task, and pairs that with today's.
import { laterSelf } from "../../merge/versions.ts";
import { digest } from "../../store/state-folders.ts";
import { MOVING_DATES } from "../../tasks/recurrence.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { onceForEach } from "../../text/once.ts";

export interface TaskMarks {
  readonly id: string;
  readonly description: string;
  /** Of a recurring task, the dates that tell this instance from the next. */
  readonly dates?: string | undefined;
  /** The digest of the text in which the task had `id`. */
  readonly version?: string | undefined;
  /** That text, if it is still kept. It is stored in a file of its own. */
  readonly text?: (() => string | undefined) | undefined;
}

export interface MarkedTask {
  readonly task: Task;
  /** If not, `task` may be other work, and so may each of `alternatives`. */
  readonly isSure: boolean;
  readonly alternatives: readonly Task[];
}

const versionOfText = onceForEach(({ source }: TaskDocument) => digest(source));

const datesOf = (task: Task): string | undefined =>
  task.recurrence && MOVING_DATES.map((name) => task[name]).join();

export function marksOf(task: Task, doc: TaskDocument): TaskMarks {
  const { id, description } = task;
  const { source } = doc;
  return { id, description, dates: datesOf(task), version: versionOfText(doc), text: () => source };
}

/** The ids that a marked task may have in `text`, which is a version of the file of `doc`. */
export function idsWithMarks(doc: TaskDocument, marks: TaskMarks, text: string): string[] {
  const earlier = marks.text?.() ?? text;
  const pair = laterSelf(doc, marks.id, earlier, text);
  return pair && !pair.isOverwritten ? [pair.now, ...pair.alternatives].map(({ id }) => id) : [];
}

/** With no text to compare, it is the task that still has the id. */
export function taskWithMarks(doc: TaskDocument, marks: TaskMarks): MarkedTask | undefined {
  const earlier = marks.text?.() ?? doc.source;
  const pair = laterSelf(doc, marks.id, earlier);
  // A task with wholly other words in its place is someone else's.
  if (!pair || pair.isOverwritten) return undefined;
  const task = doc.require(pair.now.id);
  // The next instance of a recurring task can have the handle of the last.
  if (task.status !== "in-progress" && task.recurrence && datesOf(task) !== marks.dates) return undefined;
  return { task, isSure: pair.isSure, alternatives: pair.alternatives.map(({ id }) => doc.require(id)) };
}
