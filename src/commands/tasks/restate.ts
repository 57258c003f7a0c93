// A task file's part of the restatement: what is in progress, and what is ready.

import { localDay } from "../../tasks/dates.ts";
import { selectTasks } from "../../tasks/query.ts";
import { isFinished } from "../../tasks/status.ts";
import type { Task } from "../../tasks/types.ts";
import { clip, printable } from "../../text/plain.ts";
import { startedByWhom, type TaskStart, whoStarted } from "../../workspace/starts.ts";
import { readTasks } from "../../workspace/tasks.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileName } from "../file-name.ts";
import { countsText } from "./rows.ts";

// With these, the lines stay within the restatement's 1,500 characters.
const IN_PROGRESS = 4;
const READY = 4;
const LONGEST_DESCRIPTION = 70;
const LONGEST_NAME = 120;
/** For how many tasks in progress we look up who started them. Each needs a search of the journal. */
const LOOKED_UP = 20;

/** The time is absolute, because these lines are still read long after they are made. */
function started(workspace: Workspace, start: TaskStart): string {
  return `${startedByWhom(workspace, start)} at ${localDay(start.time)} ${start.time.toTimeString().slice(0, 5)}`;
}

function entry({ id, description }: Task): string {
  return `${id} "${clip(printable(description), LONGEST_DESCRIPTION).replaceAll('"', "'")}"`;
}

/** No lines if nothing is unfinished. */
export async function restateTasks(workspace: Workspace, path: string): Promise<string[]> {
  const doc = await readTasks(workspace, path);
  const isOwn = (start: TaskStart | undefined): boolean =>
    start?.session !== undefined && start.session === workspace.caller.session;
  if (doc.tasks.every((task) => isFinished(task.status))) return [];
  const running = selectTasks(doc, { status: "in-progress" });
  const ready = selectTasks(doc, { ready: true });
  const shown = running
    .slice(0, LOOKED_UP)
    .map((task) => ({ task, start: whoStarted(workspace, path, doc.source, task) }))
    .sort((a, b) => Number(isOwn(b.start)) - Number(isOwn(a.start)))
    .slice(0, IN_PROGRESS);
  return [
    `Task file ${clip(fileName(workspace, path), LONGEST_NAME)} has ${countsText(doc.tasks)}.`,
    ...shown.map(
      ({ task, start }) => `In progress: ${entry(task)}${start ? `, ${started(workspace, start)}` : ""}`,
    ),
    running.length > shown.length && `${running.length - shown.length} more in progress.`,
    ...ready.slice(0, READY).map((task) => `Ready: ${entry(task)}`),
    ready.length > READY && `${ready.length - READY} more ready.`,
    ready.length === 0 && "No task is ready.",
  ].filter((line) => line !== false);
}
