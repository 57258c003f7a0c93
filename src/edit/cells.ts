// One line of a table: cutting it into cells, and writing cells so that they fit their columns.
import stringWidth from "string-width";
import { type Row, textStart } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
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

const PIPE_IN_TEMPLATE = /\{[{%][^{}|]*(?<!\\)\|[^{}]*[%}]\}/;
const STARTS_NO_BLOCK = /^\s*(?:\p{L}|`(?!``)|\d+(?![\d.)]))/u;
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

/** The cells of a column, with the space round their text. */
interface Column {
  readonly head: string;
  /** Its part of the line of dashes. */
  readonly rule: string;
  /** Enough of the others to show how they are laid out. */
  readonly body: readonly string[];
}

/** The measure by which most of a column's cells are as wide as its head, if there is one. */
function measureOf({ head, rule, body }: Column): Measure | undefined {
  const fitting = (measure: Measure): number =>
    [rule, ...body].filter((cell) => measure(cell) === measure(head)).length;
  const [best] = MEASURES.toSorted((a, b) => fitting(b) - fitting(a));
  return best && fitting(best) > (body.length + 1) / 2 ? best : undefined;
}

/** How much of the padding goes before the text. Some tables are flush left whatever their rules say. */
function shareBefore({ head, rule, body }: Column): number {
  const cells = [head, ...body].filter((cell) => cell.trim() !== "");
  const isFlushLeft =
    cells.some((cell) => cell.endsWith("  ")) && !cells.some((cell) => cell.startsWith("  "));
  if (isFlushLeft || !rule.trimEnd().endsWith(":")) return 0;
  return rule.trimStart().startsWith(":") ? 0.5 : 1;
}

/** `model` is the cell that is replaced, or a neighbour. It shows whether text is set off from the pipes. */
function cellFor(value: string, column: Column, model: string): string {
  const given = value.trim() === "" ? "" : oneLine(value, "cell", "Write <br> for a new line in a cell.");
  if (PIPE_IN_TEMPLATE.test(given.replace(/`[^`]*`/g, ""))) {
    const reason = `A pipe in a template's tag breaks the template if it is escaped, and a plain table if it is not. Write \\| to escape it, or give the whole row as --value.`;
    throw new TaskError("invalid-text", reason);
  }
  const text = given.replace(/\\.|\|/g, (found) => (found === "|" ? "\\|" : found));
  const spaced = model.trim() === "" ? column.head : model;
  const left = /^\s/.test(spaced) ? " " : "";
  // A backslash just before the pipe would escape it.
  const right = /\s$/.test(spaced) || text.endsWith("\\") ? " " : "";
  const cell = text === "" ? " " : left + text + right;
  const measure = measureOf(column);
  const spare = measure ? Math.max(0, measure(column.head) - measure(cell)) : 0;
  const before = Math.floor(spare * shareBefore(column));
  return " ".repeat(before) + cell + " ".repeat(spare - before);
}

/** The text of `line` with other values in some cells. `sample` are the table's head, its rule and some rows. */
export function withValues(
  line: TableLine,
  values: ReadonlyMap<number, string>,
  sample: readonly TableLine[],
): string {
  const changed = [...values].filter(([at, value]) => value.trim() !== cellValue(line.cells[at]));
  if (changed.length > 0 && line.cells.slice(sample[0]?.cells.length).some((cell) => cell.trim() !== "")) {
    const reason =
      "The row has more cells than the table has columns, so one of its pipes is probably text. Give the whole row as --value.";
    throw new TaskError("ambiguous", reason);
  }
  const cells = [...line.cells];
  const write = (at: number, value: string): void => {
    const [head = "", rule = "", ...body] = sample.map((each) => each.cells[at] ?? "");
    cells[at] = cellFor(value, { head, rule, body }, line.cells[at] ?? "");
  };
  for (const [at, value] of changed) {
    while (cells.length < at) write(cells.length, "");
    write(at, value);
  }
  const isNew = (at: number): boolean => cells[at] !== line.cells[at];
  const last = cells.length - 1;
  // Without an outer pipe, an empty cell at that end would be lost, and a first cell such as `- a` would end the table.
  const head = line.head || (isNew(0) && (last === 0 || !STARTS_NO_BLOCK.test(cells[0] ?? "")) ? "|" : "");
  const tail = line.tail || (isNew(last) && cellValue(cells[last]) === "" ? "|" : "");
  const text = head + cells.join("|") + tail;
  return line.prefix + (tail || !isNew(last) ? text : text.trimEnd()).trimStart();
}
