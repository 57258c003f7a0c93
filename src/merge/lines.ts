// Merging by lines, and writing conflict markers.
import { diffArrays } from "diff";
import { diff3Merge } from "node-diff3";
import { groupBy } from "../text/group.ts";
import { stretches } from "./sequence.ts";
import { mapVersions, SIDES, type Side, type Versions, winner } from "./sides.ts";

type Pair = Readonly<Record<Side, readonly string[]>>;

/** Lines that are settled, or the two readings of a conflict. */
export type Region = readonly string[] | Pair;

export interface Markers {
  readonly size: number;
  readonly labels: Readonly<Record<Side, string>>;
  readonly ending: string;
}

/** A conflict as written: the line of its opening marker, and how many lines of each reading lie before its end. */
export interface Hunk extends Readonly<Record<Side, number>> {
  readonly line: number;
}

/** Past these, a stretch is one conflict: comparing it would take minutes. */
const MAX_EDITS = 1000;
const MAX_EQUAL_PAIRS = 4_000_000;

export function isSettled(region: Region): region is readonly string[] {
  return Array.isArray(region);
}

function equalPairs(base: readonly string[], other: readonly string[]): number {
  const groups = groupBy(base, (line) => line);
  return other.reduce((sum, line) => sum + (groups.get(line)?.length ?? 0), 0);
}

export function mergeLines(lines: Versions<readonly string[]>): Region[] {
  return stretches([lines.base, lines.ours, lines.theirs]).flatMap(([base = [], ours = [], theirs = []]) => {
    const side = winner(mapVersions({ base, ours, theirs }, (each) => JSON.stringify(each)));
    if (side) return [{ ours, theirs }[side]];
    if (equalPairs(base, ours) + equalPairs(base, theirs) > MAX_EQUAL_PAIRS) return [{ ours, theirs }];
    return diff3Merge(ours, base, theirs).map(
      ({ ok, conflict }): Region => (conflict ? { ours: conflict.a, theirs: conflict.b } : ok),
    );
  });
}

/** Makes a conflict of each difference between two texts. With `keys`, lines are the same only if those are. */
export function contrast(lines: Pair, keys: Pair = lines): Region[] {
  const regions: Region[] = [];
  const done = { ours: 0, theirs: 0 };
  const reached = { ours: 0, theirs: 0 };
  const take = (side: Side): string[] => lines[side].slice(done[side], reached[side]);
  const agree = (length: number): void => {
    const [ours, theirs] = [take("ours"), take("theirs")];
    regions.push(ours.join("") === theirs.join("") ? ours : { ours, theirs });
    regions.push(lines.ours.slice(reached.ours, reached.ours + length));
    for (const side of SIDES) done[side] = reached[side] += length;
  };
  for (const [ours = [], theirs = []] of stretches([keys.ours, keys.theirs])) {
    const parts = diffArrays(ours, theirs, { maxEditLength: MAX_EDITS }) ?? [
      { removed: true, added: false, count: ours.length },
      { removed: false, added: true, count: theirs.length },
    ];
    for (const { added, removed, count } of parts) {
      if (added || removed) reached[added ? "theirs" : "ours"] += count;
      else if (count > 0) agree(count);
    }
  }
  agree(0);
  return regions;
}

/** Each line of `regions` carries its own ending. */
export function mark(regions: readonly Region[], markers: Markers): { lines: string[]; hunks: Hunk[] } {
  const { size, labels, ending } = markers;
  const lines: string[] = [];
  const hunks: Hunk[] = [];
  const seen = { ours: 0, theirs: 0 };
  const write = (written: readonly string[]): void => {
    for (const line of written) lines.push(line);
  };
  for (const region of regions) {
    const { ours, theirs } = isSettled(region) ? { ours: region, theirs: region } : region;
    seen.ours += ours.length;
    seen.theirs += theirs.length;
    if (isSettled(region)) write(region);
    else {
      hunks.push({ line: lines.length + 1, ...seen });
      write([`${"<".repeat(size)} ${labels.ours}${ending}`, ...ours, "=".repeat(size) + ending]);
      write([...theirs, `${">".repeat(size)} ${labels.theirs}${ending}`]);
    }
  }
  return { lines, hunks };
}
