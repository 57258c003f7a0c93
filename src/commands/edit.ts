// `edit`, and the commands that are an edit of the status: `start`, `done` and `reopen`.
import { mention } from "../tasks/mention.ts";
import { isFinished, type Status, SYMBOLS } from "../tasks/status.ts";
import type { Task } from "../tasks/types.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument } from "./arguments.ts";
import { CLEAR } from "./definition.ts";
import { changeTasks } from "./tasks/change.ts";
import { fieldsFrom, statusArgument, subjectOf } from "./tasks/request.ts";

const NOTHING_TO_CHANGE = {
  person: "Nothing to change. Give a field such as --due tomorrow, or --due none to clear it.",
  model: `There is nothing to change: null and "" mean that a field is not given. To clear a field, give the string "${CLEAR}". To reopen a task, give status " ".`,
};

/** `check` sees the task that is named, and may refuse it. */
async function editTask(call: CommandCall, check?: (task: Task) => void): Promise<Answer> {
  const { task_id: _task, typed: _typed, force: _force, ...given } = call.args;
  if (Object.keys(given).length === 0) throw invalidArgument(NOTHING_TO_CHANGE[call.reader]);
  const status = statusArgument(given);
  // A recurring task and its finished instances have one name. Only reopening is meant for a finished one.
  const prefers = status && ((task: Task): boolean => isFinished(task.status) === (status === "open"));
  return changeTasks(
    call,
    (doc, own) => {
      const task = subjectOf(doc, own, { prefers });
      check?.(task);
      return { type: "edit", id: task.id, fields: fieldsFrom(doc, own, task) };
    },
    { prefers },
  );
}

const withStatus = (call: CommandCall, status: Status): CommandCall => ({
  ...call,
  args: { ...call.args, status: SYMBOLS[status] },
});

export function editCommand(call: CommandCall): Promise<Answer> {
  return editTask(call);
}

export function startCommand(call: CommandCall): Promise<Answer> {
  return editTask(withStatus(call, "in-progress"), (task) => {
    if (!isFinished(task.status)) return;
    throw invalidArgument(`${mention(task)} is ${task.status}. To work on it again, reopen it first.`);
  });
}

export function doneCommand(call: CommandCall): Promise<Answer> {
  return editTask(withStatus(call, "done"));
}

export function reopenCommand(call: CommandCall): Promise<Answer> {
  return editTask(withStatus(call, "open"));
}
