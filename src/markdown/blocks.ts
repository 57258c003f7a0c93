// A text with its rows, read in windows, and read again only where it changes.
import type { Root } from "mdast";
import type { Point } from "unist";
import { checkTextSize } from "../text/limits.ts";
import { bomLength, type Line, splitLines } from "../text/lines.ts";
import { firstIndex } from "../text/search.ts";
import { applySplices, difference, type Splice } from "../text/splice.ts";
import { checkNesting } from "./nesting.ts";
import { type ContainerPath, samePath } from "./prefix.ts";
import { frontMatterLines } from "./remark.ts";
import { continuedPath, EMPTY_LIST, isBlank, type Row, rowsOf } from "./rows.ts";
import { parseWindow, rowWithoutParsing, startsWindow } from "./window.ts";

export interface Blocks {
  readonly source: string;
  readonly rows: readonly Row[];
  /** The offset of each row, and then the length of the source. */
  readonly starts: Uint32Array;
  /** How many rows are front matter. */
  readonly frontMatter: number;
}

/** Smaller windows pay remark's set-up too often, and larger ones its quadratic cost. */
const WINDOW_LINES = 48;

function assemble(source: string, rows: readonly Row[], frontMatter: number): Blocks {
  const starts = new Uint32Array(rows.length + 1);
  let offset = bomLength(source);
  rows.forEach(({ text, ending }, line) => {
    starts[line] = offset;
    offset += text.length + ending.length;
  });
  starts[rows.length] = offset;
  return { source, rows, starts, frontMatter };
}

