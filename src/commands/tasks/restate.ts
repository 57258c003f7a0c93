// The task files' part of the restatement: what is in progress, and what is ready.

import { localDay } from "../../tasks/dates.ts";
import { nameAndText } from "../../tasks/mention.ts";
import { isFinished } from "../../tasks/status.ts";
import { clip, printable } from "../../text/plain.ts";
import type { Scope } from "../../workspace/files/scope.ts";
import { startedByWhom, type TaskStart, whoStarted } from "../../workspace/starts.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type ListedTask, listingOf } from "./listing.ts";
import { countsText } from "./rows.ts";
import { shownFiles, tasksIn } from "./shown-files.ts";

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

function entry({ file, task }: ListedTask): string {
  const { name, text } = nameAndText(task);
  return `${printable(file.prefix())}${name} "${clip(printable(text), LONGEST_DESCRIPTION).replaceAll('"', "'")}"`;
}

/** No lines if nothing is unfinished. */
export function restateTasks(workspace: Workspace, scope: Scope): string[] {
  const files = shownFiles(workspace, scope);
  const tasks = tasksIn(files);
  const isOwn = (start: TaskStart | undefined): boolean =>
    start?.session !== undefined && start.session === workspace.caller.session;
  if (tasks.every((task) => isFinished(task.status))) return [];
  const running = listingOf(files, { status: "in-progress" }).found;
  const ready = listingOf(files, { ready: true }).found;
  const shown = running
    .slice(0, LOOKED_UP)
    .map(({ file, task }) => ({
      file,
      task,
      start: whoStarted(workspace, file.path, file.document.source, task),
    }))
    .sort((a, b) => Number(isOwn(b.start)) - Number(isOwn(a.start)))
    .slice(0, IN_PROGRESS);
  const subject =
    files.files.length === 1 ? `Task file ${clip(files.title, LONGEST_NAME)} has` : `${files.title} have`;
  return [
    `${subject} ${countsText(tasks)}.`,
    ...shown.map(
      ({ start, ...found }) => `In progress: ${entry(found)}${start ? `, ${started(workspace, start)}` : ""}`,
    ),
    running.length > shown.length && `${running.length - shown.length} more in progress.`,
    ...ready.slice(0, READY).map((found) => `Ready: ${entry(found)}`),
    ready.length > READY && `${ready.length - READY} more ready.`,
    ready.length === 0 && "No task is ready.",
  ].filter((line) => line !== false);
}
