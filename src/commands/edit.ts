// `edit`, and the commands that are an edit of the status: `start`, `done`, `reopen` and `cancel`.
import { mention } from "../tasks/mention.ts";
import { isFinished, type Status, SYMBOLS } from "../tasks/status.ts";
import type { Operation, Task, TaskDocument } from "../tasks/types.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument } from "./arguments.ts";
import { CLEAR } from "./definition.ts";
import { STATUS_VERBS } from "./tasks/account.ts";
import { changeTasks } from "./tasks/change.ts";
import { fieldsFrom, statusArgument, subjectOf } from "./tasks/request.ts";
import { changeEach } from "./tasks/several.ts";

const NOTHING_TO_CHANGE = {
  person: "Nothing to change. Give a field such as --due tomorrow, or --due none to clear it.",
  model: `There is nothing to change: null and "" mean that a field is not given. To clear a field, give the string "${CLEAR}". To reopen a task, give status "open".`,
};

/** A recurring task and its finished instances have one name. Only reopening is meant for a finished one. */
const preferenceFor =
  (status: Status) =>
  (task: Task): boolean =>
    isFinished(task.status) === (status === "open");

function editOf(task: Task, doc: TaskDocument, call: CommandCall): Operation {
  return { type: "edit", id: task.id, fields: fieldsFrom(doc, call, task) };
}

export function editCommand(call: CommandCall): Promise<Answer> {
  const { task_id: _task, typed: _typed, force: _force, ...given } = call.args;
  if (Object.keys(given).length === 0) throw invalidArgument(NOTHING_TO_CHANGE[call.reader]);
  const status = statusArgument(given);
  const manner = { prefers: status && preferenceFor(status) };
  return changeTasks(call, (doc, own) => editOf(subjectOf(doc, own, manner), doc, own), manner);
}

function setStatus(call: CommandCall, status: Status): Promise<Answer> {
  const operationFor: typeof editOf = (task, doc, own) => {
    if (status === "in-progress" && isFinished(task.status))
      throw invalidArgument(`${mention(task)} is ${task.status}. To work on it again, reopen it first.`);
    return editOf(task, doc, own);
  };
  const args = { ...call.args, status: SYMBOLS[status] };
  return changeEach({ ...call, args }, operationFor, {
    prefers: preferenceFor(status),
    verb: STATUS_VERBS[status],
  });
}

export const startCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "in-progress");
export const doneCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "done");
export const reopenCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "open");
export const cancelCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "cancelled");
