// Where the place below each child of a node is, after a plugin has added, removed and moved the children.
import { type EditedNode, isSurelyOrigin } from "./edited-tree.ts";

export interface Gap {
  /** How many children are above it now. */
  readonly index: number;
  /** Whether a child from below it now stands above one from above it. */
  readonly isCrossed: boolean;
}

/** `now` has what each old child has become, among `count` children. New children count as above a gap. */
export function gapsAmong(now: readonly (EditedNode | undefined)[], count: number): Gap[] {
  let lastAbove = -1;
  const lasts = now.map((child) => {
    if (child && isSurelyOrigin(child)) lastAbove = Math.max(lastAbove, child.index);
    return lastAbove;
  });
  const gaps: Gap[] = [];
  let [firstBelow, firstSure] = [count, count];
  for (const [at, child] of [...now.entries()].reverse()) {
    const last = lasts[at] as number;
    gaps[at] = { index: Math.max(last + 1, firstBelow), isCrossed: last > firstSure };
    if (child && isSurelyOrigin(child)) firstSure = Math.min(firstSure, child.index);
    firstBelow = Math.min(firstBelow, firstSure, child?.stayed ? child.index : count);
  }
  return gaps;
}
