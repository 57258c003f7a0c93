// Rewrites, copies or removes blocks that are no list items, such as paragraphs and code, and nothing around them.
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import { applyFirstSafe, blankLine, type CheckedEdit, keptLines, type PlannedLine } from "./checked-edit.ts";
import type { LineSpan } from "./line-span.ts";
import { prefixOf } from "./prefix.ts";
import { continuedPath, textStart } from "./rows.ts";

/** Puts a paragraph of one line in the block's place. */
export function replaceLeaf(
  blocks: Blocks,
  { first, last }: LineSpan,
  text: string,
): CheckedEdit | undefined {
  const row = rowAt(blocks, first);
  // Indented code has an indent that would keep the new text code.
  const prefix =
    row.leaf === "code" && row.opens.length === 0 ? prefixOf(row.path) : row.text.slice(0, textStart(row));
  const line: PlannedLine = {
    ...row,
    text: prefix + text,
    leaf: "paragraph",
    ending: rowAt(blocks, last).ending,
  };
  const blank = blankLine(row.path);
  const plans = [[line], [blank, line], [line, blank], [blank, line, blank]];
  return applyFirstSafe(
    blocks,
    plans.map((lines) => ({ from: first, to: last + 1, lines })),
  );
}

/** Copies whole top-level blocks of the text `from` to below a line of `blocks`. */
export function copyLines(
  from: Blocks,
  { first, last }: LineSpan,
  blocks: Blocks,
  line: number,
): CheckedEdit | undefined {
  const copy = keptLines(from, first, last + 1).map((each): PlannedLine => ({ ...each, origin: undefined }));
  const blank = blankLine([]);
  const below = line + 1 === blocks.rows.length || isBlankAt(blocks, line + 1) ? [] : [blank];
  return applyFirstSafe(
    blocks,
    [copy, [blank, ...copy]].map((lines) => ({ from: line + 1, to: line + 1, lines: [...lines, ...below] })),
  );
}

/** The blank line above the blocks goes too, if what follows does not need it. */
export function removeLines(blocks: Blocks, { first, last }: LineSpan): CheckedEdit | undefined {
  const blank = blankLine(continuedPath(rowAt(blocks, first)));
  return applyFirstSafe(blocks, [
    { from: isBlankAt(blocks, first - 1) ? first - 1 : first, to: last + 1, lines: [] },
    { from: first, to: last + 1, lines: [] },
    { from: first, to: last + 1, lines: [blank] },
  ]);
}
