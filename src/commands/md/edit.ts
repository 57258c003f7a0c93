// `md set`, `add`, `move` and `rm`, which for a model are one tool.
import type { Change, TaskDocument } from "../../tasks/types.ts";
import { locatePage } from "../../workspace/page.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import type { Answer, FileCall, PageCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import type { Arguments } from "../definition.ts";
import { changedLines } from "../quoting.ts";
import { consequences } from "../tasks/account.ts";
import { undoCommand } from "../undo.ts";
import { changeBy, editInWords, type PageAction } from "./change.ts";
import { editPages } from "./several.ts";

export async function mdEditCommand(action: PageAction, call: PageCall): Promise<Answer> {
  if (call.pages) return editPages(action, call, call.pages);
  const { workspace, path, name, args, reader, dryRun } = call;
  const plan = (page: TaskDocument): Change => {
    // The file may have gone while its lock was awaited, and must not be made anew.
    if (page.source === "") locatePage(workspace, path);
    return changeBy(action, page, args);
  };
  const change = await updateTasks(workspace, path, plan, { force: args.force === true, dryRun });
  const { source, splices, document, warnings } = change;
  const line = splices[0] && document.pointAt(splices[0].start).line;
  const headline = line
    ? `${editInWords(action, args)} (${name}:${line}).`
    : `Nothing changed: ${name} is that way already.`;
  const takenOut =
    reader === "model" && action !== "move" ? changedLines(source, splices, "-", "Taken out:") : [];
  return {
    data: { line, warnings },
    lines: [headline, ...takenOut, ...consequences(change)],
    change: { path, source, splices },
  };
}

/** `parametersOf` gives those of an action's command. */
export function mdEditTool(parametersOf: (action: PageAction) => object, call: FileCall): Promise<Answer> {
  const { action, ...args } = call.args as Arguments & { action: PageAction | "undo" };
  // To ignore a parameter would report what was not done.
  const taken = action === "undo" ? {} : parametersOf(action);
  const useless = Object.keys(args).find((name) => !Object.hasOwn(taken, name));
  if (useless) throw invalidArgument(`${useless} does not apply to ${action}. Leave it out.`);
  return action === "undo" ? undoCommand(call) : mdEditCommand(action, call);
}
