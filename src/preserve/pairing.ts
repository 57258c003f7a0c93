// Finds the parsed node that each node of the changed tree came from. Plugins clone nodes and drop positions, so
// a position is only the first clue. The same meaning is the second, and shared words are the third.
import type { Nodes } from "mdast";
import { groupBy } from "../text/group.ts";
import { matchBackwards } from "../text/match.ts";
import type { NormalNode } from "./normalize.ts";
import { allSourceNodes, type SourceNode } from "./source-tree.ts";

/** Gives the origin of each of `nodes`, where there is one. It looks among `candidates` first. */
export type OriginFinder = (
  nodes: readonly NormalNode[],
  candidates: readonly SourceNode[],
) => (SourceNode | undefined)[];

/** How many places apart, among the siblings that are still unpaired, two nodes are compared by their words. */
const MAX_DISTANCE = 30;

const positionKey = ({ type, position }: Nodes): string | undefined =>
  position && `${type} ${position.start?.offset} ${position.end?.offset}`;

export function createOriginFinder(root: SourceNode, trustsPositions: boolean): OriginFinder {
  // Reversed, so that the first of several nodes with one key is the one that the map keeps.
  const origins = allSourceNodes(root).reverse();
  const byPosition = new Map(
    trustsPositions ? origins.map((origin) => [positionKey(origin.node), origin]) : [],
  );
  const byMeaning = new Map(origins.map((origin) => [origin.meaning, origin]));
  byPosition.delete(undefined);

  return (nodes, candidates) => {
    const found = nodes.map(({ node }) => byPosition.get(positionKey(node)));
    for (const pair of [equalInOrder, equalInAnyOrder, mostAlike]) {
      const unpaired = [...nodes.keys()].filter((index) => !found[index]);
      if (unpaired.length === 0) break;
      const taken = new Set(found);
      const free = candidates.filter((origin) => !taken.has(origin));
      const wanted = unpaired.map((index) => nodes[index] as NormalNode);
      for (const [at, origin] of pair(wanted, free).entries()) found[unpaired[at] as number] = origin;
    }
    // What is left may have been moved or copied from anywhere in the file.
    return nodes.map((node, index) => found[index] ?? byMeaning.get(node.meaning));
  };
}

function equalInOrder(nodes: NormalNode[], free: SourceNode[]): (SourceNode | undefined)[] {
  const meanings = (list: NormalNode[]): number[] => list.map((node) => node.meaning);
  return matchBackwards(meanings(free), meanings(nodes)).map((index) => free[index]);
}

function equalInAnyOrder(nodes: NormalNode[], free: SourceNode[]): (SourceNode | undefined)[] {
  const byMeaning = groupBy(free.toReversed(), (origin) => origin.meaning);
  return nodes.map((node) => byMeaning.get(node.meaning)?.pop());
}

/** Pairs nodes of one type. Those with the same first child go first, and then those that share the most words. */
function mostAlike(nodes: NormalNode[], free: SourceNode[]): (SourceNode | undefined)[] {
  const freeWords = free.map((origin) => wordsOf(origin));
  const pairs = nodes.flatMap((normal, index) => {
    const words = [...wordsOf(normal)];
    const first = Math.max(0, index - MAX_DISTANCE);
    return free.slice(first, index + MAX_DISTANCE).flatMap((origin, step) => {
      const others = freeWords[first + step] as Set<string>;
      if (origin.node.type !== normal.node.type) return [];
      const shared = words.filter((word) => others.has(word)).length / (words.length + others.size + 1);
      const score =
        shared + Number(!!normal.children[0] && normal.children[0].meaning === origin.children[0]?.meaning);
      return { index, origin, score, distance: Math.abs(first + step - index) };
    });
  });
  const found = nodes.map((): SourceNode | undefined => undefined);
  const taken = new Set<SourceNode>();
  for (const { index, origin } of pairs.sort((a, b) => b.score - a.score || a.distance - b.distance)) {
    if (found[index] || taken.has(origin)) continue;
    found[index] = origin;
    taken.add(origin);
  }
  return found;
}

function wordsOf(normal: NormalNode, words = new Set<string>()): Set<string> {
  for (const word of normal.ownMeaning.split(/[\0\s]+/).slice(1)) words.add(word);
  for (const child of normal.children) wordsOf(child, words);
  return words;
}
