// What two orderings have in common.
import { groupBy } from "../text/group.ts";

interface Chain<Value> {
  readonly value: Value;
  readonly weight: number;
  readonly previous: Chain<Value> | undefined;
}

/**
 * The most values that can stay where they are if their ranks, which are distinct indexes, are to rise. Among
 * equally many, it is those with the most that are `preferred`.
 */
export function longestRise<Value>(
  values: readonly Value[],
  rankOf: (value: Value) => number,
  preferred?: (value: Value) => boolean,
): Value[] {
  const size = values.reduce((most, value) => Math.max(most, rankOf(value) + 1), 0);
  // A Fenwick tree of the heaviest chain that ends below each rank.
  const tree = new Map<number, Chain<Value>>();
  const heaviest = (rank: number): Chain<Value> | undefined => {
    let best: Chain<Value> | undefined;
    for (let at = rank; at > 0; at -= at & -at) {
      if ((tree.get(at)?.weight ?? 0) > (best?.weight ?? 0)) best = tree.get(at);
    }
    return best;
  };
  for (const value of values) {
    const previous = heaviest(rankOf(value));
    const weight = (previous?.weight ?? 0) + values.length + 1 + Number(preferred?.(value) ?? false);
    const chain = { value, weight, previous };
    for (let at = rankOf(value) + 1; at <= size; at += at & -at) {
      if (weight > (tree.get(at)?.weight ?? 0)) tree.set(at, chain);
    }
  }
  const rise: Value[] = [];
  for (let chain = heaviest(size); chain; chain = chain.previous) rise.push(chain.value);
  return rise.reverse();
}

/**
 * Cuts lists of lines at those that each has once, in the same order. Each stretch has one slice of every list.
 * Comparing is quadratic, and this leaves only short stretches to compare.
 */
export function stretches(lists: readonly (readonly string[])[]): string[][][] {
  const places = lists.map((list) => groupBy(list.keys(), (index) => list[index]));
  let anchors = (lists[0] ?? []).filter((line) => places.every((place) => place.get(line)?.length === 1));
  const indexIn = (list: number, line: string): number => places[list]?.get(line)?.[0] ?? 0;
  for (const list of lists.keys()) anchors = longestRise(anchors, (line) => indexIn(list, line));

  const cuts = [
    lists.map(() => 0),
    ...anchors.flatMap((line) => [0, 1].map((past) => lists.map((_, list) => indexIn(list, line) + past))),
  ];
  return cuts.map((cut, at) => lists.map((lines, list) => lines.slice(cut[list], cuts[at + 1]?.[list])));
}
