// `md set`, `add`, `move` and `rm`, which for a model are one tool.

import { realPath } from "../../store/paths.ts";
import type { Change, TaskDocument } from "../../tasks/types.ts";
import { locateNewPage, locatePage } from "../../workspace/page.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import { type OpenedFile, updateTogether } from "../../workspace/together.ts";
import type { Answer, FileCall, FileEdit, PageCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";
import type { Arguments } from "../definition.ts";
import { changedLines } from "../quoting.ts";
import { consequences } from "../tasks/account.ts";
import { editsOf } from "../together.ts";
import { undoCommand } from "../undo.ts";
import { mdMvCommand, moveSectionTo } from "./across.ts";
import { changeBy, editInWords, type PageAction, summaryOf } from "./change.ts";
import { linkAccount, linksInWords, movesAnchors, withAnchorsFollowed } from "./linked.ts";
import { editPages } from "./several.ts";

/** The page's own edit, whatever links may change with it. */
function answerTo(action: PageAction, { path, name, args, reader }: FileCall, change: Change): Answer {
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

async function editWithLinks(
  action: PageAction,
  call: FileCall,
  edit: (page: TaskDocument) => Change,
): Promise<Answer> {
  const { workspace, path, name, args, dryRun } = call;
  function plan(open: (path: string) => OpenedFile) {
    const change = edit(open(path).document);
    const linked = withAnchorsFollowed(call, open, [{ path, change }]);
    const summary = `${summaryOf(action, args)} in ${name}${linksInWords(linked.relinked, ", with ")}`;
    return { ...linked, change, summary };
  }
  const made = await updateTogether(workspace, plan, { force: args.force === true, dryRun });
  const answer = answerTo(action, call, made.change);
  const warnings = [...made.warnings, ...made.relinked.warnings];
  const { data, lines } = linkAccount(call, made.relinked, warnings);
  const edits = editsOf(made.changes);
  return {
    data: {
      ...answer.data,
      files: edits.filter(({ splices }) => splices.length > 0).map((each) => each.path),
      ...data,
      warnings: [...made.change.warnings, ...warnings],
    },
    lines: [...answer.lines, ...lines],
    ...(edits.length > 1 ? { changes: edits } : { change: edits[0] as FileEdit }),
  };
}

export async function mdEditCommand(action: PageAction, call: PageCall): Promise<Answer> {
  if (call.pages) return editPages(action, call, call.pages);
  const { workspace, path, args, dryRun } = call;
  const to = args.to === undefined ? path : locateNewPage(workspace, String(args.to));
  if (to !== path && realPath(to) !== realPath(path)) return moveSectionTo(call, to);
  const edit = (page: TaskDocument): Change => {
    // The file may have gone while its lock was awaited, and must not be made anew.
    if (page.source === "") locatePage(workspace, path);
    return changeBy(action, page, args);
  };
  if (movesAnchors(action, args)) return editWithLinks(action, call, edit);
  return answerTo(
    action,
    call,
    await updateTasks(workspace, path, edit, { force: args.force === true, dryRun }),
  );
}

/** `parametersOf` gives those of an action's command. */
export function mdEditTool(
  parametersOf: (action: PageAction | "mv") => object,
  call: FileCall,
): Promise<Answer> {
  const { action, ...args } = call.args as Arguments & { action: PageAction | "mv" | "undo" };
  // To ignore a parameter would report what was not done.
  const taken = action === "undo" ? {} : parametersOf(action);
  const useless = Object.keys(args).find((name) => !Object.hasOwn(taken, name));
  if (useless) throw invalidArgument(`${useless} does not apply to ${action}. Leave it out.`);
  if (action === "mv") return mdMvCommand(call);
  return action === "undo" ? undoCommand(call) : mdEditCommand(action, call);
}
