// How a stored claim finds its task again. Nothing is written into the task file, and an edit by hand can change both a
// task's handle and its label. So a claim keeps the whole text in which it last knew its task, and pairs that with today's.

import { pairForClaims } from "../merge/may-be.ts";
import { laterSelf, pairsBetween, versionOf } from "../merge/versions.ts";
import { digest } from "../store/state-folders.ts";
import { MOVING_DATES } from "../tasks/line/recurrence.ts";
import type { StatusElsewhere } from "../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import type { View } from "../tasks/view/view.ts";
import { onceForEach } from "../text/once.ts";
import { interned } from "./copy-text.ts";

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

/** A take looks at the claims more than once, and a version never changes. */
const textsBeside = onceForEach((_view: View) => new Map<string | undefined, string | undefined>());

function textOf(doc: TaskDocument, { version, text }: TaskMarks): string | undefined {
  const known = textsBeside(viewOf(doc));
  if (!known.has(version)) {
    const stored = text?.();
    known.set(version, stored && interned(stored));
  }
  return known.get(version);
}

const datesOf = (task: Task): string | undefined =>
  task.recurrence && MOVING_DATES.map((name) => task[name]).join();

export function marksOf(task: Task, doc: TaskDocument): TaskMarks {
  const { id, description } = task;
  const { source } = doc;
  return { id, description, dates: datesOf(task), version: versionOfText(doc), text: () => source };
}

/** The ids that a marked task may have in `text`, which is a version of the file of `doc`. */
export function idsWithMarks(doc: TaskDocument, marks: TaskMarks, text: string): string[] {
  const earlier = textOf(doc, marks) ?? text;
  if (earlier === text) return [marks.id];
  const pair = laterSelf(doc, marks.id, earlier, text, pairForClaims);
  return pair && !pair.isOverwritten ? [pair.now, ...pair.alternatives].map(({ id }) => id) : [];
}

/** For a claim that has no text, as one of 0.2.0: its words alone are paired with those of the tasks in progress. */
function amongStarted(doc: TaskDocument, marks: TaskMarks): MarkedTask | undefined {
  const started = doc.tasks.filter(({ status }) => status === "in-progress");
  const [before, after] = [[marks], started].map((tasks) =>
    versionOf(doc, tasks.map(({ description }) => `- [ ] ${description}\n`).join("")),
  );
  const [old] = before?.entries.all ?? [];
  const pair = before && after && old && pairsBetween(before, after)(old);
  const task = pair && !pair.isOverwritten && started[pair.now.index];
  return task ? { task, isSure: pair.isSure, alternatives: [] } : undefined;
}

/** The task of `doc` that a stored claim is on. */
export function claimedTask(
  doc: TaskDocument,
  { task: marks, status }: { readonly task: TaskMarks; readonly status: StatusElsewhere },
): MarkedTask | undefined {
  const earlier = textOf(doc, marks);
  const pair = laterSelf(doc, marks.id, earlier ?? doc.source, doc.source, pairForClaims);
  if (!pair && earlier === undefined && status === "in-progress") return amongStarted(doc, marks);
  // A task with wholly other words in its place is someone else's.
  if (!pair || pair.isOverwritten) return undefined;
  const task = doc.require(pair.now.id);
  // If the claim's text is not kept, only its dates tell its task from a next instance with the same handle.
  const mayBeNext = task.status !== "in-progress" && !!task.recurrence && datesOf(task) !== marks.dates;
  return {
    task,
    isSure: pair.isSure && !mayBeNext,
    alternatives: pair.alternatives.map(({ id }) => doc.require(id)),
  };
}
