// Rewrites or removes one block that holds no other, such as a paragraph or a code block, and nothing around it.
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import { applyFirstSafe, blankLine, type CheckedEdit, type PlannedLine } from "./checked-edit.ts";
import { prefixOf } from "./prefix.ts";
import { continuedPath, textStart } from "./rows.ts";

/** The lines from `first` to `last`, both included. */
export interface LineSpan {
  readonly first: number;
  readonly last: number;
}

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

/** The blank line above the block goes too, if what follows does not need it. */
export function removeLeaf(blocks: Blocks, { first, last }: LineSpan): CheckedEdit | undefined {
  const blank = blankLine(continuedPath(rowAt(blocks, first)));
  return applyFirstSafe(blocks, [
    { from: isBlankAt(blocks, first - 1) ? first - 1 : first, to: last + 1, lines: [] },
    { from: first, to: last + 1, lines: [] },
    { from: first, to: last + 1, lines: [blank] },
  ]);
}
