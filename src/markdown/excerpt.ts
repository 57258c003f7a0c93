// A text with runs of lines left out, so that an edit costs only as much as the lines that are left. It follows its
// gaps through every edit, and can be made whole again.
import { joinLines } from "../text/lines.ts";
import { firstIndex } from "../text/search.ts";
import type { Splice } from "../text/splice.ts";
import { type Blocks, lineAt, parseBlocks, rowAt, spliceBlocks, startOf } from "./blocks.ts";
import { type CheckedEdit, readsAs } from "./checked-edit.ts";
import type { LineSpan } from "./line-span.ts";
import { type Row, sameContainers } from "./rows.ts";

/** Stops work in an excerpt that may not give what it would give in the whole text. */
export class OutsideExcerpt extends Error {}

interface TextSize {
  lines: number;
  length: number;
}

/** The blocks of `rows`, if they read the same now that they stand together as `read`. */
function checked(read: Blocks, rows: readonly Row[]): Blocks {
  const isSame = (row: Row, line: number): boolean => {
    const planned = rows[line] as Row;
    return row === planned || (readsAs(row, planned) && sameContainers(row, planned));
  };
  if (read.rows.length !== rows.length || !read.rows.every(isSame)) throw new OutsideExcerpt();
  // The given rows have their task lines cached.
  return { ...read, rows };
}

export class Excerpt {
  /** The excerpt as it was cut. */
  readonly blocks: Blocks;
  /** For each of its lines, that line in the text that it was cut from. */
  readonly outerLines: readonly number[];
  readonly #outer: Blocks;
  /** For each of its lines, where that line is now, or -1. */
  readonly #lines: number[];
  /** How much of the whole file is missing directly above a line. An excerpt of an excerpt has the gaps of both. */
  readonly #gaps = new Map<number, TextSize>();

  /** `leftOut` is in file order, and does not hold the last line. `around` is the excerpt that `outer` is, if any. */
  constructor(outer: Blocks, leftOut: readonly LineSpan[], around: Excerpt | undefined) {
    const kept: number[] = [];
    let line = 0;
    for (const { first, last } of leftOut) {
      while (line < first) kept.push(line++);
      line = last + 1;
      this.#addGap(kept.length, {
        lines: line - first,
        length: startOf(outer, line) - startOf(outer, first),
      });
    }
    while (line < outer.rows.length) kept.push(line++);
    for (const [below, size] of around ? around.#currentGaps() : [])
      this.#addGap(
        firstIndex(kept, (each) => each >= below),
        size,
      );
    this.#outer = outer;
    this.outerLines = kept;
    this.#lines = kept.map((_, at) => at);
    const rows = kept.map((each) => rowAt(outer, each));
    this.blocks = checked(parseBlocks(outer.source.slice(0, startOf(outer, 0)) + joinLines(rows)), rows);
  }

  #addGap(below: number, { lines, length }: TextSize): void {
    const known = this.#gaps.get(below) ?? { lines: 0, length: 0 };
    this.#gaps.set(below, { lines: known.lines + lines, length: known.length + length });
  }

  #currentGaps(): [below: number, size: TextSize][] {
    return [...this.#gaps].map(([below, size]) => [this.#lines[below] as number, size]);
  }

  /** How much of the file is missing above a line of the excerpt as it is now. */
  missingAbove(line: number): TextSize {
    const missing = { lines: 0, length: 0 };
    for (const [below, { lines, length }] of this.#currentGaps()) {
      if (below > line) continue;
      missing.lines += lines;
      missing.length += length;
    }
    return missing;
  }

  /** Takes in an edit of `blocks`, the excerpt as it is now. One that reaches a gap might have gone on inside it. */
  follow(blocks: Blocks, { splices, follow }: CheckedEdit): void {
    if (!follow) return;
    for (const [below] of this.#currentGaps()) {
      const start = startOf(blocks, below);
      const prefixEnd = start + (rowAt(blocks, below).opens.at(-1)?.start ?? 0);
      const splice = splices[firstIndex(splices, ({ end }) => end >= start)];
      if (follow(below) < 0 || (splice && splice.start <= prefixEnd)) throw new OutsideExcerpt();
    }
    for (const [at, line] of this.#lines.entries()) this.#lines[at] = follow(line);
  }

  /**
   * The edit of the outer text that `splices` amount to, which have made `blocks` of the excerpt. `outerLine` says
   * where a line of `blocks` is after it.
   */
  putBack(blocks: Blocks, splices: readonly Splice[]): CheckedEdit & { outerLine(line: number): number } {
    const outer = this.#outer;
    const gapsAbove = new Map<number | undefined, LineSpan>();
    for (const [at, line] of this.outerLines.entries()) {
      const first = (this.outerLines[at - 1] ?? -1) + 1;
      if (first < line) gapsAbove.set(this.#lines[at], { first, last: line - 1 });
    }
    const rows: Row[] = [];
    const newLines = new Int32Array(outer.rows.length).fill(-1);
    const placed = blocks.rows.map((row, line) => {
      const { first, last } = gapsAbove.get(line) ?? { first: 0, last: -1 };
      for (let old = first; old <= last; old++) newLines[old] = rows.push(rowAt(outer, old)) - 1;
      return rows.push(row) - 1;
    });
    const outerLine = (line: number): number => placed[line] ?? -1;
    for (const [at, line] of this.outerLines.entries()) newLines[line] = outerLine(this.#lines[at] as number);
    const moved = splices.map((splice) => this.#inOuter(splice));
    return {
      blocks: checked(spliceBlocks(outer, moved), rows),
      splices: moved,
      follow: (line) => newLines[line] ?? -1,
      outerLine,
    };
  }

  /** No splice reaches a gap, so both its ends move by as much. */
  #inOuter({ start, end, text }: Splice): Splice {
    const line = lineAt(this.blocks, start);
    const shift = startOf(this.#outer, this.outerLines[line] as number) - startOf(this.blocks, line);
    return { start: start + shift, end: end + shift, text };
  }
}
