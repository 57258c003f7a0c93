// `edit`: changes the fields of one task, or the same fields of several.
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import type { FoundTask } from "../workspace/files/reader.ts";
import { preferredFor, taskUnderLock } from "../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument } from "./arguments.ts";
import { CLEAR } from "./definition.ts";
import { changeEach } from "./tasks/change.ts";
import { changeWithDependencies } from "./tasks/dependencies.ts";
import { fieldsFrom, statusArgument } from "./tasks/request.ts";
import { findSubjects } from "./tasks/subjects.ts";

const NOTHING_TO_CHANGE = {
  person: "Nothing to change. Give a field such as --due tomorrow, or --due none to clear it.",
  model: `There is nothing to change: null and "" mean that a field is not given. To clear a field, give the string "${CLEAR}". To reopen a task, give status "open".`,
};

function planEach(doc: TaskDocument, tasks: Task[], call: CommandCall): Change {
  // A subtask is finished before its parent.
  const deepestFirst = tasks.sort((a, b) => b.depth - a.depth);
  return doc.apply(
    deepestFirst.map((task) => ({ type: "edit", id: task.id, fields: fieldsFrom(doc, call, task) })),
  );
}

function editSeveral(call: CommandCall, subjects: readonly FoundTask[]): Promise<Answer> {
  const { description, depends_on: dependencies } = call.args;
  if (description !== undefined)
    throw invalidArgument(
      `${subjects.length} tasks were named, and a description is for one. Rename each by itself.`,
    );
  if (
    Array.isArray(dependencies) &&
    dependencies.length > 0 &&
    subjects.some(({ path }) => path !== call.path)
  )
    throw invalidArgument(
      "A dependency's name could mean another task in each of these files. Give one file's tasks at a time.",
    );
  return changeEach(call, subjects, planEach, "Updated");
}

export async function editCommand(given: CommandCall): Promise<Answer> {
  const { task_id: _task, typed: _typed, force: _force, ...fields } = given.args;
  if (Object.keys(fields).length === 0) throw invalidArgument(NOTHING_TO_CHANGE[given.reader]);
  const status = statusArgument(fields);
  const { call, subjects } = findSubjects(given, { prefers: status && preferredFor(status) });
  if (subjects.length > 1) return editSeveral(call, subjects);
  const [subject] = subjects as [FoundTask];
  return changeWithDependencies(call, subject.task, (doc, own) => {
    const task = taskUnderLock(subject, doc);
    return doc.edit(task.id, fieldsFrom(doc, own, task));
  });
}
