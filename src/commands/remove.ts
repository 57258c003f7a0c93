// `rm`: deletes tasks with all that is under them.
import { ancestorsOf } from "../tasks/view/family.ts";
import { taskUnderLock } from "../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { answerToEach, writeChange } from "./tasks/change.ts";
import { findSubjects } from "./tasks/subjects.ts";

export async function removeCommand(given: CommandCall): Promise<Answer> {
  const { call, subjects } = findSubjects(given, { wholeWords: true });
  const change = await writeChange(call, (doc) => {
    const tasks = new Set(subjects.map((subject) => taskUnderLock(subject, doc)));
    // A subtask goes with its parent.
    const outermost = [...tasks].filter((task) => !ancestorsOf(doc, task).some((above) => tasks.has(above)));
    return doc.apply(outermost.map(({ id }) => ({ type: "remove", id })));
  });
  return answerToEach(call, change, subjects, "Deleted");
}
