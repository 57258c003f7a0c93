// `undo`: takes back the caller's last change, in a file of any format.
import { unifiedDiff } from "../text/diff.ts";
import { type Undone, undoChange } from "../workspace/undo.ts";
import { type Answer, type CommandCall, warningLine } from "./answer.ts";
import { fileName } from "./file-name.ts";
import { quotedLines } from "./quoting.ts";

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

export async function undoCommand({ workspace, path: target, reader, dryRun }: CommandCall): Promise<Answer> {
  const undone = await undoChange(workspace, target, { dryRun });
  const { path, before: source, splices, entry, warnings } = undone;
  const name = fileName(workspace, path);
  const told =
    reader === "model"
      ? toldToModel(fileName(workspace, target), undone)
      : [`Took back the change of ${entry.time.toLocaleString("sv")} to ${name}.`];
  return {
    data: reader === "model" ? {} : { time: entry.time, session: entry.session, warnings },
    lines: [...told, ...warnings.map(warningLine)],
    change: { path, source, splices },
  };
}
