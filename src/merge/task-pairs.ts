// Which task of a later version is which of an earlier one, for a caller who needs only the tasks.

import type { Entry } from "../tasks/entries.ts";
import type { View } from "../tasks/view.ts";
import { onceForEach } from "../text/once.ts";
import { matchParts } from "./match.ts";
import { type MergePart, partsOf } from "./parts.ts";

export interface TaskPair {
  /** The task in the later version. */
  readonly now: Entry;
  /** If not, `now` may be other work, so no status or note may be passed to it. */
  readonly isSure: boolean;
  /** The other tasks that it may equally be, as when two twins have both moved. A sure pair has none. */
  readonly alternatives: readonly Entry[];
}

/** Gives nothing for a task that the later version has lost. */
export type TaskPairs = (old: Entry) => TaskPair | undefined;

const partsIn = onceForEach(partsOf);

/** As the merge pairs them. */
export function pairsByParts(base: View, side: View): TaskPairs {
  const entryOf = ({ entries }: View, part: MergePart): Entry | undefined =>
    entries.byId.get(part.id ?? part.handle ?? "");
  const { origins, doubtful } = matchParts(partsIn(base), partsIn(side));
  const pairs = new Map(
    [...origins].map(([part, old]) => {
      const now = entryOf(side, part);
      return [entryOf(base, old), now && { now, isSure: !doubtful.has(part), alternatives: [] }];
    }),
  );
  return (old) => pairs.get(old);
}

/**
 * The same, much sooner, if every task still goes by its id or handle. That is so after ticks, adds and moves.
 * The handles of twins come from their order, which is weaker evidence than the merge has.
 */
export function pairsByIds({ entries: base }: View, { entries: side }: View): TaskPairs | undefined {
  if (base.twinLines.size + side.twinLines.size + base.shared.size + side.shared.size > 0) return undefined;
  if (!base.all.every(({ id }) => side.byId.has(id))) return undefined;
  return ({ id }) => ({ now: side.byId.get(id) as Entry, isSure: true, alternatives: [] });
}

export function pairTasks(before: View, after: View): TaskPairs {
  return pairsByIds(before, after) ?? pairsByParts(before, after);
}
