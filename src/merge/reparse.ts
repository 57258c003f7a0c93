// Parses a text that is much like one already parsed. The versions of a merge differ in a few places that can
// lie far apart, and what is between those need not be read again.
import { type Blocks, reparseBlocks, rowAt, spliceLines, startOf } from "../markdown/blocks.ts";
import { rowWithoutParsing } from "../markdown/window.ts";
import { View } from "../tasks/view.ts";
import { bomLength, joinLines, type Line, splitLines } from "../text/lines.ts";
import { type ChangedRange, changedRanges } from "../text/match.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import type { MergeOptions } from "./types.ts";

/** Each step costs a pass over all rows, so the old text is turned into the new one in a bounded number of them. */
const MAX_STEPS = 16;

const textsOf = (lines: readonly Line[]): string[] => lines.map(({ text }) => text);

/** The same as parsing `text`. */
export function parseNear(near: Blocks, text: string): Blocks {
  const lines = splitLines(text.slice(bomLength(text)));
  const spliceOf = (blocks: Blocks, { oldStart, oldEnd, newStart, newEnd }: ChangedRange): Splice => ({
    start: startOf(blocks, oldStart),
    end: startOf(blocks, oldEnd),
    text: joinLines(lines.slice(newStart, newEnd)),
  });

  // Most differences are ticks and fields, which need no parse. They are all made in the first step.
  const rewritten = new Map<number, Line>();
  const [rewrites, others]: [Splice[], ChangedRange[]] = [[], []];
  for (const range of changedRanges(textsOf(near.rows), textsOf(lines))) {
    const { oldStart, oldEnd, newStart, newEnd } = range;
    const own = lines.slice(newStart, newEnd);
    const isInert = (line: Line, at: number): boolean => {
      const row = rowAt(near, oldStart + at);
      return row.ending === line.ending && rowWithoutParsing(row, line) !== undefined;
    };
    if (own.length === oldEnd - oldStart && own.every(isInert)) {
      for (const [at, line] of own.entries()) rewritten.set(oldStart + at, line);
      rewrites.push(spliceOf(near, range));
    } else others.push(range);
  }
  let blocks = rewrites.length > 0 ? spliceLines(near, rewrites, rewritten) : near;

  // From the end of the file, so that the lines of the ranges above stay where they are.
  const size = Math.ceil(others.length / MAX_STEPS);
  for (let end = others.length; end > 0; end -= size) {
    const splices = others.slice(Math.max(0, end - size), end).map((range) => spliceOf(blocks, range));
    blocks = reparseBlocks(blocks, applySplices(blocks.source, splices));
  }
  // Only line endings and a byte order mark can still differ.
  return reparseBlocks(blocks, text);
}

/** What a dialect hides, such as an archived card, is still a task to the merge: the other side may have changed it. */
export function viewForMerge(blocks: Blocks, { dialect, inVault }: MergeOptions): View {
  return new View(blocks, { dialect, inVault, showsHidden: true });
}
