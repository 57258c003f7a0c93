// Setting, adding, moving and removing the rows of a table. No other row is written again, so none is realigned.
import { type Blocks, rowAt } from "../markdown/blocks.ts";
import { applyFirstSafe, type CheckedEdit, type PlannedLine } from "../markdown/checked-edit.ts";
import { EMPTY_LIST, type Row, textStart } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
import { splitLines } from "../text/lines.ts";
import { count, quote } from "../text/plain.ts";
import { cellFor, cellValue, type TableLine, tableLineOf, textOfLine } from "./cells.ts";
import { bothSteps, checkedStep, removeBlocks, rewriteLines } from "./checked.ts";
import { containersOf } from "./containers.ts";
import { fragmentOf } from "./fragment.ts";
import { cellsOf, columnNamed, type PageTable, type TableRow, tablesIn } from "./tables.ts";

/** Cells by the names of their columns, or whole rows as markdown. */
export type RowContent = Readonly<Record<string, string>> | string;

/** So many rows show how a table is laid out. */
const SAMPLE = 50;

function asRowOf(blocks: Blocks, table: PageTable, text: string): PlannedLine {
  return { text, path: rowAt(blocks, table.first + 1).path, opens: EMPTY_LIST, leaf: "table", first: false };
}

/** A template's loop that starts in a table ends in it too. */
function endOf(blocks: Blocks, { first, last }: PageTable): number {
  return (
    containersOf(blocks).find((each) => first < each.first && each.first < last && last < each.last)?.last ??
    last
  );
}

/** `old` with the cells of `content`. A new row is made from its neighbour, with all other cells empty. */
function withCells(
  blocks: Blocks,
  table: PageTable,
  old: TableLine,
  content: Readonly<Record<string, string>>,
  isNew: boolean,
): string {
  const values = new Map<number, string>();
  for (const [name, value] of Object.entries(content)) {
    const column = columnNamed(table, name);
    if (values.has(column))
      throw new TaskError("invalid-argument", `The column ${quote(name)} is given twice.`);
    values.set(column, value);
  }
  const sample = [table.first, table.first + 1, ...table.rows.slice(0, SAMPLE)].map(
    (line) => cellsOf(blocks, { table, line }).cells,
  );
  const length = isNew
    ? table.columns.length
    : Math.max(old.cells.length, ...[...values.keys()].map((at) => at + 1));
  const textAt = (at: number): string => values.get(at) ?? (isNew ? "" : cellValue(old.cells[at]));
  // Without its outer pipes, an empty cell at an end would be lost, and a first cell such as `- a` would end the table.
  const needsHead =
    (isNew || values.has(0)) && (length === 1 || !/^(?:[\p{L}`[]|\d+(?![\d.)]))/u.test(textAt(0).trim()));
  const tail = old.tail || (textAt(length - 1).trim() === "" ? "|" : "");
  const cells = Array.from({ length }, (_, at) => {
    const cell = old.cells[at];
    if (!isNew && cell !== undefined && cellValue(cell) === textAt(at).trim()) return cell;
    const [head = "", rule = "", ...body] = sample.map((each) => each[at] ?? "");
    const written = cellFor(textAt(at), { head, rule, body }, cell ?? "");
    return !tail && at === length - 1 ? written.trimEnd() : written;
  });
  const isSame = !isNew && cells.every((cell, at) => cell === old.cells[at]);
  return textOfLine(isSame ? old : { ...old, head: old.head || (needsHead ? "|" : ""), cells, tail });
}

/** Rows that are given as markdown are written as they are. */
function givenRows(blocks: Blocks, table: PageTable, value: string, prefix: string): string[] {
  const texts = splitLines(value.trim()).map(({ text }) => text.trimStart());
  const cellsIn = (text: string): number =>
    tableLineOf({ ...rowAt(blocks, table.first), text, path: EMPTY_LIST, opens: EMPTY_LIST }).cells.length;
  const wrong = texts.find((text) => !text.includes("|") || cellsIn(text) > table.columns.length);
  if (texts.length > 0 && wrong === undefined) return texts.map((text) => prefix + text);
  const reason = `${quote(wrong ?? "")} is not a row of at most ${count(table.columns.length, "cell")} between pipes. Use --cell Column=value.`;
  throw new TaskError("invalid-text", reason);
}

/** A blank line would end the table, so the lines are only tried as they are. */
function rewriteRows(blocks: Blocks, from: number, to: number, lines: readonly PlannedLine[]): CheckedEdit {
  return checkedStep(blocks, applyFirstSafe(blocks, [{ from, to, lines }]));
}

const ownText = (row: Row): string => row.text.slice(textStart(row));

export function setRow(blocks: Blocks, row: TableRow, content: RowContent): CheckedEdit {
  const { table, line } = row;
  const old = cellsOf(blocks, row);
  const { ending, text: oldText } = rowAt(blocks, line);
  if (typeof content === "string" && content.trim() === oldText.slice(old.prefix.length).trim())
    return { blocks, splices: [] };
  const texts =
    typeof content === "string"
      ? givenRows(blocks, table, content, old.prefix)
      : [withCells(blocks, table, old, content, false)];
  if (texts.length > 1)
    throw new TaskError("invalid-text", "A row is one line. Write <br> for a new line in a cell.");
  return rewriteRows(
    blocks,
    line,
    line + 1,
    texts.map((text) => ({ ...asRowOf(blocks, table, text), ending })),
  );
}

/** `line` is where the row goes. By default it is the last. */
export function addRow(
  blocks: Blocks,
  table: PageTable,
  content: RowContent,
  line = endOf(blocks, table) + 1,
): CheckedEdit {
  const model = {
    ...cellsOf(blocks, { table, line: table.rows.at(-1) ?? table.first }),
    prefix: tableLineOf(rowAt(blocks, table.first + 1)).prefix,
  };
  const { head, tail } = cellsOf(blocks, { table, line: table.first });
  const texts =
    typeof content === "string"
      ? givenRows(blocks, table, content, model.prefix)
      : [withCells(blocks, table, { ...model, head, tail: tail.trim() }, content, true)];
  return rewriteRows(
    blocks,
    line,
    line,
    texts.map((text) => asRowOf(blocks, table, text)),
  );
}

export function removeRow(blocks: Blocks, { line }: TableRow): CheckedEdit {
  return rewriteRows(blocks, line, line + 1, []);
}

/** `target` is the line before which it goes. */
export function moveRow(blocks: Blocks, row: TableRow, target: number): CheckedEdit {
  const removal = removeRow(blocks, row);
  const line = target > row.line ? target - 1 : target;
  const step = bothSteps(removal, rewriteRows(removal.blocks, line, line, [rowAt(blocks, row.line)]));
  return line === row.line ? { blocks, splices: [] } : step;
}

/** Without the indent and the `>` of what it stands in. */
export function textOfTable(blocks: Blocks, table: PageTable): string {
  return blocks.rows
    .slice(table.first, endOf(blocks, table) + 1)
    .map((row) => ownText(row) + row.ending)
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
    return { ...place, text: place.text.slice(0, textStart(place)) + ownText(row) };
  });
  return rewriteLines(blocks, { from: table.first, to: table.first + old.length, lines });
}

export function removeTable(blocks: Blocks, table: PageTable): CheckedEdit {
  return removeBlocks(blocks, table.first, endOf(blocks, table));
}
