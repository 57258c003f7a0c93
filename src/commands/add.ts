// `add`: one task, an outline, or an outline under a new task.
import { existsSync } from "node:fs";
import { fileForNewTask } from "../workspace/files/placing.ts";
import { type Answer, type CommandCall, withNotices } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import { mainCheckoutNotice } from "./missing-file.ts";
import { changeFile } from "./tasks/change.ts";
import { inOneFile } from "./tasks/one-file.ts";
import { newDefaultNotice } from "./tasks/other-files.ts";
import { fieldsFrom, placeFrom } from "./tasks/request.ts";

export async function addCommand(call: CommandCall): Promise<Answer> {
  const { args } = call;
  const outline = textArgument(args, "outline");
  if (args.description === undefined && outline === undefined) {
    throw invalidArgument("There is nothing to add. Give a description, an outline, or both.");
  }
  const here = inOneFile(call, () => fileForNewTask(call.scope, textArgument(args, "section")));
  const notice = existsSync(here.path) ? [] : [...newDefaultNotice(here), ...mainCheckoutNotice(here.path)];
  const answer = await changeFile(here, (doc, own) => ({
    type: "add",
    fields: { ...fieldsFrom(doc, own), outline },
    place: placeFrom(doc, own),
  }));
  return withNotices(answer, notice);
}
