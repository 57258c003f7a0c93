// `add`: one task, an outline, or an outline under a new task.

import { existsSync } from "node:fs";
import { twinWarnings } from "../tasks/names/twins.ts";
import { fileForNewTask } from "../workspace/files/placing.ts";
import { mainCheckoutNotice } from "../workspace/task-file.ts";
import { withMoreWarnings } from "../workspace/warnings.ts";
import { type Answer, type CommandCall, withNotices } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import { changeWithDependencies } from "./tasks/dependencies.ts";
import { inFile, narrowed } from "./tasks/one-file.ts";
import { newDefaultNotice } from "./tasks/other-files.ts";
import { fieldsFrom, placeFrom } from "./tasks/request.ts";

export async function addCommand(call: CommandCall): Promise<Answer> {
  const { args } = call;
  const outline = textArgument(args, "outline");
  if (args.description === undefined && outline === undefined) {
    throw invalidArgument("There is nothing to add. Give a description, an outline, or both.");
  }
  const here = narrowed(call) ?? inFile(call, fileForNewTask(call.scope, textArgument(args, "section")));
  const notice = existsSync(here.path) ? [] : [...newDefaultNotice(here), ...mainCheckoutNotice(here.path)];
  const answer = await changeWithDependencies(here, undefined, (doc, own) => {
    const change = doc.add({ ...fieldsFrom(doc, own), outline }, placeFrom(doc, own));
    return withMoreWarnings(change, twinWarnings(change.document, change.task));
  });
  return withNotices(answer, notice);
}
