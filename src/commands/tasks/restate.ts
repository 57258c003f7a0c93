// The task files' part of the restatement: what is in progress, what waits for a person, and what is ready.

import { troublesOfAdded } from "../../claims/lookup.ts";
import { localDay } from "../../tasks/line/dates.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { nameAndText } from "../../tasks/names/mention.ts";
import { describeClaim, statusAsSeen } from "../../tasks/ready/claim.ts";
import { hasUnboxedWork } from "../../tasks/ready/standing.ts";
import { troubleDetail, troublesOf } from "../../tasks/ready/troubles.ts";
import { lazily } from "../../text/memo.ts";
import { clip, printable } from "../../text/plain.ts";
import { goneOwnTasks } from "../../workspace/files/own-tasks.ts";
import { scopeWithHeldTasks } from "../../workspace/files/reach.ts";
import type { Scope } from "../../workspace/files/scope.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type ListedTask, listingOf } from "./listing.ts";
import { shownFiles, tally, tasksIn } from "./shown-files.ts";

// With these, the lines stay within the restatement's 1,500 characters.
const IN_PROGRESS = 4;
const READY = 4;
const TROUBLES = 3;
const LONGEST_TROUBLE = 100;
const LONGEST_DESCRIPTION = 70;
const LONGEST_NAME = 120;

const OFFERED = { ready: true, taking: "required" } as const;

/** The time is absolute, because these lines are still read long after they are made. */
function atTime(time: Date): string {
  return `at ${localDay(time)} ${time.toTimeString().slice(0, 5)}`;
}

function entry({ file, task }: ListedTask): string {
  const { name, text } = nameAndText(task);
  return `${printable(file.prefix())}${name} "${clip(printable(text), LONGEST_DESCRIPTION).replaceAll('"', "'")}"`;
}

/** No lines if nothing is unfinished or in trouble, and none of the caller's tasks is gone. */
export function restateTasks(workspace: Workspace, scope: Scope): string[] {
  const files = shownFiles(workspace, scopeWithHeldTasks(scope));
  const tasks = tasksIn(files);
  const gone = goneOwnTasks(scope).slice(0, IN_PROGRESS);
  const outlook = lazily(() => files.outlook(OFFERED));
  const troubles = files.files.flatMap((file) =>
    [
      ...file.document.tasks.flatMap((task) => troublesOf(file.document, task, files.claimOf)),
      ...troublesOfAdded(file.document, files.claimOf),
    ].map(
      (trouble) =>
        `${trouble.kind === "question" ? "Open question" : "Failed"}: ${entry({ file, task: trouble.task })}${troubleDetail(trouble, LONGEST_TROUBLE)}`,
    ),
  );
  const isTicked = tasks.every((task) => isFinished(task.status));
  if (
    isTicked &&
    troubles.length === 0 &&
    !(files.files.some(({ document }) => hasUnboxedWork(document)) && outlook().state === "stuck")
  )
    return gone;
  const unfinished = files.files.flatMap((file) =>
    file.document.tasks.flatMap((task) => (isFinished(task.status) ? [] : { file, task })),
  );
  const running = unfinished
    .map((found) => ({ ...found, claim: files.claimOf(found.file.document, found.task) }))
    .filter(({ task, claim }) => claim?.isMine || statusAsSeen(task, claim) === "in-progress");
  const ready = listingOf(files, OFFERED).found;
  const shown = running
    .toSorted((a, b) => Number(b.claim?.isMine ?? false) - Number(a.claim?.isMine ?? false))
    .slice(0, IN_PROGRESS);
  const readyShown = troubles.length > 0 ? 1 : READY;
  const subject =
    files.files.length === 1 ? `Task file ${clip(files.title, LONGEST_NAME)} has` : `${files.title} have`;
  return [
    `${subject} ${tally(files).counts}.`,
    ...gone,
    ...shown.map(
      ({ claim, ...found }) =>
        `In progress: ${entry(found)}${claim ? `, ${describeClaim(claim, atTime)}` : ""}`,
    ),
    running.length > shown.length && `${running.length - shown.length} more in progress.`,
    ...troubles.slice(0, TROUBLES),
    troubles.length > TROUBLES && `${troubles.length - TROUBLES} more questions or failures.`,
    ...ready.slice(0, readyShown).map((found) => `Ready: ${entry(found)}`),
    ready.length > readyShown && `${ready.length - readyShown} more ready.`,
    ready.length === 0 && "No task is ready.",
    ready.length + running.length + troubles.length === 0 && outlook().reason,
  ].filter((line) => line !== false);
}
