// A text with its rows, which are read again only where it changes.
import type { Root } from "mdast";
import type { Point } from "unist";
import { checkTextSize } from "../text/limits.ts";
import { bomLength, lineStarts, splitLines } from "../text/lines.ts";
import { firstIndex, matchAt } from "../text/search.ts";
import { applySplices, difference, type Splice, sharedStart } from "../text/splice.ts";
import { frontMatterText } from "./front-matter.ts";
import { withMarksApart } from "./mark-rows.ts";
import { RowReader } from "./reader.ts";
import { continuedPath, EMPTY_LIST, isBlank, makeRow, type Row, rowsOf, sameContainers } from "./rows.ts";
import { differsOnlyAfterBox } from "./shape.ts";
import { startsWindow } from "./window.ts";

export interface Blocks {
  readonly source: string;
  readonly rows: readonly Row[];
  /** The rows as remark reads them, to which a site generator's marks are text. Reading resumes from these. */
  readonly plainRows: readonly Row[];
  /** The offset of each row, and then the length of the source. */
  readonly starts: Uint32Array;
  /** How many rows are front matter. */
  readonly frontMatter: number;
}

/** The key under which a document has its blocks, for code that knows nothing else of documents. */
export const BLOCKS: unique symbol = Symbol.for("remark-tasks.blocks");

function assemble(source: string, rows: readonly Row[], frontMatter: number): Blocks {
  return {
    source,
    rows: withMarksApart(rows),
    plainRows: rows,
    starts: lineStarts(source, rows),
    frontMatter,
  };
}

/** As `assemble`, after an edit below the front matter. The rows that it left at either end are not measured again. */
function reassemble(old: Blocks, source: string, rows: readonly Row[]): Blocks {
  const starts = new Uint32Array(rows.length + 1);
  let line = 0;
  while (line < rows.length && rows[line] === old.plainRows[line]) line++;
  starts.set(old.starts.subarray(0, line + 1));
  const addedLines = rows.length - old.rows.length;
  for (; line < rows.length; line++) {
    const row = rows[line] as Row;
    const was = line - addedLines;
    const length =
      row === old.plainRows[was]
        ? startOf(old, was + 1) - startOf(old, was)
        : row.text.length + row.ending.length;
    starts[line + 1] = (starts[line] as number) + length;
  }
  return { source, rows: withMarksApart(rows), plainRows: rows, starts, frontMatter: old.frontMatter };
}

/** A row that must exist: line numbers come from the same blocks. */
export function rowAt({ rows }: Pick<Blocks, "rows">, line: number): Row {
  const row = rows[line];
  if (!row) throw new RangeError(`There is no line ${line + 1}.`);
  return row;
}

/** Whether a line exists and is blank. */
export function isBlankAt({ rows }: Blocks, line: number): boolean {
  const row = rows[line];
  return row !== undefined && isBlank(row);
}

/** Where a line starts. The line after the last starts at the end of the source. */
export function startOf({ starts, source }: Blocks, line: number): number {
  return starts[line] ?? source.length;
}

/** The line that holds `offset`. */
export function lineAt({ starts, rows }: Blocks, offset: number): number {
  const linesUpTo = firstIndex(starts, (start) => start > offset);
  return Math.max(0, Math.min(rows.length, linesUpTo) - 1);
}

/** The place `index` units into a line, which counts from 0. Without `index`, the end of the line's text. */
export function pointOn(blocks: Blocks, line: number, index = blocks.rows[line]?.text.length ?? 0): Point {
  return { line: line + 1, column: index + 1, offset: startOf(blocks, line) + index };
}

export function pointAt(blocks: Blocks, offset: number): Point {
  // After a final line ending there is an empty line, which has no row.
  const isOnEmptyLastLine = offset === blocks.source.length && blocks.rows.at(-1)?.ending !== "";
  const line = isOnEmptyLastLine ? blocks.rows.length : lineAt(blocks, offset);
  return { line: line + 1, column: Math.max(0, offset - startOf(blocks, line)) + 1, offset };
}

function frontMatterRows(frontMatter: string): Row[] {
  return splitLines(frontMatter).map(({ text, ending }, line) =>
    makeRow(text, ending, { path: EMPTY_LIST, opens: EMPTY_LIST, leaf: "front-matter", first: line === 0 }),
  );
}

export function parseBlocks(source: string): Blocks {
  checkTextSize(source);
  const head = frontMatterText(source);
  const rows = frontMatterRows(head);
  const frontMatter = rows.length;
  const reader = new RowReader(source, bomLength(source) + head.length, EMPTY_LIST, rows);
  while (reader.offset < source.length) reader.read();
  return assemble(source, rows, frontMatter);
}

/** The blocks of a tree that a pipeline has parsed from `source`, whether or not it knew front matter. */
export function blocksOfTree(tree: Root, source: string): Blocks {
  const head = frontMatterRows(frontMatterText(source));
  const rows = rowsOf(tree, splitLines(source.slice(bomLength(source))));
  return assemble(source, head.concat(rows.slice(head.length)), head.length);
}

function sameReading(a: Row, b: Row): boolean {
  return a.leaf === b.leaf && a.first === b.first && sameContainers(a, b);
}

/** A row with a copy of `text`. A slice would keep a whole version of the source alive for as long as the row lives. */
const ownRow = (text: string, like: Row): Row => makeRow(structuredClone(text), like.ending, like);

