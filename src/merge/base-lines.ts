// Finds what the base had in place of each conflict, for the conflict styles that show it.
import { groupBy } from "../text/group.ts";
import { matchBackwards, NO_MATCH } from "../text/match.ts";
import type { MergedFileStyle } from "./file-style.ts";
import type { BaseLinesFinder, LineRange } from "./lines.ts";
import type { MergeNode } from "./nodes.ts";
import type { MergePart, PartLine } from "./parts.ts";
import type { PrintedLine } from "./print.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, SIDES, type ThreeVersions } from "./sides.ts";

interface PrintedSide {
  readonly resolution: Resolution;
  readonly printed: readonly PrintedLine[];
}

/** The lines of the base that lie between the nearest unchanged lines above and below a range of another text. */
function rangeInBase(sources: readonly number[], { start, end }: LineRange, baseLength: number): LineRange {
  const above = sources.findLast((source, at) => at < start && source !== NO_MATCH);
  const below = sources.find((source, at) => at >= end && source !== NO_MATCH);
  return { start: (above ?? -1) + 1, end: below ?? baseLength };
}

function overlap(ranges: readonly LineRange[]): LineRange {
  return {
    start: Math.max(...ranges.map(({ start }) => start)),
    end: Math.min(...ranges.map(({ end }) => end)),
  };
}

/** For conflicts between the two sides' own texts. */
export function baseLinesOfTexts(lines: ThreeVersions<readonly string[]>): BaseLinesFinder {
  const sources = {
    ours: matchBackwards(lines.base, lines.ours),
    theirs: matchBackwards(lines.base, lines.theirs),
  };
  return (ranges) => {
    const { start, end } = overlap(
      SIDES.map((side) => rangeInBase(sources[side], ranges[side], lines.base.length)),
    );
    return lines.base.slice(start, end);
  };
}

/** Where one node was printed, and which of its own lines are inside a conflict. */
interface NodeInConflict {
  readonly node: MergeNode;
  readonly side: MergeSide;
  readonly range: LineRange;
}

function nodesInRange({ resolution, printed }: PrintedSide, { start, end }: LineRange): NodeInConflict[] {
  // The conflict may begin in the middle of a node.
  let first = start;
  while (first > 0 && first < end && !printed[first]?.start) first--;
  return printed.slice(first, end).flatMap((line, offset) => {
    const content = line.start && resolution.contents.get(line.start.node);
    if (!line.start || !content) return [];
    const at = first + offset;
    const length = content.lines.length + (content.from.head ? 1 : 0);
    const range = { start: Math.max(0, start - at), end: Math.min(length, end - at) };
    return range.start < range.end ? [{ node: line.start.node, side: resolution.favoured, range }] : [];
  });
}

/** What a node's lines are matched by. All first lines of items get one key, so they match however they were edited. */
function lineKeys(head: MergePart["head"], lines: readonly PartLine[]): string[] {
  return [...(head ? ["\0"] : []), ...lines.map(({ inner }) => inner)];
}

/** For conflicts between the two resolutions. The base's lines are those of the nodes that a conflict holds. */
export function baseLinesOfNodes(
  sides: Record<MergeSide, PrintedSide>,
  fileStyle: MergedFileStyle,
): BaseLinesFinder {
  const { tree } = sides.ours.resolution;
  const rangeInBasePart = ({ node, side, range }: NodeInConflict, base: MergePart): LineRange => {
    const keys = lineKeys(base.head, base.lines);
    const lines = sides[side].resolution.contents.get(node)?.lines ?? [];
    return rangeInBase(matchBackwards(keys, lineKeys(base.head, lines)), range, keys.length);
  };

  return (ranges) => {
    const found = SIDES.flatMap((side) => nodesInRange(sides[side], ranges[side]));
    const byNode = groupBy(found, ({ node }) => node);
    // A node that one side moved into this conflict stood elsewhere in the base, so its old lines are not shown.
    const wasMovedHere = (node: MergeNode | undefined, side: MergeSide): boolean => {
      if (!node || byNode.get(node)?.length !== 1) return false;
      const parent = sides[side].resolution.parents.get(node);
      return parent !== tree.parentIn("base", node) || wasMovedHere(parent, side);
    };
    const parts = [...byNode].flatMap(([node, places]) => {
      const { base } = node;
      if (!base || places.some(({ side }) => wasMovedHere(node, side))) return [];
      return [{ base, ...overlap(places.map((place) => rangeInBasePart(place, base))) }];
    });
    return parts
      .sort((a, b) => a.base.index - b.base.index)
      .flatMap(({ base, start, end }, at) => {
        const own = [...(base.head ? [base.head] : []), ...base.lines].slice(start, end);
        return [...(at > 0 ? base.gap : []), ...own].map(({ row }) => fileStyle.withEnding(row));
      });
  };
}
