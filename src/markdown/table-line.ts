// Cuts one line of a table into its cells.
import { type Row, textStart } from "./rows.ts";

/** Joined, the parts give the line back. */
export interface TableLine {
  /** The indent and the `>` of quotes, or a list item's marker. */
  readonly prefix: string;
  /** The outer pipes, or nothing. `tail` has any space that follows its pipe. */
  readonly head: string;
  readonly tail: string;
  /** With the space round their text. */
  readonly cells: readonly string[];
}

const DIVIDER = /\\.|\|/g;
/** A site fills in `{{ name | upcase }}` before it reads the table. */
const DIVIDER_OUTSIDE_TEMPLATES = /\{\{[^{}]*\}\}|\{%[^%]*%\}|\\.|\|/g;

function cut(prefix: string, text: string, divider: RegExp): TableLine {
  const cells: string[] = [];
  let start = 0;
  for (const { 0: found, index } of text.matchAll(divider)) {
    if (found !== "|") continue;
    cells.push(text.slice(start, index));
    start = index + 1;
  }
  const rest = text.slice(start);
  const head = text.startsWith("|") ? "|" : "";
  if (head) cells.shift();
  const hasTail = cells.length > 0 && !/[^ \t]/.test(rest);
  return { prefix, head, tail: hasTail ? `|${rest}` : "", cells: hasTail ? cells : [...cells, rest] };
}

/** A line with more cells than `columns` may have a pipe that belongs to a template. */
export function tableLineIn(prefix: string, text: string, columns = Infinity): TableLine {
  const line = cut(prefix, text, DIVIDER);
  return line.cells.length > columns ? cut(prefix, text, DIVIDER_OUTSIDE_TEMPLATES) : line;
}

export function tableLineOf(row: Row, columns?: number): TableLine {
  const start = textStart(row);
  return tableLineIn(row.text.slice(0, start), row.text.slice(start), columns);
}

/** A cell's inline markdown. Its pipes are plain again. */
export function cellValue(cell = ""): string {
  return cell.trim().replace(/\\./g, (escaped) => (escaped === "\\|" ? "|" : escaped));
}
