// The messages about work that has no boxes. Each gives the command that deals with it.
import { rowAt } from "../../markdown/blocks.ts";
import { textStart } from "../../markdown/rows.ts";
import { quote } from "../../text/plain.ts";
import { shellLine } from "../../text/shell.ts";
import { type UnboxedWork, unboxedWorkIn } from "../plan/unboxed.ts";
import type { View } from "../view/view.ts";
import type { Problem } from "./problem.ts";

function reasonFor(work: UnboxedWork, path: string): string {
  const run = (...words: string[]): string => shellLine(["remark-tasks", ...words]);
  if (work.kind === "heading")
    return `${quote(work.heading.title)} has no box to tick, and is not marked done. To give each such heading a box, run: ${run("lint", "--fix", "--headings", "--file", path)}`;
  if (work.kind === "todos")
    return `The todos in the front matter are not read as tasks. To finish the first, run: ${run("md", "set", path, "--key", `todos[${work.index}].status`, "--value", "completed")}`;
  const { table, row, column } = work;
  return `The rows of this table are not read as tasks. To finish the first, run: ${run("md", "set", path, "--table", String(table), "--row", row, "--cell", `${column}=done`)}`;
}

/** `path` is the file's, as a command takes it. */
export function unboxedProblems(view: View, path: string): Problem[] {
  return unboxedWorkIn(view)
    .filter(({ isOver }) => !isOver)
    .map((work) => ({
      code: "unboxed-work",
      line: work.line,
      at: textStart(rowAt(view.blocks, work.line)),
      reason: reasonFor(work, path),
    }));
}
