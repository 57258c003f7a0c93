// Checks the result of a merge by lines against the planned one, whatever the spacing and the markers of each.
import type { View } from "../tasks/view/view.ts";
import { anyPart, type MergeNode } from "./nodes.ts";
import { type MergePart, partsOf } from "./parts.ts";
import type { PrintedLine } from "./print.ts";
import type { MergedContent, Resolution } from "./resolution.ts";

/** Text does not count as a level, because the two results may divide their prose differently. */
const levelsIn = ({ kind }: MergePart): number => (kind === "text" ? 0 : 1);

function outlineEntry(
  kind: MergePart["kind"],
  depth: number,
  content: Pick<MergedContent, "body" | "lines">,
): string {
  return JSON.stringify([kind, depth, content.body, content.lines.map(({ inner }) => inner.trim())]);
}

/** Whether `view` has the blocks that were printed, in that order and as deep. Prose is compared only if `withText`. */
export function hasPlannedOutline(
  view: View,
  { parents, contents }: Resolution,
  printed: readonly PrintedLine[],
  withText: boolean,
): boolean {
  const counts = (kind: MergePart["kind"]): boolean => kind !== "root" && (withText || kind !== "text");
  const foundDepth = ({ parent }: MergePart): number => (parent ? foundDepth(parent) + levelsIn(parent) : 0);
  const plannedDepth = (node: MergeNode): number => {
    const parent = parents.get(node);
    return parent ? plannedDepth(parent) + levelsIn(anyPart(parent)) : 0;
  };
  const found = partsOf(view).flatMap((part) =>
    counts(part.kind) ? outlineEntry(part.kind, foundDepth(part), part) : [],
  );
  const planned = printed.flatMap(({ start }) => {
    if (!start) return [];
    const { kind } = anyPart(start.node);
    return counts(kind)
      ? outlineEntry(kind, plannedDepth(start.node), contents.get(start.node) as MergedContent)
      : [];
  });
  return found.join() === planned.join();
}
