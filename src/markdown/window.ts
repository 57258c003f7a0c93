// Parses a run of lines on its own. remark takes quadratic time on nested lists, so no file is given to it
// whole, and an edit then costs only the few lines around it.
import { MAX_NESTING } from "../text/limits.ts";
import type { Line } from "../text/lines.ts";
import { type ContainerPath, MARKER, prefixOf, QUOTE } from "./prefix.ts";
import { parseBlockTree } from "./remark.ts";
import { isBlank, type Row, rowsOf, textStart } from "./rows.ts";

/** A line's start, then text with no table cell in it. */
const PLAIN_TEXT = /^([ \t>*+\-\d.)]*)[[\p{L}][^|]*$/u;

/** More container marks than the limit, unless they are a thematic break. */
export const TOO_MANY_MARKS = new RegExp(
  `^(?![ \\t]*(?:-[- \\t]*|\\*[* \\t]*)$)((?:[ \\t]*(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t]|\\[\\^[^\\]\\s]+\\]:)){${MAX_NESTING + 1}})`,
);

/**
 * The text that remark is given for `lines`. Its time grows with every character, and only the start of most lines
 * decides structure, so plain text is cut down to an `x`. That is not done in a window with a link definition or
 * HTML, which can end anywhere in a line. Container marks past the nesting limit are always cut, because they would
 * overflow the stack.
 */
function shortenedText(lines: readonly Line[]): string {
  const keepsText = lines.some(({ text }) => /\]:|^[ \t>*+\-\d.)]*</.test(text));
  const shortened = lines.map(({ text }) => {
    const start = TOO_MANY_MARKS.exec(text) ?? (keepsText ? null : PLAIN_TEXT.exec(text));
    return start ? `${start[1]}x` : text;
  });
  // The line ending in front keeps remark from taking a stray U+FEFF for a byte order mark.
  return `\n${shortened.join("\n")}\n`;
}

/** Lines that open the containers of `path`, each with an empty heading so that no paragraph is left open. */
function openingLines(path: ContainerPath): Line[] {
  return path.map((width, depth) => {
    const gap = Math.min(4, width - 1);
    const digits = Math.min(9, width - gap - 1);
    const marker = digits > 0 ? `${"1".repeat(digits)}.` : "-";
    const mark = width === QUOTE ? "> " : (marker + " ".repeat(gap)).padStart(width);
    return { text: `${prefixOf(path.slice(0, depth))}${mark}#`, ending: "\n" };
  });
}

/** The rows of `lines`, the first of which is line `offset` of its file and lies inside `path`. */
export function parseWindow(path: ContainerPath, lines: readonly Line[], offset: number): Row[] {
  const all = [...openingLines(path), ...lines];
  const rows = rowsOf(
    parseBlockTree(shortenedText(all)),
    [{ text: "", ending: "\n" }, ...all],
    offset - path.length - 1,
  );
  return rows.slice(path.length + 1);
}

/**
 * Whether a window may start at this row: nothing from here on changes how earlier lines read, and of
 * those only the open containers matter. That holds at an ordinary list item, and after a blank line or a heading.
 */
export function startsWindow(rows: readonly Row[], index: number): boolean {
  const [row, above] = [rows[index], rows[index - 1]];
  if (!row?.first || row.leaf === "code" || row.leaf === "html" || row.leaf === "front-matter") return false;
  if (MARKER.test(row.text.slice(textStart(row)))) return false;
  if (row.opens.length > 0) return row.opens.length === 1;
  return above !== undefined && (isBlank(above) || (above.leaf === "heading" && above.path.length === 0));
}

/** Brackets that start no link definition, and then no table cell. */
const BRACKETED_TEXT = /^\[[^[\]\\|]*\](?!:)[^|]*$/;

/** The row with a new text, if that cannot change what any line is. Most edits are of this kind, and need no parse. */
export function rowWithoutParsing(row: Row, { text, ending }: Line): Row | undefined {
  const start = row.opens.at(-1)?.content;
  if (start === undefined || row.leaf !== "paragraph" || !text.startsWith(row.text.slice(0, start)))
    return undefined;
  const isInert = [row.text, text].every((each) => BRACKETED_TEXT.test(each.slice(start)));
  return isInert
    ? {
        text,
        ending,
        path: row.path,
        opens: row.opens,
        leaf: row.leaf,
        first: row.first,
        cachedTaskLine: undefined,
      }
    : undefined;
}
