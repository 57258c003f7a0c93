// What a Change did, in words: one line for what was asked, and one for each other thing that happened.

import { holdsByClaimAlone } from "../../claims/records.ts";
import { mention, mentions } from "../../tasks/names/mention.ts";
import type { Change, Operation, Status, Task } from "../../tasks/types.ts";
import { clip, count, printable } from "../../text/plain.ts";
import { type AnswerLine, warningLine } from "../answer.ts";
import { placeOf } from "./rows.ts";

const NAMED_TASKS = 8;
const SHOWN_WARNINGS = 8;
const LONGEST_WARNING = 500;

export const STATUS_VERBS: Readonly<Record<Status, string>> = {
  open: "Reopened",
  "in-progress": "Started",
  done: "Completed",
  failed: "Marked as failed",
  cancelled: "Cancelled",
};

/** The line that acknowledges a change's last operation, with the task's current id. */
export function acknowledge(change: Change): string {
  const operation = change.operations.at(-1);
  const { task, document, added, removed } = change;
  if (!task || !operation) return "Nothing changed.";
  const place = placeOf(document, task);
  if (operation.type === "add")
    return `Added ${added.length > 1 ? count(added.length, "task") : mention(task)}${place ? ` ${place}` : ""}.`;
  if (operation.type === "remove") {
    return `Deleted ${mention(task)}${removed.length > 1 ? ` and ${count(removed.length - 1, "subtask")}` : ""}.`;
  }
  if (!changesSomething(change)) return `Nothing changed: ${mention(task)} is that way already.`;
  // A label outlasts a change of the words, so the handle behind it need not be told.
  const renamed =
    task.name !== task.id || task.id.toLowerCase() === operation.id.toLowerCase()
      ? ""
      : ` Its id is no longer ${operation.id}.`;
  // A card in a board's archive is no longer a task.
  if (operation.type === "move" && !document.get(task.id)) return `Archived ${mention(task)}.`;
  if (operation.type === "move")
    return `Moved ${mention(task)}, now ${place ?? "at the top level"}.${renamed}`;
  const { status, ...others } = operation.fields;
  // With other fields, the status may be the one that the task had already.
  const isAlone = Object.values(others).every((value) => value === undefined);
  const isDoneWithNote = status === "done" && Object.keys(others).every((name) => name === "note");
  const verb = status && (isAlone || isDoneWithNote || removed.length > 0) ? STATUS_VERBS[status] : "Updated";
  return `${verb} ${mention(task)}${removed.length > 0 ? ", and deleted it on completion" : ""}.${renamed}`;
}

/** Where only a claim holds a task, to start it or give it back changes no byte. */
export function changesSomething({ splices, document, operations, setsAside }: Change): boolean {
  const startsOrReopens = (operation: Operation): boolean =>
    operation.type === "edit" && ["in-progress", "open"].includes(operation.fields.status ?? "");
  return (
    splices.length > 0 ||
    setsAside === true ||
    (holdsByClaimAlone(document) && operations.some(startsOrReopens))
  );
}

/** The same for several tasks that were named. */
export function acknowledgeEach(verb: string, tasks: readonly Task[], hasChanged: boolean): string {
  return hasChanged
    ? `${verb} ${mentions(tasks, NAMED_TASKS)}.`
    : "Nothing changed: they are that way already.";
}

function nextInstance(task: Task): string {
  const field = (["due", "scheduled", "start"] as const).find((name) => task[name]);
  return `Next instance: ${mention(task)}${field ? `, ${field} ${task[field]}` : ""}.`;
}

/** What else a Change did, and its warnings. */
export function consequences({ recurred, unblocked, finishable, specified, warnings }: Change): AnswerLine[] {
  const more = warnings.length - SHOWN_WARNINGS;
  return [
    ...recurred.slice(0, NAMED_TASKS).map(nextInstance),
    ...specified.slice(0, NAMED_TASKS).map((task) => `Spec file: ${task.spec}`),
    unblocked.length > 0 && `Unblocked: ${mentions(unblocked, NAMED_TASKS)}.`,
    finishable.length > 0 && `All subtasks are now finished: ${mentions(finishable)}.`,
    ...warnings
      .slice(0, SHOWN_WARNINGS)
      .map((warning) => warningLine(`Warning: ${clip(printable(warning), LONGEST_WARNING)}`)),
    more > 0 && `And ${count(more, "more warning")}.`,
  ].filter((line) => line !== false);
}
