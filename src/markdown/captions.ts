// A caption is a line of text that names the list under it, such as `**Someday**` or `Later:`. People use one
// where a heading would be too much.
import { nextText, type Row, textStart } from "./rows.ts";
import { isSiteMark } from "./site-marks.ts";

const LONGEST_CAPTION = 80;

const CALLOUT_MARK = /^\[![\w-]+\][+-]?\s*/;
const BOLD_OR_WITH_COLON = /^(?:\*\*|__).*(?:\*\*|__)$|:$/;
const SENTENCE = /[.!?。]$/;

/** Whether a line is marked as a caption, wherever it stands. */
export function looksLikeCaption(text: string): boolean {
  return BOLD_OR_WITH_COLON.test(text);
}

/** The caption of the top-level item on `line`, if one stands directly above it. */
export function captionAbove(rows: readonly Row[], line: number): string | undefined {
  const row = rows[nextText(rows, line, -1)];
  if (row?.leaf !== "paragraph" || row.opens.some(({ type }) => type !== "quote")) return undefined;
  const text = row.text.slice(textStart(row)).replace(CALLOUT_MARK, "").trim();
  if (text === "" || text.length > LONGEST_CAPTION || isSiteMark(text)) return undefined;
  // With no blank line above it, markdown counts a caption into the text before, so it has to look like one.
  if (!row.first) return !/^\s/.test(row.text) && looksLikeCaption(text) ? text : undefined;
  const isInItem = row.path.length >= (rows[line]?.path.length ?? 0);
  return isInItem || SENTENCE.test(text) ? undefined : text;
}
