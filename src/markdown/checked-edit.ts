// One checked change to a run of lines. Whoever plans it says what each new line should turn out to be; the
// result is parsed, and counts only if those lines and all the others read as planned.
import { joinLines, type Line, lineEnding } from "../text/lines.ts";
import { type Splice, tighten } from "../text/splice.ts";
import { type Blocks, spliceBlocks, startOf } from "./blocks.ts";
import { type ContainerPath, prefixOf, QUOTE, quotedPart } from "./prefix.ts";
import { EMPTY_LIST, type Opener, type Row } from "./rows.ts";

/** A line to write, and how it must read. With no `ending` it takes its neighbour's. */
export interface PlannedLine extends Pick<Row, "text" | "path" | "leaf" | "first"> {
  readonly opens: readonly Pick<Opener, "type">[];
  readonly ending?: string;
  /** The line of the old text that this one is. */
  readonly origin?: number;
}

/** Puts `lines` in place of the rows from `from` up to, but not including, `to`. */
export interface LinePlan {
  readonly from: number;
  readonly to: number;
  readonly lines: readonly PlannedLine[];
}

export interface CheckedEdit {
  readonly blocks: Blocks;
  readonly splices: readonly Splice[];
  /** Where a line of the old text is now, or -1. Absent when no line moved. */
  readonly follow?: (line: number) => number;
}

export function blankLine(path: ContainerPath): PlannedLine {
  return {
    text: prefixOf(path).trimEnd(),
    path: quotedPart(path),
    opens: EMPTY_LIST,
    leaf: undefined,
    first: false,
  };
}

/** The rows from `from` up to `to`, to be written as they are. */
export function keptLines({ rows }: Blocks, from: number, to: number): PlannedLine[] {
  return rows.slice(from, to).map((row, index) => ({ ...row, origin: from + index }));
}

function countOpened({ opens }: PlannedLine, type: Opener["type"]): number {
  return opens.filter((opener) => opener.type === type).length;
}

/**
 * Whether a parsed row is the same kind of block, in the same containers, as was planned. It may open more quotes
 * than planned, because the line that opened them may have been removed. It may not open fewer: two quotes would
 * have become one.
 */
export function readsAs(row: Row | undefined, planned: PlannedLine): boolean {
  if (row === planned) return true;
  if (!row) return planned.text === "";
  return (
    row.leaf === planned.leaf &&
    row.first === planned.first &&
    row.path.length === planned.path.length &&
    row.path.every((width, level) => (width === QUOTE) === (planned.path[level] === QUOTE)) &&
    countOpened(row, "item") === countOpened(planned, "item") &&
    countOpened(row, "quote") >= countOpened(planned, "quote")
  );
}

/** Whether a line that was not touched means what it did. A mark that is text now, or the reverse, does if remark sees no change. */
function readsAsBefore(before: Blocks, old: number, after: Blocks, now: number): boolean {
  return (
    readsAs(after.rows[now], before.rows[old] as Row) ||
    readsAs(after.plainRows[now], before.plainRows[old] as Row)
  );
}

function spliceOf(blocks: Blocks, { from, to, lines }: LinePlan): Splice {
  const { rows, source } = blocks;
  const usual = rows[from - 1]?.ending || rows[from - 2]?.ending || lineEnding(source);
  const written = lines.map(({ text, ending }): Line => ({ text, ending: ending || usual }));
  const splice = { start: startOf(blocks, from), end: startOf(blocks, to), text: joinLines(written) };
  if (to < rows.length || rows.at(-1)?.ending !== "") return splice;

  // A file with no final line ending still has none.
  const last = written.at(-1);
  if (!last) return { ...splice, start: splice.start - (rows[from - 1]?.ending.length ?? 0) };
  return { ...splice, text: (from === rows.length ? usual : "") + splice.text.slice(0, -last.ending.length) };
}

/**
 * Applies plans for separate runs of lines, given in file order. Gives undefined if any line of the result, new or
 * old, would read differently than planned.
 */
export function applyIfSafe(blocks: Blocks, plans: readonly LinePlan[]): CheckedEdit | undefined {
  const { rows } = blocks;
  const wide = plans.map((plan) => spliceOf(blocks, plan));
  if (wide.some(({ start }, index) => start < (wide[index - 1]?.end ?? 0))) return undefined;
  const splices = tighten(blocks.source, wide);
  const result = spliceBlocks(blocks, splices);

  const newLines = new Int32Array(rows.length).fill(-1);
  const moved = new Map<number | undefined, number>();
  let [old, now] = [0, 0];
  for (const { from, to, lines } of [...plans, { from: rows.length, to: rows.length, lines: EMPTY_LIST }]) {
    for (; old < from; old++, now++) {
      if (!readsAsBefore(blocks, old, result, now)) return undefined;
      newLines[old] = now;
    }
    for (const planned of lines) {
      if (!readsAs(result.rows[now], planned)) return undefined;
      // A moved item can be written twice, if the item that it goes before holds it. Its copy comes first.
      if (!moved.has(planned.origin)) moved.set(planned.origin, now);
      now++;
    }
    old = to;
  }
  if (result.rows.length > now) return undefined;
  for (const [origin, line] of moved) if (origin !== undefined) newLines[origin] = line;
  return { blocks: result, splices, follow: (line) => newLines[line] ?? -1 };
}

/** Applies the first of some alternative plans that `applyIfSafe` accepts, if there is one. */
export function applyFirstSafe(blocks: Blocks, plans: Iterable<LinePlan>): CheckedEdit | undefined {
  for (const plan of plans) {
    const step = applyIfSafe(blocks, [plan]);
    if (step) return step;
  }
  return undefined;
}

/** The first line that `after` reads as something else than `before` does, or -1. */
export function firstMisread(before: Blocks, after: Blocks): number {
  return before.rows.findIndex((_, line) => !readsAsBefore(before, line, after, line));
}
