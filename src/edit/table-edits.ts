// Setting, adding, moving and removing the rows of a table. No other row is written again, so none is realigned.
import { type Blocks, rowAt } from "../markdown/blocks.ts";
import { applyIfSafe, type CheckedEdit, type PlannedLine } from "../markdown/checked-edit.ts";
import { EMPTY_LIST, nextText, type Row, restOfLeaf, textStart } from "../markdown/rows.ts";
import { type TableLine, tableLineIn, tableLineOf } from "../markdown/table-line.ts";
import { TaskError } from "../text/error.ts";
import { splitLines } from "../text/lines.ts";
import { count, quote } from "../text/plain.ts";
import { withValues } from "./cells.ts";
import { bothSteps, removeBlocks, rewriteLines, unsafeEdit } from "./checked.ts";
import { containerAt, containersIn } from "./containers.ts";
import { fragmentOf } from "./fragment.ts";
import { ABOUT_NEXT_LINE } from "./sections.ts";
import { cellsOf, columnNamed, isTableRow, type PageTable, type TableRow, tablesIn } from "./tables.ts";
import type { Beside } from "./types.ts";

/** Cells by the names of their columns, or whole rows as markdown. */
export type RowContent = Readonly<Record<string, string>> | string;

/** So many rows show how a table is laid out. */
const SAMPLE = 50;

function asRowOf(blocks: Blocks, table: PageTable, text: string): PlannedLine {
  return { text, path: rowAt(blocks, table.first + 1).path, opens: EMPTY_LIST, leaf: "table", first: false };
}

/** A template's loop that starts in a table ends in it too. */
function endOf(blocks: Blocks, { first, last }: PageTable): number {
  const end = restOfLeaf(blocks.rows, last).at(-1) ?? last;
  const loop = containersIn(blocks).find(
    (each) => first < each.first && each.first < last && last < each.last,
  );
  return loop && loop.last <= end ? loop.last : last;
}

/** The values of `content`, by the indexes of their columns. */
function valuesOf(table: PageTable, content: Readonly<Record<string, string>>): Map<number, string> {
  const values = new Map(Object.entries(content).map(([name, value]) => [columnNamed(table, name), value]));
  if (values.size === Object.keys(content).length) return values;
  throw new TaskError("invalid-argument", "A column is given twice. Give each one value.");
}

/** The first lines of a table, which show how it is laid out. */
function sampleOf(blocks: Blocks, table: PageTable): TableLine[] {
  return [table.first, table.first + 1, ...table.rows.slice(0, SAMPLE)].map((line) =>
    cellsOf(blocks, { table, line }),
  );
}

/** Rows that are given as markdown are written as they are. */
function givenRows(table: PageTable, value: string): string[] {
  const texts = splitLines(value.trim()).map(({ text }) => text.trimStart());
  if (/^[\s|:]*-[\s|:-]*$/.test(texts[1] ?? ""))
    throw new TaskError("invalid-text", "The value has a head and a line of dashes. Give only the rows.");
  const wrong = texts.find(
    (text) =>
      !text.includes("|") || tableLineIn("", text, table.columns.length).cells.length > table.columns.length,
  );
  if (texts.length > 0 && wrong === undefined) return texts;
  const reason = `${quote(wrong ?? "")} is not a row of at most ${count(table.columns.length, "cell")} between pipes. Use --cell Column=value.`;
  throw new TaskError("invalid-text", reason);
}

/** A blank line would end the table, so the lines are only tried as they are. */
function rewriteRows(blocks: Blocks, from: number, to: number, lines: readonly PlannedLine[]): CheckedEdit {
  const step = applyIfSafe(blocks, [{ from, to, lines }]);
  if (step?.blocks.rows.slice(from, from + lines.length).every(isTableRow)) return step;
  throw unsafeEdit("the table would end there, or the text below it would read differently");
}

export const textOfRow = (row: Row): string => row.text.slice(textStart(row));

