// `rm`: deletes tasks with all that is under them.
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { ancestorsOf } from "../tasks/view/family.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { changeEach } from "./tasks/change.ts";
import { findSubjects } from "./tasks/subjects.ts";

function plan(doc: TaskDocument, named: Task[]): Change {
  const tasks = new Set(named);
  // A subtask goes with its parent.
  const outermost = [...tasks].filter((task) => !ancestorsOf(doc, task).some((above) => tasks.has(above)));
  return doc.apply(outermost.map(({ id }) => ({ type: "remove", id })));
}

export async function removeCommand(given: CommandCall): Promise<Answer> {
  const { call, subjects } = findSubjects(given, { wholeWords: true });
  return changeEach(call, subjects, plan, "Deleted");
}
