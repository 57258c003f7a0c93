// `undo` and `redo`: take back the caller's last change or undo, in a file of any format or in any of the project's markdown files.
import { realPath } from "../store/paths.ts";
import { mentions } from "../tasks/names/mention.ts";
import { printable } from "../text/plain.ts";
import { pathsWithHistory } from "../workspace/files/changed.ts";
import type { Scope } from "../workspace/files/scope.ts";
import { type UndoResult, undoChange } from "../workspace/undo.ts";
import { type Answer, type FileCall, warningLine } from "./answer.ts";
import { fileName } from "./file-name.ts";
import { claimChange, localTime, whatChanged, whoChanged } from "./history.ts";
import { changedLines } from "./quoting.ts";

const NAMED_TASKS = 4;

const setAsideText = (tasks: UndoResult["countedAgain"]): string =>
  `set aside other branches' work on ${mentions(tasks, NAMED_TASKS)}`;

/** A todo.txt or a board has no scope. */
type UndoCall = FileCall & { readonly scope?: Scope };

/** A model sees no diff, so it is told the lines. */
function toldToModel(
  name: string,
  { before, splices, removed, givenBack, countedAgain }: UndoResult,
  stated: string | undefined,
): string[] {
  if (stated) return [`Undid the last change: ${printable(stated)}.`];
  let detail = "";
  if (removed) detail = ", which had created it";
  else if (givenBack.length > 0)
    detail = `, which took over ${mentions(givenBack, NAMED_TASKS)}. You no longer hold that`;
  else if (countedAgain.length > 0) detail = `, which ${setAsideText(countedAgain)}`;
  else if (splices.length === 0) detail = ", already reversed by hand";
  return [
    `Undid the last change to ${name}${detail}.`,
    ...changedLines(before, splices, "-", "Taken out:"),
    ...changedLines(before, splices, "+", "Put back:"),
  ];
}

function authorOf({ workspace }: FileCall, { session }: UndoResult["entry"]): string {
  return session === workspace.caller.session ? "" : ` by ${whoChanged(session)}`;
}

async function takeBack(call: UndoCall, redo: boolean): Promise<Answer> {
  const { workspace, scope, reader, dryRun } = call;
  const any = call.args.any === true;
  // A model's last change may be in any file, since a name can lead out of the one that it has open.
  const [target, ...others] = scope
    ? pathsWithHistory(scope, { orOthers: reader === "model", any, redo })
    : [call.path];
  const undone = await undoChange(workspace, target, {
    dryRun,
    others,
    redo,
    any,
    inProject: scope && !scope.isChosen,
  });
  const { path, before, after, splices, entry, warnings, givenBack, countedAgain } = undone;
  const name = fileName(workspace, path === realPath(target) ? target : path);
  const files = [undone, ...undone.others].sort((a, b) => (a.path < b.path ? -1 : 1));
  const changes = files.map((each) => ({
    path: each.path,
    source: each.before,
    splices: each.splices,
    removed: each.removed,
  }));
  const changed = files.length > 1 ? { changes } : { change: { path, source: before, splices } };
  const stated =
    entry.summary ?? (scope && before === after ? claimChange(workspace, path, after) : undefined);
  if (reader === "model")
    return {
      data: {},
      lines: [...toldToModel(name, undone, stated), ...warnings.map(warningLine)],
      ...changed,
    };

  const [from, to] = redo ? [before, after] : [after, before];
  const parts = [
    ...(givenBack.length > 0 ? [`took over ${mentions(givenBack, NAMED_TASKS)}`] : []),
    ...(countedAgain.length > 0 ? [setAsideText(countedAgain)] : []),
    ...(splices.length > 0 && !entry.summary ? [whatChanged(workspace, path, from, to)] : []),
  ];
  const summary = printable(stated ?? "") || parts.join("; ") || "a change that was already reversed by hand";
  // The summary of a change to several files names them itself.
  const details = [!entry.summary && name, !redo && localTime(entry.time) + authorOf(call, entry)].filter(
    Boolean,
  );
  const told = `${redo ? "Put back" : "Took back"}: ${summary}${details.length > 0 ? ` (${details.join(", ")})` : ""}.`;
  return {
    data: { time: entry.time, session: entry.session, summary, warnings },
    lines: [told, ...warnings.map(warningLine)],
    ...changed,
  };
}

export const undoCommand = (call: UndoCall): Promise<Answer> => takeBack(call, false);
export const redoCommand = (call: UndoCall): Promise<Answer> => takeBack(call, true);
