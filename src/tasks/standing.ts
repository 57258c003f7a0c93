// Where the work stands, in a few lines, for a model that has lost its context.
import { clip, printable } from "../text/plain.ts";
import { localDay } from "./dates.ts";
import { countsText } from "./list-rows.ts";
import { selectTasks } from "./query.ts";
import { isFinished } from "./status.ts";
import type { Task, TaskDocument } from "./types.ts";

// With these, the lines stay within the restatement's 1,500 characters.
const IN_PROGRESS = 4;
const READY = 4;
const LONGEST_DESCRIPTION = 70;
const LONGEST_NAME = 120;
/** Each needs a search of the journal. */
const LOOKED_UP = 20;

/** When a task was started, and whether by the session that asks. `own` is undefined if by none. */
export interface Starter {
  readonly time: Date;
  readonly own: boolean | undefined;
}

/** The time is absolute, because these lines are still read long after they are made. */
/** `own` is undefined for a start that no session made. */
export function startedByWhom(own: boolean | undefined): string {
  return own === undefined ? "started outside any session" : `started by ${own ? "this" : "another"} session`;
}

function started({ time, own }: Starter): string {
  return `${startedByWhom(own)} at ${localDay(time)} ${time.toTimeString().slice(0, 5)}`;
}

function entry({ id, description }: Task): string {
  return `${id} "${clip(printable(description), LONGEST_DESCRIPTION).replaceAll('"', "'")}"`;
}

/** No lines if nothing is unfinished. `name` is the file's. */
export function standing(
  doc: TaskDocument,
  name: string,
  starterOf: (task: Task) => Starter | undefined,
): string[] {
  if (doc.tasks.every((task) => isFinished(task.status))) return [];
  const running = selectTasks(doc, { status: "in-progress" });
  const ready = selectTasks(doc, { ready: true });
  const shown = running
    .slice(0, LOOKED_UP)
    .map((task) => ({ task, starter: starterOf(task) }))
    .sort((a, b) => Number(b.starter?.own ?? false) - Number(a.starter?.own ?? false))
    .slice(0, IN_PROGRESS);
  return [
    `Task file ${clip(name, LONGEST_NAME)} has ${countsText(doc.tasks)}.`,
    ...shown.map(
      ({ task, starter }) => `In progress: ${entry(task)}${starter ? `, ${started(starter)}` : ""}`,
    ),
    running.length > shown.length && `${running.length - shown.length} more in progress.`,
    ...ready.slice(0, READY).map((task) => `Ready: ${entry(task)}`),
    ready.length > READY && `${ready.length - READY} more ready.`,
    ready.length === 0 && "No task is ready.",
  ].filter((line) => line !== false);
}
