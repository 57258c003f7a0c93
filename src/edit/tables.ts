// The tables of a page, and which table, row and column a place means.
import { type Blocks, rowAt } from "../markdown/blocks.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import type { Row } from "../markdown/rows.ts";
import { isSiteMark, markText } from "../markdown/site-marks.ts";
import { cellValue, type TableLine, tableLineOf } from "../markdown/table-line.ts";
import { TaskError } from "../text/error.ts";
import { foldText } from "../text/fold.ts";
import { onceForEach } from "../text/once.ts";
import { count } from "../text/plain.ts";
import { linesWithNoMarkdown } from "./containers.ts";
import { listedNames, namedOne, type PageNaming } from "./names.ts";

/** From its head to its last row. */
export interface PageTable extends LineSpan {
  readonly columns: readonly string[];
  /** The lines of its rows. Those of a template's loop round some of them are left out. */
  readonly rows: readonly number[];
}

export interface TableRow {
  readonly table: PageTable;
  readonly line: number;
}

/** To remark, `^block-id`, `{.wide}` or `</Tab>` right below a table is one more row. */
const FOLLOWS_TABLE = /^[{^<][^|]*$/;

export function isTableRow(row: Row): boolean {
  const text = markText(row);
  // `{% a %} | {% b %}` is a row with a tag in each cell.
  return text[0] === "|" || !(FOLLOWS_TABLE.test(text) || (isSiteMark(text) && !/\}\s*\|/.test(text)));
}

function tableAt({ rows }: Blocks, first: number): PageTable {
  const lines: number[] = [];
  for (let line = first + 2; rows[line]?.leaf === "table" && !rows[line]?.first; line++) {
    const row = rows[line] as Row;
    const followsTag = line - 1 > (lines.at(-1) ?? first + 1);
    if (isTableRow(row) && (!followsTag || row.text.includes("|"))) lines.push(line);
    else if (!markText(row).startsWith("{%")) break;
  }
  const columns = tableLineOf(rows[first] as Row).cells.map(cellValue);
  // A line of prose right below a table is a row to remark, but not to its author.
  while (columns.length > 1 && rows[lines.at(-1) ?? -1]?.text.includes("|") === false) lines.pop();
  return { first, last: lines.at(-1) ?? first + 1, columns, rows: lines };
}

/** In page order, those in lists and quotes too. */
export const tablesIn = onceForEach((blocks: Blocks): PageTable[] =>
  blocks.rows.flatMap((row, line) =>
    row.leaf === "table" && row.first && !linesWithNoMarkdown(blocks)[line] ? tableAt(blocks, line) : [],
  ),
);

export function cellsOf(blocks: Blocks, { table, line }: TableRow): TableLine {
  return tableLineOf(rowAt(blocks, line), table.columns.length);
}

/** `number` counts from 1. Without it, there must be only one table. */
export function tableAmong(tables: readonly PageTable[], number: number | undefined): PageTable {
  const found = number === undefined && tables.length > 1 ? undefined : tables[(number ?? 1) - 1];
  if (found) return found;
  if (tables.length === 0) throw new TaskError("not-found", "There is no table here.");
  const shown = tables.map(
    ({ columns, first }, at) => `${at + 1}: line ${first + 1}, ${columns.join(" | ")}`,
  );
  const reason = `Choose with --table from ${count(tables.length, "table")}. ${listedNames(shown)}.`;
  throw new TaskError(number === undefined ? "ambiguous" : "not-found", reason);
}

export function columnNamed({ columns }: PageTable, name: string): number {
  const all = columns.map((_, at) => at);
  const naming: PageNaming<number> = {
    kind: "column",
    all,
    having: (given, spelled) => all.filter((at) => spelled(columns[at] as string) === given),
    shown: (at) => columnNames(columns)[at] as string,
  };
  return namedOne(naming, name);
}

/** Columns that share a name, or have none, are numbered: `Size[1]`, `Size[2]`. */
export function columnNames(columns: readonly string[]): string[] {
  return columns.map((name, at) => {
    const isAlone = name !== "" && columns.indexOf(name) === columns.lastIndexOf(name);
    return isAlone ? name : `${name}[${columns.slice(0, at + 1).filter((other) => other === name).length}]`;
  });
}

/** `name` is a row's first cell, or `Column=value`. Both can hold a `=`, so it is tried at each. */
export function rowNamed(blocks: Blocks, tables: readonly PageTable[], name: string): TableRow {
  const all = tables.flatMap((table) => table.rows.map((line) => ({ table, line })));
  const cellOf = (row: TableRow, column: number): string => cellValue(cellsOf(blocks, row).cells[column]);
  const naming: PageNaming<TableRow> = {
    kind: "row",
    keepsCase: true,
    all,
    having(given, spelled) {
      const pairs = [...given.matchAll(/=/g)].map(({ index }) => ({
        title: foldText(given.slice(0, index)),
        value: given.slice(index + 1).trim(),
      }));
      const testsIn = onceForEach(({ columns }: PageTable) => [
        { column: 0, value: given },
        ...(pairs.length > 0 ? columnNames(columns) : []).flatMap((numbered, column) => {
          const titles = [numbered, columns[column] as string].map((title) => foldText(spelled(title)));
          return pairs.flatMap(({ title, value }) => (titles.includes(title) ? { column, value } : []));
        }),
      ]);
      return all.filter((row) => {
        const { cells } = cellsOf(blocks, row);
        return testsIn(row.table).some(({ column, value }) => spelled(cellValue(cells[column])) === value);
      });
    },
    shown: (row) => `${cellOf(row, 0)} (line ${row.line + 1})`,
  };
  return namedOne(naming, name);
}

export function rowData(
  blocks: Blocks,
  row: TableRow,
  names = columnNames(row.table.columns),
): Record<string, string> {
  const { cells } = cellsOf(blocks, row);
  return Object.fromEntries(names.map((name, at) => [name, cellValue(cells[at])]));
}
