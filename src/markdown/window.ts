// Has remark parse a few lines on their own, behind made-up lines that open what is open above them.
import { MAX_NESTING } from "../text/limits.ts";
import type { Line } from "../text/lines.ts";
import { type ContainerPath, MARKER, prefixOf, QUOTE } from "./prefix.ts";
import { parseBlockTree } from "./remark.ts";
import { isBlank, type Row, rowsOf, textStart } from "./rows.ts";

/** More container marks than the limit, unless they are a thematic break. */
export const TOO_MANY_MARKS = new RegExp(
  `^(?![ \\t]*(?:-[- \\t]*|\\*[* \\t]*)$)((?:[ \\t]*(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t]|\\[\\^[^\\]\\s]+\\]:)){${MAX_NESTING + 1}})`,
);

/** A list marker that ends after `width` columns. */
export function markOfWidth(width: number): string {
  return width > 1 ? `${"1".repeat(Math.min(9, width - 1))}.`.padStart(width) : "+";
}

/** Lines that open the containers of `path`, each with an empty heading so that no paragraph is left open. */
export function linesOpening(path: ContainerPath): string[] {
  return path.map((width, depth) => {
    const gap = Math.min(4, width - 1);
    const mark = width === QUOTE ? "> " : markOfWidth(width - gap) + " ".repeat(gap);
    return `${prefixOf(path.slice(0, depth))}${mark}#`;
  });
}

/** The rows of `opening` and then of `lines`, the first of which is line `offset` of its file. */
export function parseWindow(opening: readonly string[], lines: readonly Line[], offset: number): Row[] {
  const all = [...opening.map((text) => ({ text, ending: "\n" })), ...lines];
  // Marks far past the nesting limit would overflow the stack.
  const texts = all.map(({ text }) => TOO_MANY_MARKS.exec(text)?.[0].concat("x") ?? text);
  // The line ending in front keeps remark from taking a stray U+FEFF for a byte order mark.
  const tree = parseBlockTree(`\n${texts.join("\n")}\n`);
  return rowsOf(tree, [{ text: "", ending: "\n" }, ...all], offset - opening.length - 1).slice(1);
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
