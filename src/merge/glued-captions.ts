// People often write a caption directly below the list before it, with no blank line. Markdown reads that line as
// more of the last item's text, but it names the next list, so the merge treats it as a paragraph of its own.
import { looksLikeCaption } from "../markdown/captions.ts";
import { continuedPath, isBlank, type Row } from "../markdown/rows.ts";

function isUnindentedCaption(row: Row | undefined): boolean {
  return row?.leaf === "paragraph" && !/^[\s>]/.test(row.text) && looksLikeCaption(row.text.trimEnd());
}

/** Whether a line is such a caption. One directly below another caption counts too, as when a list has been emptied. */
export function isGluedCaption(rows: readonly Row[], line: number): boolean {
  const row = rows[line];
  if (!row || row.first || !isUnindentedCaption(row)) return false;
  if (row.path.length === 0 && !isUnindentedCaption(rows[line - 1])) return false;
  let below = line + 1;
  while (rows[below] && isBlank(rows[below] as Row)) below++;
  const next = rows[below];
  if (!next) return true;
  // If the item goes on below it, with more text or with subtasks, the line does belong to the item.
  return next.leaf && !next.first ? isUnindentedCaption(next) : continuedPath(next).length === 0;
}
