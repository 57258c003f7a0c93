// The lines that Obsidian hides as a comment: those between a `%%` that opens one and the next `%%`.
import type { Blocks } from "../../markdown/blocks.ts";
import { codeFinder } from "../../markdown/code-span.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { textStart } from "../../markdown/rows.ts";

function isPercentage(text: string, mark: number): boolean {
  return /\d/.test(text.charAt(mark - 1)) && !text.includes("%%", mark + 2);
}

/** A mark that nothing closes hides nothing, so that one slip cannot take a note's tasks out of sight. */
export function obsidianComments({ source, rows }: Blocks): LineSpan[] {
  if (!source.includes("%%")) return [];
  const comments: LineSpan[] = [];
  let open: { line: number; first: number } | undefined;
  rows.forEach((row, line) => {
    if (
      !row.text.includes("%%") ||
      row.leaf === "fence" ||
      row.leaf === "code" ||
      row.leaf === "front-matter"
    )
      return;
    const text = row.text.slice(textStart(row));
    const isInCode = codeFinder(text);
    for (const { index } of text.matchAll(/%%/g)) {
      if (open) {
        if (open.line < line) comments.push({ first: open.first, last: line });
        open = undefined;
      } else if (!isPercentage(text, index) && !isInCode(index)) {
        // A task that stands before the mark stays in sight.
        open = { line, first: index === 0 ? line : line + 1 };
      }
    }
  });
  return comments;
}