/** Puts an old row in place of each new one that is the same, so that what is known about it stays. */
function reuseRows(rows: readonly Row[], old: readonly Row[]): Row[] {
  let byText: Map<string, Row> | undefined;
  return rows.map((row, line) => {
    const isSame = (other: Row | undefined): other is Row =>
      other?.text === row.text && other.ending === row.ending && sameReading(other, row);
    let other = old[line];
    if (!isSame(other)) {
      byText ??= new Map(old.map((each) => [each.text, each]));
      other = byText.get(row.text);
    }
    return isSame(other) ? other : ownRow(row.text, row);
  });
}

/** Reading starts afresh below front matter, so the old text's other rows hold below a new one too. */
function rereadFromTop(blocks: Blocks, source: string): Blocks {
  const head = frontMatterText(source);
  if (!head.endsWith("\n") || blocks.rows.length === blocks.frontMatter) return parseBlocks(source);
  const rows = frontMatterRows(head);
  const top = source.slice(0, bomLength(source) + head.length);
  const withOldBody = top + blocks.source.slice(startOf(blocks, blocks.frontMatter));
  const between = assemble(withOldBody, rows.concat(blocks.plainRows.slice(blocks.frontMatter)), rows.length);
  return reparseBlocks(between, source);
}

/**
 * Reads `source`, which differs from the old text only from `start` to `end` of that. It starts at the window start
 * above the change, and stops at the first one below it where the old and the new reading agree.
 */
function reread(blocks: Blocks, source: string, start: number, end: number): Blocks {
  const { plainRows: old, frontMatter } = blocks;
  // A line feed that is put after a carriage return joins the line above.
  const from = lineAt(blocks, source[start - 1] === "\r" ? start - 1 : start);
  const headChanged = from < frontMatter || frontMatterText(source) !== frontMatterText(blocks.source);
  if (headChanged || bomLength(source) !== bomLength(blocks.source)) return rereadFromTop(blocks, source);

  const growth = source.length - blocks.source.length;
  let first = Math.max(frontMatter, from - 1);
  while (first > frontMatter && !startsWindow(old, first)) first--;
  const path = first > frontMatter ? continuedPath(old[first] as Row) : EMPTY_LIST;
  const fresh: Row[] = [];
  const reader = new RowReader(source, startOf(blocks, first), path, fresh, first);
  let resume = old.length;
  while (reader.offset < source.length && resume === old.length) {
    reader.read();
    const row = fresh.at(-1) as Row;
    const oldStart = reader.offset - growth - row.text.length - row.ending.length;
    if (oldStart <= end || !startsWindow(fresh, fresh.length - 1)) continue;
    const line = lineAt(blocks, oldStart);
    if (!sameContainers(old[line] as Row, row) || !startsWindow(old, line)) continue;
    fresh.pop();
    resume = line;
  }
  const between = reuseRows(fresh, old.slice(first, resume));
  return reassemble(blocks, source, old.slice(0, first).concat(between, old.slice(resume)));
}

/** The same as parsing the spliced text. Its size is not checked, since a move holds its lines twice for a step. */
export function spliceBlocks(blocks: Blocks, splices: readonly Splice[]): Blocks {
  const [first, last] = [splices[0], splices.at(-1)];
  return first && last ? reread(blocks, applySplices(blocks.source, splices), first.start, last.end) : blocks;
}

/**
 * As `spliceBlocks`, for splices that only give some lines the new `texts`. If that cannot change what any line is, as
 * with most edits, nothing is read. So rows from a pipeline with other syntax, such as MDX, stay as it read them.
 */
export function spliceLines(
  blocks: Blocks,
  splices: readonly Splice[],
  texts: ReadonlyMap<number, string>,
): Blocks {
  const rows = blocks.plainRows.slice();
  for (const [line, text] of texts) {
    const row = rowAt({ rows }, line);
    if (!differsOnlyAfterBox(row, text)) return spliceBlocks(blocks, splices);
    rows[line] = makeRow(text, row.ending, row);
  }
  return reassemble(blocks, applySplices(blocks.source, splices), rows);
}

/** Where more of the lines differ, they have more likely moved, and only a reading finds their old rows. */
const MOST_REWORDED = 0.1;

/** The rows of `source`, if all that differs is the text of at most `limit` items from the box on, as after some ticks. */
function rewordedRows(blocks: Blocks, source: string, limit: number): Row[] | undefined {
  const [old, rows] = [blocks.source, blocks.plainRows.slice()];
  let [from, growth] = [0, 0];
  for (let reworded = 0; reworded <= limit; reworded++) {
    const at = from + sharedStart(old.slice(from), source.slice(from + growth));
    if (at === old.length && at + growth === source.length) return rows;
    const line = lineAt(blocks, at);
    const [row, start] = [rows[line], startOf(blocks, line)];
    // The difference may also be in a byte order mark, or after the last line.
    if (!row || at < start || start < from) break;
    const [, text = "", ending] = matchAt(/([^\r\n]*)(\r?\n?)/y, source, start + growth) ?? [];
    if (ending !== row.ending || !differsOnlyAfterBox(row, text)) break;
    rows[line] = ownRow(text, row);
    from = startOf(blocks, line + 1);
    growth += text.length - row.text.length;
  }
  return undefined;
}

/** The same as parsing `source`. */
export function reparseBlocks(blocks: Blocks, source: string): Blocks {
  const [changed] = difference(blocks.source, source);
  if (!changed) return blocks;
  checkTextSize(source);
  const lines = lineAt(blocks, changed.end) - lineAt(blocks, changed.start);
  const rows = lines * MOST_REWORDED >= 1 && rewordedRows(blocks, source, lines * MOST_REWORDED);
  return rows ? reassemble(blocks, source, rows) : reread(blocks, source, changed.start, changed.end);
}
