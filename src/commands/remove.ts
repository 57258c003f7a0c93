// `rm`: deletes a task with all that is under it.
import type { Answer, CommandCall } from "./answer.ts";
import { changeEach } from "./tasks/several.ts";

export function removeCommand(call: CommandCall): Promise<Answer> {
  return changeEach(call, ({ id }) => ({ type: "remove", id }), { wholeWords: true, verb: "Deleted" });
}
