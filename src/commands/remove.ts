// `rm`: deletes a task with all that is under it.
import type { Answer, CommandCall } from "./answer.ts";
import { changeTasks } from "./tasks/change.ts";
import { findTask } from "./tasks/request.ts";

export function removeCommand(call: CommandCall): Promise<Answer> {
  return changeTasks(call, (doc) => ({
    type: "remove",
    id: findTask(doc, String(call.args.task_id), { wholeWords: true }).id,
  }));
}
