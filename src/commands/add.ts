// `add`: one task, an outline, or an outline under a new task.
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import { changeTasks } from "./tasks/change.ts";
import { fieldsFrom, placeFrom } from "./tasks/request.ts";

export async function addCommand(call: CommandCall): Promise<Answer> {
  const { args } = call;
  const outline = textArgument(args, "outline");
  if (args.description === undefined && outline === undefined) {
    throw invalidArgument("There is nothing to add. Give a description, an outline, or both.");
  }
  return changeTasks(call, (doc) => ({
    type: "add",
    fields: { ...fieldsFrom(doc, call), outline },
    place: placeFrom(doc, call),
  }));
}
