// Merging and comparing plain lines. Both give regions: stretches that are settled, and conflicts between them.
import { diff3Merge } from "node-diff3";
import { groupBy } from "../text/group.ts";
import { changedRanges, splitAtAnchors } from "../text/match.ts";
import { type MergeSide, mapVersions, type ThreeVersions, winningSide } from "./sides.ts";

type LinesBySide = Readonly<Record<MergeSide, readonly string[]>>;

/** The two halves of a conflict, and what the base had there. */
type DisputedLines = Readonly<ThreeVersions<readonly string[]>>;

export type MergeRegion = readonly string[] | DisputedLines;

/** The lines from `start` up to `end`. */
export interface LineRange {
  readonly start: number;
  readonly end: number;
}

/** Gives the base's lines for a conflict, from where that conflict lies in each side's lines. */
export type BaseLinesFinder = (ranges: Record<MergeSide, LineRange>) => readonly string[];

/** A stretch with more pairs of equal lines than this is one conflict, because comparing it would take minutes. */
const MAX_EQUAL_PAIRS = 4_000_000;

export function isSettled(region: MergeRegion): region is readonly string[] {
  return Array.isArray(region);
}

function countEqualPairs(base: readonly string[], other: readonly string[]): number {
  const groups = groupBy(base, (line) => line);
  return other.reduce((sum, line) => sum + (groups.get(line)?.length ?? 0), 0);
}

export function mergeLines(lines: ThreeVersions<readonly string[]>): MergeRegion[] {
  return splitAtAnchors([lines.base, lines.ours, lines.theirs]).flatMap(
    ([base = [], ours = [], theirs = []]) => {
      const stretch = { base, ours, theirs };
      const side = winningSide(mapVersions(stretch, (each) => JSON.stringify(each)));
      if (side) return [stretch[side]];
      if (countEqualPairs(base, ours) + countEqualPairs(base, theirs) > MAX_EQUAL_PAIRS) return [stretch];
      return diff3Merge(ours, base, theirs).map(
        ({ ok, conflict }): MergeRegion =>
          conflict ? { base: conflict.o, ours: conflict.a, theirs: conflict.b } : ok,
      );
    },
  );
}

/** Takes the lines that both halves start or end with out of a conflict, as git does unless the style is diff3. */
export function trimConflict(region: MergeRegion): MergeRegion[] {
  if (isSettled(region)) return [region];
  const { base, ours, theirs } = region;
  const shorter = Math.min(ours.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shorter && ours[head] === theirs[head]) head++;
  while (head + tail < shorter && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const middle = (lines: readonly string[]): string[] => lines.slice(head, lines.length - tail);
  return [
    ours.slice(0, head),
    { base, ours: middle(ours), theirs: middle(theirs) },
    ours.slice(ours.length - tail),
  ];
}

/** Makes a conflict of each difference between two texts. With `keys`, lines are matched by those instead. */
export function conflictsBetween(
  lines: LinesBySide,
  findBase: BaseLinesFinder | undefined,
  keys: LinesBySide = lines,
): MergeRegion[] {
  const regions: MergeRegion[] = [];
  let done = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of changedRanges(keys.ours, keys.theirs)) {
    const [ours, theirs] = [lines.ours.slice(oldStart, oldEnd), lines.theirs.slice(newStart, newEnd)];
    if (ours.join("") === theirs.join("")) continue;
    const ranges = { ours: { start: oldStart, end: oldEnd }, theirs: { start: newStart, end: newEnd } };
    regions.push(lines.ours.slice(done, oldStart), { base: findBase?.(ranges) ?? [], ours, theirs });
    done = oldEnd;
  }
  return [...regions, lines.ours.slice(done)];
}
