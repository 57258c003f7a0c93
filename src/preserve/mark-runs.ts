// Finds the lines that remark counts into a list item, a quote or a table, and a site generator does not: a closer such
// as `:::`, with the text that follows it directly.
import type { Root } from "mdast";
import { withMarksApart } from "../markdown/mark-rows.ts";
import { isBlank, type Row, rowsOf } from "../markdown/rows.ts";
import { isSiteMark, markText } from "../markdown/site-marks.ts";
import { withAncestors } from "../text/ancestors.ts";
import { lineStarts, splitLines } from "../text/lines.ts";
import { firstIndex } from "../text/search.ts";
import { holdsBlocks } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";

/** A text's lines as remark reads them, and the way from a line to its node and back. */
export interface LinedSource {
  readonly rows: readonly Row[];
  firstLine(node: SourceNode): number;
  lastLine(node: SourceNode): number;
  /** The innermost block or table row that is on a line. */
  blockAt(line: number): SourceNode;
}

export function linedSource(source: string, root: SourceNode): LinedSource {
  const rows = rowsOf(root.node as Root, splitLines(source));
  const starts = lineStarts(source, rows);
  const lineAt = (offset: number): number => firstIndex(starts, (start) => start > offset) - 1;
  const blockAt = (line: number, parent = root): SourceNode => {
    const { children } = parent;
    const child = children[firstIndex(children, ({ end }) => lineAt(end) >= line)];
    return holdsBlocks(parent) && child && lineAt(child.start) <= line ? blockAt(line, child) : parent;
  };
  return { rows, firstLine: ({ start }) => lineAt(start), lastLine: ({ end }) => lineAt(end), blockAt };
}

export interface MarkRun {
  readonly first: number;
  last: number;
  /** The item, quote or footnote that the lines only seem to be in, or the table row that they seem to be. */
  readonly holder: SourceNode;
}

const CONTAINERS = new Set(["listItem", "blockquote", "footnoteDefinition"]);

export function markRunsOf({ rows, blockAt }: LinedSource): MarkRun[] {
  const runs: MarkRun[] = [];
  for (const [line, row] of withMarksApart(rows, { keepsLists: false }).entries()) {
    const above = runs.at(-1);
    if (row.leaf === "table" && !row.first) {
      const isTextAfterMark = above?.last === line - 1 && !row.text.includes("|");
      if (isSiteMark(markText(row)) || isTextAfterMark)
        runs.push({ first: line, last: line, holder: blockAt(line) });
    } else if (!isBlank(row) && row.path.length < (rows[line] as Row).path.length) {
      const containers = withAncestors(blockAt(line)).filter(({ node }) => CONTAINERS.has(node.type));
      const holder = containers[row.path.length];
      if (above && above.holder === holder) above.last = line;
      else if (holder) runs.push({ first: line, last: line, holder });
    }
  }
  return runs;
}
