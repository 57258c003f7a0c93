// Which task of a later version is which of an earlier one, for a caller who needs only the tasks.

import type { Entry } from "../tasks/entries.ts";
import type { View } from "../tasks/view.ts";
import { onceForEach } from "../text/once.ts";
import { matchParts } from "./match.ts";
import { type MergePart, partsOf } from "./parts.ts";

/** Gives the later version's task for one of the earlier. */
export type TaskPairs = (old: Entry) => Entry | undefined;

const partsIn = onceForEach(partsOf);

/** As the merge pairs them. */
export function pairsByParts(base: View, side: View): TaskPairs {
  const entryOf = ({ entries }: View, part: MergePart): Entry | undefined =>
    entries.byId.get(part.id ?? part.handle ?? "");
  const { origins } = matchParts(partsIn(base), partsIn(side));
  const pairs = new Map([...origins].map(([now, old]) => [entryOf(base, old), entryOf(side, now)]));
  return (old) => pairs.get(old);
}

/**
 * The same, much sooner, if every task still goes by its id or handle. That is so after ticks, adds and moves.
 * The handles of twins come from their order, which is weaker evidence than the merge has.
 */
export function pairsByIds({ entries: base }: View, { entries: side }: View): TaskPairs | undefined {
  if (base.twinLines.size + side.twinLines.size + base.shared.size + side.shared.size > 0) return undefined;
  if (base === side) return (old) => old;
  return base.all.every(({ id }) => side.byId.has(id)) ? ({ id }) => side.byId.get(id) : undefined;
}
