// Merging by lines, and writing conflict markers.
import { diffArrays } from "diff";
import { diff3Merge } from "node-diff3";
import { groupBy, stretches } from "./sequence.ts";
import { type Side, type Versions, winner } from "./sides.ts";

/** Lines that are settled, or the two readings of a conflict. */
export type Region = readonly string[] | Readonly<Record<Side, readonly string[]>>;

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
    const side = winner({ base: base.join("\n"), ours: ours.join("\n"), theirs: theirs.join("\n") });
    // Joined, one empty line looks like none.
    if (side && ![base, ours, theirs].some((each) => each[0] === "")) return [{ ours, theirs }[side]];
    if (equalPairs(base, ours) + equalPairs(base, theirs) > MAX_EQUAL_PAIRS) return [{ ours, theirs }];
    return diff3Merge(ours, base, theirs).map(
      ({ ok, conflict }): Region => (conflict ? { ours: conflict.a, theirs: conflict.b } : ok),
    );
  });
}

/** Makes a conflict of each difference between two texts. */
export function contrast(lines: Readonly<Record<Side, readonly string[]>>): Region[] {
  return stretches([lines.ours, lines.theirs]).flatMap(([ours = [], theirs = []]) => {
    const parts = diffArrays(ours, theirs, { maxEditLength: MAX_EDITS });
    if (!parts) return [{ ours, theirs }];
    const regions: Region[] = [];
    for (const { added, removed, value } of parts) {
      const last = regions.at(-1);
      if (!added && !removed) regions.push(value);
      else {
        const open = last && !isSettled(last) ? last : undefined;
        if (open) regions.pop();
        regions.push({ ours: [], theirs: [], ...open, [added ? "theirs" : "ours"]: value });
      }
    }
    return regions;
  });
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