/** As `assemble`, after an edit below the front matter. The rows that it left at either end are not measured again. */
function reassemble(old: Blocks, source: string, rows: readonly Row[]): Blocks {
  const starts = new Uint32Array(rows.length + 1);
  let line = 0;
  while (line < rows.length && rows[line] === old.rows[line]) line++;
  starts.set(old.starts.subarray(0, line + 1));
  const addedLines = rows.length - old.rows.length;
  for (; line < rows.length; line++) {
    const row = rows[line] as Row;
    const was = line - addedLines;
    const length =
      row === old.rows[was] ? startOf(old, was + 1) - startOf(old, was) : row.text.length + row.ending.length;
    starts[line + 1] = (starts[line] as number) + length;
  }
  return { source, rows, starts, frontMatter: old.frontMatter };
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

function frontMatterRows(lines: readonly Line[]): Row[] {
  return lines.map((line, index) => ({
    ...line,
    path: EMPTY_LIST,
    opens: EMPTY_LIST,
    leaf: "front-matter",
    first: index === 0,
    cachedTaskLine: undefined,
  }));
}

/**
 * Parses `lines`, which start inside `path`, one window at a time, and gives `done` followed by their rows. The old
 * rows from `resume` on are the rest of the file. They are parsed again only until the old and the new reading
 * agree, and from there they are reused as they are.
 */
function parseInWindows(
  done: Row[],
  path: ContainerPath,
  lines: readonly Line[],
  old: readonly Row[],
  resume: number,
): Row[] {
  const total = lines.length + old.length - resume;
  let inside = path;
  let at = 0;
  let size = Math.min(WINDOW_LINES, lines.length + 1);
  while (at < total) {
    const oldLine = (index: number): number => resume + at + index - lines.length;
    const following = old.slice(Math.max(resume, oldLine(0)), Math.max(resume, oldLine(size)));
    const rows = parseWindow(inside, [...lines.slice(at, at + size), ...following], done.length);

    const agreed = rows.findIndex((row, index) => {
      const before = oldLine(index) >= resume ? old[oldLine(index)] : undefined;
      const same = before && before.opens.length === row.opens.length && samePath(before.path, row.path);
      return same && startsWindow(rows, index) && startsWindow(old, oldLine(index));
    });
    if (agreed >= 0) return done.concat(rows.slice(0, agreed), old.slice(oldLine(agreed)));
    if (at + size >= total) return done.concat(rows);

    // The last block of a window may go on below it, so the next window starts with that block. If there is no place
    // to cut, the same window is tried again, larger.
    const cut = rows.findLastIndex((_, index) => startsWindow(rows, index));
    if (cut > 0) {
      for (const row of rows.slice(0, cut)) done.push(row);
      inside = continuedPath(rowAt({ rows }, cut));
      at += cut;
    }
    size = cut > 0 ? Math.min(WINDOW_LINES, size * 2) : size * 4;
  }
  return done;
}

export function parseBlocks(source: string): Blocks {
  checkTextSize(source);
  checkNesting(source);
  const lines = splitLines(source.slice(bomLength(source)));
  const frontMatter = frontMatterLines(source);
  const rows = parseInWindows(
    frontMatterRows(lines.slice(0, frontMatter)),
    EMPTY_LIST,
    lines.slice(frontMatter),
    EMPTY_LIST,
    0,
  );
  return assemble(source, rows, frontMatter);
}

/** The blocks of a tree that a pipeline has parsed from `source`, whether or not it knew front matter. */
export function blocksOfTree(tree: Root, source: string): Blocks {
  const lines = splitLines(source.slice(bomLength(source)));
  const frontMatter = frontMatterLines(source);
  const rows = frontMatterRows(lines.slice(0, frontMatter)).concat(rowsOf(tree, lines).slice(frontMatter));
  return assemble(source, rows, frontMatter);
}

/** The blocks of `source`, which differs only in `lines`, if none of those needs a parse. Most edits are like that. */
function withoutParsing(
  blocks: Blocks,
  source: string,
  lines: ReadonlyMap<number, Line>,
): Blocks | undefined {
  const rows = blocks.rows.slice();
  for (const [line, text] of lines) {
    const row = rowWithoutParsing(rowAt(blocks, line), text);
    if (!row) return undefined;
    rows[line] = row;
  }
  return reassemble(blocks, source, rows);
}

/** Reads `source`, which differs from the old text only from `start` to `end` of that. */
function reread(blocks: Blocks, source: string, start: number, end: number): Blocks {
  const { rows, frontMatter } = blocks;
  // A line feed that is put after a carriage return joins the line above.
  const from = lineAt(blocks, source[start - 1] === "\r" ? start - 1 : start);
  const to = Math.min(rows.length, lineAt(blocks, end) + 1);
  const headChanged = from < frontMatter || frontMatterLines(source) !== frontMatter;
  if (headChanged || bomLength(source) !== bomLength(blocks.source)) return parseBlocks(source);

  checkTextSize(source);
  const growth = source.length - blocks.source.length;
  // A slice would keep the whole of this version of the text alive for as long as one of its rows lives.
  const lines = splitLines(
    structuredClone(source.slice(startOf(blocks, from), startOf(blocks, to) + growth)),
  );
  const [only] = to === from + 1 && lines.length === 1 ? lines : [];
  const quick = only && withoutParsing(blocks, source, new Map([[from, only]]));
  if (quick) return quick;

  let first = Math.max(frontMatter, from - 1);
  while (first > frontMatter && !startsWindow(rows, first)) first--;
  const path = first > frontMatter ? continuedPath(rowAt(blocks, first)) : EMPTY_LIST;
  return reassemble(
    blocks,
    source,
    parseInWindows(rows.slice(0, first), path, [...rows.slice(first, from), ...lines], rows, to),
  );
}

/** The same as parsing the spliced text. */
export function spliceBlocks(blocks: Blocks, splices: readonly Splice[]): Blocks {
  const [first, last] = [splices[0], splices.at(-1)];
  return first && last ? reread(blocks, applySplices(blocks.source, splices), first.start, last.end) : blocks;
}

/** As `spliceBlocks`, for splices that only give `lines` a new text. What lies between those is not read again. */
export function spliceLines(
  blocks: Blocks,
  splices: readonly Splice[],
  lines: ReadonlyMap<number, Line>,
): Blocks {
  const source = applySplices(blocks.source, splices);
  checkTextSize(source);
  return withoutParsing(blocks, source, lines) ?? spliceBlocks(blocks, splices);
}

/** The same as parsing `source`. */
export function reparseBlocks(blocks: Blocks, source: string): Blocks {
  const [changed] = difference(blocks.source, source);
  if (!changed) return blocks;
  checkTextSize(source);
  if (changed.text.length > 100_000) checkNesting(source);
  return reread(blocks, source, changed.start, changed.end);
}
