// `edit`: changes the fields of one task.
import { preferredFor, taskUnderLock } from "../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument } from "./arguments.ts";
import { CLEAR } from "./definition.ts";
import { changeWithDependencies } from "./tasks/dependencies.ts";
import { fieldsFrom, statusArgument } from "./tasks/request.ts";
import { findSubject } from "./tasks/subjects.ts";

const NOTHING_TO_CHANGE = {
  person: "Nothing to change. Give a field such as --due tomorrow, or --due none to clear it.",
  model: `There is nothing to change: null and "" mean that a field is not given. To clear a field, give the string "${CLEAR}". To reopen a task, give status "open".`,
};

export async function editCommand(given: CommandCall): Promise<Answer> {
  const { task_id: _task, typed: _typed, force: _force, ...fields } = given.args;
  if (Object.keys(fields).length === 0) throw invalidArgument(NOTHING_TO_CHANGE[given.reader]);
  const status = statusArgument(fields);
  const { call, subject } = findSubject(given, { prefers: status && preferredFor(status) });
  return changeWithDependencies(call, subject.task, (doc, own) => {
    const task = taskUnderLock(subject, doc);
    return doc.edit(task.id, fieldsFrom(doc, own, task));
  });
}
