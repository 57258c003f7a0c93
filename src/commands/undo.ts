// `undo`: takes back the caller's last change, in a file of any format or in any of the project's task files.
import { realPath } from "../store/paths.ts";
import { unifiedDiff } from "../text/diff.ts";
import { changeablePaths, type Scope } from "../workspace/files/scope.ts";
import { type Undone, undoChange } from "../workspace/undo.ts";
import { type Answer, type FileCall, warningLine } from "./answer.ts";
import { fileName } from "./file-name.ts";
import { quotedLines } from "./quoting.ts";

/** A todo.txt or a board has no scope. */
type UndoCall = FileCall & { readonly scope?: Scope };

/** A model sees no diff, so it is told the lines. */
function toldToModel(name: string, { before, splices, removed }: Undone): string[] {
  const diff = unifiedDiff(before, splices).split("\n");
  const changed = (sign: string, title: string): string[] => {
    const lines = diff.filter((line) => line.startsWith(sign) && line.slice(1).trim() !== "");
    return lines.length > 0 ? [title, ...quotedLines(lines.map((line) => line.slice(1)).join("\n"))] : [];
  };
  let detail = "";
  if (removed) detail = ", which had created it";
  else if (splices.length === 0) detail = ", already reversed by hand";
  return [
    `Undid the last change to ${name}${detail}.`,
    ...changed("-", "Taken out:"),
    ...changed("+", "Put back:"),
  ];
}

export async function undoCommand(call: UndoCall): Promise<Answer> {
  const { workspace, scope, reader, dryRun } = call;
  // A model's last change may be in any file, since a name can lead out of the one that it has open.
  const [target, ...others] = scope ? changeablePaths(scope, reader === "model") : [call.path];
  const undone = await undoChange(workspace, target, { dryRun, others, any: call.args.any === true });
  const { path, before: source, splices, entry, warnings } = undone;
  const name = fileName(workspace, path);
  const told =
    reader === "model"
      ? toldToModel(path === realPath(target) ? fileName(workspace, target) : name, undone)
      : [`Took back the change of ${entry.time.toLocaleString("sv")} to ${name}.`];
  return {
    data: reader === "model" ? {} : { time: entry.time, session: entry.session, warnings },
    lines: [...told, ...warnings.map(warningLine)],
    change: { path, source, splices },
  };
}
