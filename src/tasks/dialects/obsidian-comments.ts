// The lines that Obsidian hides as a comment: from one that starts with `%%` down to the next that has those signs.
import type { Blocks } from "../../markdown/blocks.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { textStart } from "../../markdown/rows.ts";

/** A mark that nothing closes hides nothing, so that one slip cannot take a note's tasks out of sight. */
export function obsidianComments({ source, rows }: Blocks): LineSpan[] {
  if (!source.includes("%%")) return [];
  const comments: LineSpan[] = [];
  let first: number | undefined;
  rows.forEach((row, line) => {
    if (
      !row.text.includes("%%") ||
      row.leaf === "fence" ||
      row.leaf === "code" ||
      row.leaf === "front-matter"
    )
      return;
    const text = row.text.slice(textStart(row));
    if (first !== undefined) {
      comments.push({ first, last: line });
      first = undefined;
    } else if (text.startsWith("%%") && text.split("%%").length % 2 === 0) first = line;
  });
  return comments;
}