export function setRow(blocks: Blocks, row: TableRow, content: RowContent): CheckedEdit {
  const { table, line } = row;
  const old = cellsOf(blocks, row);
  const { ending, text: oldText } = rowAt(blocks, line);
  if (typeof content === "string" && content.trim() === oldText.slice(old.prefix.length).trim())
    return { blocks, splices: [] };
  const [text = "", more] =
    typeof content === "string"
      ? givenRows(table, content).map((given) => old.prefix + given)
      : [withValues(old, valuesOf(table, content), sampleOf(blocks, table))];
  if (more) throw new TaskError("invalid-text", "A row is one line. Write <br> for a new line in a cell.");
  return rewriteRows(blocks, line, line + 1, [{ ...asRowOf(blocks, table, text), ending }]);
}

/** A row like the table's last, with other values. */
function newRow(blocks: Blocks, table: PageTable, given: ReadonlyMap<number, string>): string {
  const { head, cells, tail } = cellsOf(blocks, { table, line: table.rows.at(-1) ?? table.first });
  const model = { prefix: "", head, cells: cells.slice(0, table.columns.length), tail: tail.trim() };
  const values = new Map(table.columns.map((_, at) => [at, given.get(at) ?? ""]));
  return withValues(model, values, sampleOf(blocks, table));
}

/** `line` is where the row goes. By default it is the last. */
export function addRow(
  blocks: Blocks,
  table: PageTable,
  content: RowContent,
  line = endOf(blocks, table) + 1,
): CheckedEdit {
  const { prefix } = tableLineOf(rowAt(blocks, table.first + 1));
  const texts =
    typeof content === "string"
      ? givenRows(table, content)
      : [newRow(blocks, table, valuesOf(table, content))];
  const lines = texts.map((text) => asRowOf(blocks, table, prefix + text));
  return rewriteRows(blocks, line, line, lines);
}

export function removeRow(blocks: Blocks, { line }: TableRow): CheckedEdit {
  return rewriteRows(blocks, line, line + 1, []);
}

export function moveRow(blocks: Blocks, row: TableRow, side: keyof Beside, neighbour: TableRow): CheckedEdit {
  if (containerAt(blocks, row.line) !== containerAt(blocks, neighbour.line))
    throw new TaskError(
      "invalid-place",
      "A row cannot be moved into or out of a template's loop or condition.",
    );
  const target = side === "after" ? neighbour.line + 1 : neighbour.line;
  const removal = removeRow(blocks, row);
  const line = target > row.line ? target - 1 : target;
  const step = bothSteps(removal, rewriteRows(removal.blocks, line, line, [rowAt(blocks, row.line)]));
  return line === row.line ? { blocks, splices: [] } : step;
}

/** Without the indent and the `>` of what it stands in. */
export function textOfTable(blocks: Blocks, table: PageTable): string {
  return blocks.rows
    .slice(table.first, endOf(blocks, table) + 1)
    .map((row) => textOfRow(row) + row.ending)
    .join("");
}

export function setTable(blocks: Blocks, table: PageTable, value: string): CheckedEdit {
  const old = blocks.rows.slice(table.first, endOf(blocks, table) + 1);
  const given = fragmentOf(value);
  const rows = given.blocks.rows.slice(given.first, given.last + 1);
  if (
    tablesIn(given.blocks).length !== 1 ||
    rows.some(({ leaf, path }) => leaf !== "table" || path.length > 0)
  )
    throw new TaskError(
      "invalid-text",
      "The value must be one whole table. To set a cell, give --row and --cell.",
    );
  const lines = rows.map((row, at): PlannedLine => {
    const place = old[at] ?? (old[1] as Row);
    return { ...place, text: place.text.slice(0, textStart(place)) + textOfRow(row) };
  });
  return rewriteLines(blocks, { from: table.first, to: table.first + old.length, lines });
}

export function removeTable(blocks: Blocks, table: PageTable): CheckedEdit {
  const last = endOf(blocks, table);
  // Its `^block-id` or `{: .wide}` would pass to the block above.
  const next = nextText(blocks.rows, last, 1);
  const text = blocks.rows[next] ? textOfRow(blocks.rows[next]) : "";
  const isItsOwn = /^\^[\w-]+\s*$/.test(text) || (next === last + 1 && /^\{\s*[:.#]/.test(text));
  const first = ABOUT_NEXT_LINE.test(blocks.rows[table.first - 1]?.text ?? "")
    ? table.first - 1
    : table.first;
  return removeBlocks(blocks, first, isItsOwn ? next : last);
}
