// `rm`: deletes a task with all that is under it.
import type { Answer, CommandCall } from "./answer.ts";
import { changeTasks } from "./tasks/change.ts";
import { subjectOf } from "./tasks/request.ts";

export function removeCommand(call: CommandCall): Promise<Answer> {
  const manner = { wholeWords: true };
  return changeTasks(call, (doc, own) => ({ type: "remove", id: subjectOf(doc, own, manner).id }), manner);
}
