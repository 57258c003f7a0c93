// One line of a table: cutting it into cells, and writing a cell so that it fits its column.
import stringWidth from "string-width";
import { type Row, textStart } from "../markdown/rows.ts";
import { oneLine } from "../text/one-line.ts";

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

type Measure = (text: string) => number;

/** Prettier lines pipes up as a terminal shows them, and other tools by counting characters. */
const MEASURES: readonly Measure[] = [stringWidth, ({ length }) => length];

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

/** A row with more cells than `columns` may have a pipe that belongs to a template. */
export function tableLineOf(row: Row, columns = Infinity): TableLine {
  const start = textStart(row);
  const [prefix, text] = [row.text.slice(0, start), row.text.slice(start)];
  const line = cut(prefix, text, DIVIDER);
  return line.cells.length > columns ? cut(prefix, text, DIVIDER_OUTSIDE_TEMPLATES) : line;
}

export function textOfLine({ prefix, head, cells, tail }: TableLine): string {
  const text = head + cells.join("|") + tail;
  return prefix + (head ? text : text.trimStart());
}

/** A cell's inline markdown. Its pipes are plain again. */
export function cellValue(cell = ""): string {
  return cell.trim().replace(/\\./g, (escaped) => (escaped === "\\|" ? "|" : escaped));
}

/** The width and the measure by which most of a column's cells are as wide as its head, if they are. */
function alignmentOf([head = "", ...others]: readonly string[]):
  | { width: number; measure: Measure }
  | undefined {
  const fitting = MEASURES.map((measure) => {
    const width = measure(head);
    return { width, measure, fits: others.filter((cell) => measure(cell) === width).length };
  });
  return fitting.sort((a, b) => b.fits - a.fits).find(({ fits }) => fits > others.length / 2);
}

/**
 * `column` holds its head, its rule and some of its other cells. `old` is the cell that is replaced, or its neighbour. The
 * last cell of a row with no closing pipe is not filled up.
 */
export function cellFor(value: string, column: readonly string[], old: string, isOpen: boolean): string {
  const given = value.trim() === "" ? "" : oneLine(value, "cell", "Write <br> for a new line in a cell.");
  const text = given.replace(/\\.|\|/g, (found) => (found === "|" ? "\\|" : found));
  const [head = "", rule = "", ...body] = column;
  const spaced = old.trim() === "" ? [head] : [old, ...body.filter((cell) => cell.trim() !== "")];
  const [left, right] = [/^\s/, /\s$/].map((edge) => (spaced.every((cell) => edge.test(cell)) ? " " : ""));
  // A backslash just before the pipe would escape it.
  const cell = left + text + (text.endsWith("\\") ? " " : right);
  const alignment = isOpen ? undefined : alignmentOf(column);
  if (!alignment) return isOpen ? cell.trimEnd() : text === "" ? cell.slice(1) || " " : cell;
  const spare = Math.max(0, alignment.width - alignment.measure(cell));
  // Some tables show a column's alignment in their padding, and others are flush left whatever the rule says.
  const isFlushLeft =
    [head, ...body].some((each) => /^\s?\S.*\s{2}$/.test(each) && !/^\s{2}/.test(each)) &&
    !body.some((each) => /^\s{2,}\S/.test(each));
  const share = isFlushLeft || !rule.trimEnd().endsWith(":") ? 0 : rule.trimStart().startsWith(":") ? 0.5 : 1;
  const before = Math.floor(spare * share);
  return " ".repeat(before) + cell + " ".repeat(spare - before);
}
