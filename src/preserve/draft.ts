// The changed tree, each node paired with the parsed node it came from. Plugins clone nodes and drop positions,
// so a position is only the first clue; the same meaning is the second, and shared words the third.

import type { Nodes } from "mdast";
import { matchBackwards, NO_MATCH, unmoved } from "../text/match.ts";
import { everyOrigin, type Origin } from "./origin.ts";
import type { Shape } from "./shape.ts";

/** How much of a node's source is given up. It rises while the output does not parse to the tree. */
export const Level = {
  /** All that can be is kept. */
  keep: 0,
  /** Its indentation, the blank lines around it and the text next to a change in it are written anew. */
  edges: 1,
  /** Its own syntax and text are written anew. Its other children are kept. */
  shell: 2,
  /** Nothing is kept. */
  whole: 3,
} as const;

export interface Draft extends Shape {
  children: readonly Draft[];
  readonly parent: Draft | undefined;
  readonly index: number;
  readonly origin: Origin | undefined;
  /** It has the same parent as before, and did not move among its siblings. */
  readonly stayed: boolean;
  /** It, or something below it, has an origin. */
  rooted: boolean;
  level: number;
  /** It, or something below it, is above `Level.keep`. */
  widened: boolean;
}

/** The origin, if its source can stand for the node as it is. */
export function intact({ origin, id, widened }: Draft): Origin | undefined {
  return origin?.id === id && !widened ? origin : undefined;
}

/** Whether the two were next to each other, in this order, in the source. */
export function wereAdjacent(left: Draft | undefined, right: Draft | undefined): boolean {
  const origin = left?.origin;
  return !!origin && !!right?.origin && origin.parent?.children[origin.index + 1] === right.origin;
}

/** Whether a node is where it was, between the same siblings. */
export function isSettled(node: Draft): boolean {
  const { parent, index, origin, stayed } = node;
  const [above, below] = [parent?.children[index - 1], parent?.children[index + 1]];
  if (!stayed || !origin) return false;
  const wasLast = !origin.parent?.children[origin.index + 1];
  return (
    (above ? wereAdjacent(above, node) : origin.index === 0) && (below ? wereAdjacent(node, below) : wasLast)
  );
}

/** The node and its ancestors. */
export function lineage(node: Draft): Draft[] {
  const line: Draft[] = [];
  for (let at: Draft | undefined = node; at; at = at.parent) line.push(at);
  return line;
}

const place = ({ type, position }: Nodes): string | undefined =>
  position && `${type} ${position.start?.offset} ${position.end?.offset}`;

export function createDraft(tree: Shape, root: Origin): Draft {
  const origins = everyOrigin(root).reverse();
  const byPlace = new Map(origins.map((origin) => [place(origin.node), origin]));
  const byMeaning = new Map(origins.map((origin) => [origin.id, origin]));
  byPlace.delete(undefined);

  const pair = (shapes: readonly Shape[], old: readonly Origin[]): (Origin | undefined)[] => {
    const found = shapes.map((shape) => byPlace.get(place(shape.node)));
    for (const clue of [inOrder, reordered, alike]) {
      const open = [...shapes.keys()].filter((index) => !found[index]);
      if (open.length === 0) break;
      const taken = new Set(found);
      const free = old.filter((origin) => !taken.has(origin));
      const wanted = open.map((index) => shapes[index] as Shape);
      for (const [at, origin] of clue(wanted, free).entries()) found[open[at] as number] = origin;
    }
    return shapes.map((shape, index) => found[index] ?? byMeaning.get(shape.id));
  };

  const adopt = (parent: Draft, shape: Shape): Draft => {
    if (shape.children.length === 0) return parent;
    const old = parent.origin?.children ?? [];
    const found = parent.origin?.id === shape.id ? old : pair(shape.children, old);
    const stayed = unmoved(found.map((one) => (one && old[one.index] === one ? one.index : NO_MATCH)));
    parent.children = shape.children.map((child, index) =>
      adopt(create(child, parent, index, found[index], stayed[index] !== NO_MATCH), child),
    );
    parent.rooted ||= parent.children.some((child) => child.rooted);
    return parent;
  };
  return adopt(create(tree, undefined, 0, root, true), tree);
}

function create(
  { node, own, id }: Shape,
  parent: Draft | undefined,
  index: number,
  origin: Origin | undefined,
  stayed: boolean,
): Draft {
  const rooted = !!origin;
  return {
    node,
    own,
    id,
    children: [],
    parent,
    index,
    origin,
    stayed,
    rooted,
    level: Level.keep,
    widened: false,
  };
}

function inOrder(shapes: Shape[], free: Origin[]): (Origin | undefined)[] {
  const ids = (nodes: Shape[]): number[] => nodes.map((node) => node.id);
  return matchBackwards(ids(free), ids(shapes)).map((index) => free[index]);
}

function reordered(shapes: Shape[], free: Origin[]): (Origin | undefined)[] {
  const byId = new Map(free.map((origin) => [origin.id, [] as Origin[]]));
  for (const origin of free.toReversed()) byId.get(origin.id)?.push(origin);
  return shapes.map((shape) => byId.get(shape.id)?.pop());
}

/** How far apart, among the nodes still unpaired, a node and its origin are looked for. */
const REACH = 30;

/** Pairs nodes of one type, first those that open alike and share the most words. */
function alike(shapes: Shape[], free: Origin[]): (Origin | undefined)[] {
  const freeWords = free.map((origin) => wordsOf(origin));
  const pairs = shapes.flatMap((shape, index) => {
    const words = [...wordsOf(shape)];
    const first = Math.max(0, index - REACH);
    return free.slice(first, index + REACH).flatMap((origin, step) => {
      const others = freeWords[first + step] as Set<string>;
      if (origin.node.type !== shape.node.type) return [];
      const shared = words.filter((word) => others.has(word)).length / (words.length + others.size + 1);
      const score = shared + Number(!!shape.children[0] && shape.children[0].id === origin.children[0]?.id);
      return { index, origin, score, distance: Math.abs(first + step - index) };
    });
  });
  const found = shapes.map((): Origin | undefined => undefined);
  const taken = new Set<Origin>();
  for (const { index, origin } of pairs.sort((a, b) => b.score - a.score || a.distance - b.distance)) {
    if (found[index] || taken.has(origin)) continue;
    found[index] = origin;
    taken.add(origin);
  }
  return found;
}

function wordsOf(shape: Shape, words = new Set<string>()): Set<string> {
  for (const word of shape.own.split(/[\0\s]+/).slice(1)) words.add(word);
  for (const child of shape.children) wordsOf(child, words);
  return words;
}
