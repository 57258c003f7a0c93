// Finds what stayed in place when other things moved, so that a reordering is told in the fewest moves.

/** The best rising run that ends with one value, as a list that is linked backwards. */
interface RisingRun {
  /** Where the last value of the run is in the input. */
  readonly index: number;
  readonly score: number;
  readonly previous: RisingRun | undefined;
}

/** The run with the higher score, or on a tie the one that ends later. */
function better(one: RisingRun | undefined, other: RisingRun | undefined): RisingRun | undefined {
  if (!one || !other) return one ?? other;
  return (one.score - other.score || one.index - other.index) > 0 ? one : other;
}

/**
 * The most values that can stay where they are if their ranks are to rise strictly. A rank is an index into
 * another list, and a value with a negative rank never stays.
 *
 * Where several choices keep equally many, the one with the most `preferred` values wins, and then the one with
 * the later values: of two neighbours that changed places, the one that now comes second stays.
 */
export function longestIncreasing<Value>(
  values: readonly Value[],
  rankOf: (value: Value) => number,
  preferred?: (value: Value) => boolean,
): Value[] {
  const ranks = values.map((value) => rankOf(value));
  let [highest, sorted] = [-1, true];
  for (const rank of ranks) {
    if (rank > highest) highest = rank;
    else if (rank >= 0) sorted = false;
  }
  // Usually nothing has moved, and there is nothing to search for.
  if (sorted) return values.filter((_, index) => (ranks[index] as number) >= 0);

  // A Fenwick tree, which gives the best run that ends below any rank in logarithmic time.
  const tree = new Array<RisingRun | undefined>(highest + 2);
  const bestBelow = (rank: number): RisingRun | undefined => {
    let best: RisingRun | undefined;
    for (let at = rank; at > 0; at -= at & -at) best = better(best, tree[at]);
    return best;
  };
  // One more value outweighs any number of preferred ones.
  const scorePerValue = values.length + 1;
  ranks.forEach((rank, index) => {
    if (rank < 0) return;
    const previous = bestBelow(rank);
    const score = (previous?.score ?? 0) + scorePerValue + (preferred?.(values[index] as Value) ? 1 : 0);
    const run = { index, score, previous };
    for (let at = rank + 1; at < tree.length; at += at & -at) tree[at] = better(tree[at], run);
  });

  const rise: Value[] = [];
  for (let run = bestBelow(highest + 1); run; run = run.previous) rise.push(values[run.index] as Value);
  return rise.reverse();
}
