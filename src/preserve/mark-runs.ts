// Finds the lines that remark counts into a list item, a quote or a table, and a site generator does not: a closer such
// as `:::`, with the text that follows it directly.
import type { Root } from "mdast";
import type { LineSpan } from "../markdown/line-span.ts";
import { withMarksApart } from "../markdown/mark-rows.ts";
import { isBlank, type Row, rowsOf } from "../markdown/rows.ts";
import { isSiteMark, markText, partnersIn } from "../markdown/site-marks.ts";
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

export const lineNumbers = ({ first, last }: LineSpan): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export interface MarkRun {
  readonly first: number;
  last: number;
  /** The item, quote or footnote that the lines only seem to be in, or the table row that they seem to be. */
  readonly holder: SourceNode;
}

const CONTAINERS = new Set(["listItem", "blockquote", "footnoteDefinition"]);

/** Tags can also stand round the cells of a real row. */
export const isMarkInTable = (text: string): boolean => isSiteMark(text) && !/\}\s*\|/.test(text);

export function markRunsOf({ rows, blockAt }: LinedSource): MarkRun[] {
  const runs: MarkRun[] = [];
  for (const [line, row] of withMarksApart(rows, { keepsLists: false }).entries()) {
    const above = runs.at(-1);
    if (row.leaf === "table" && !row.first) {
      const isTextAfterMark = above?.last === line - 1 && !row.text.includes("|");
      if (isMarkInTable(markText(row)) || isTextAfterMark)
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

/** The lines of items and rows that have one end of a container among other text, where it cannot be taken out. */
export function tiedEndsOf(old: LinedSource, runs: readonly MarkRun[]): MarkRun[] {
  const inRuns = new Set(runs.flatMap(lineNumbers));
  return [...partnersIn(old.rows)].flatMap(([line, others]) => {
    const holder = withAncestors(old.blockAt(line)).find(
      (around) =>
        ["listItem", "tableRow"].includes(around.node.type) &&
        others.some((other) => other < old.firstLine(around) || other > old.lastLine(around)),
    );
    return holder && !inRuns.has(line) ? { first: line, last: line, holder } : [];
  });
}
