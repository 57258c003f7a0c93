// Which lines stayed in place when others moved, so that a reordering takes the fewest splices.

const NONE = -1;

/**
 * `matches` says where each line is in another text, with -1 for nowhere. This puts -1 for the lines that
 * moved too: what stays is the longest run that kept its order.
 */
export function unmoved(matches: readonly number[]): number[] {
  const ends: number[] = [];
  const endsBelow = (length: number, to: number): boolean => (matches[ends[length] ?? NONE] ?? NONE) < to;
  const previous = matches.map((to, from) => {
    if (to === NONE) return NONE;
    // Nearly every line extends the longest run, and needs no search.
    let [low, high] = [ends.length > 0 && endsBelow(ends.length - 1, to) ? ends.length : 0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (endsBelow(middle, to)) low = middle + 1;
      else high = middle;
    }
    ends[low] = from;
    return ends[low - 1] ?? NONE;
  });
  const kept = matches.map(() => NONE);
  for (let at = ends.at(-1) ?? NONE; at !== NONE; at = previous[at] ?? NONE) kept[at] = matches[at] ?? NONE;
  return kept;
}

/** The indexes of what `unmoved` keeps. */
export function unmovedIndexes(matches: readonly number[]): number[] {
  return unmoved(matches).flatMap((to, from) => (to === NONE ? [] : from));
}
