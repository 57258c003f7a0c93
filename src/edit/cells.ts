// Writes the cells of a table's line so that they fit their columns.
import stringWidth from "string-width";
import { cellValue, type TableLine } from "../markdown/table-line.ts";
import { TaskError } from "../text/error.ts";
import { oneLine } from "../text/one-line.ts";

type Measure = (text: string) => number;

/** Prettier lines pipes up as a terminal shows them, and other tools by counting characters. */
const MEASURES: readonly Measure[] = [stringWidth, ({ length }) => length];

const PIPE_IN_TEMPLATE = /\{[{%][^{}|]*(?<!\\)\|[^{}]*[%}]\}/;
const STARTS_NO_BLOCK = /^\s*(?:\p{L}|`(?!``)|\d+(?![\d.)]))/u;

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
