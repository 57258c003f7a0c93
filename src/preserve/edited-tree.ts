// The tree as the plugins left it. Each node knows the parsed node that it came from, its origin, and how much of
// that one's source it has had to give up.

import { withAncestors } from "../text/ancestors.ts";
import { NO_MATCH, unmoved } from "../text/match.ts";
import type { NormalNode } from "./normalize.ts";
import type { OriginFinder } from "./pairing.ts";
import type { SourceNode } from "./source-tree.ts";

/**
 * How much of a node is written anew, over and above what changed in it. Every node starts at `nothing`, and goes
 * up a step each time that it is blamed for an output that does not parse to the tree.
 */
export const Rewrite = {
  /** All the source that can be kept is kept. */
  nothing: 0,
  /** Its indentation, the blank lines around it and the text next to a change in it are written anew. */
  edges: 1,
  /** Its own syntax and text are written anew. Its other children are kept. */
  ownSyntax: 2,
  /** None of its source is kept. */
  everything: 3,
} as const;

export interface EditedNode extends NormalNode {
  children: readonly EditedNode[];
  readonly parent: EditedNode | undefined;
  readonly index: number;
  /** The parsed node that this one came from. A new node has none. */
  readonly origin: SourceNode | undefined;
  /** Whether it has the same parent as before, and did not move among its siblings. */
  readonly stayed: boolean;
  /** Whether it, or anything below it, has an origin. */
  hasSource: boolean;
  /** One of the values of `Rewrite`. */
  rewrite: number;
  /** Whether it, or anything below it, is above `Rewrite.nothing`. */
  hasRewrites: boolean;
}

/** The origin of a node, if its source can be copied whole to stand for the node. */
export function reusableOrigin({ origin, meaning, hasRewrites }: EditedNode): SourceNode | undefined {
  return origin?.meaning === meaning && !hasRewrites ? origin : undefined;
}

/** A node that has neither its position nor its meaning may be a new one, which was paired by chance. */
export const isSurelyOrigin = ({ node, origin, meaning }: EditedNode): boolean =>
  !!origin && (!!node.position || meaning === origin.meaning);

/** Whether the two were next to each other, in this order, in the source. */
export function wereAdjacent(left: EditedNode | undefined, right: EditedNode | undefined): boolean {
  const origin = left?.origin;
  return !!origin && !!right?.origin && origin.parent?.children[origin.index + 1] === right.origin;
}

/** Whether a node is where it was, between the same siblings. */
export function hasSameNeighbours(node: EditedNode): boolean {
  const { parent, index, origin, stayed } = node;
  const [above, below] = [parent?.children[index - 1], parent?.children[index + 1]];
  if (!stayed || !origin) return false;
  const wasLast = !origin.parent?.children[origin.index + 1];
  return (
    (above ? wereAdjacent(above, node) : origin.index === 0) && (below ? wereAdjacent(node, below) : wasLast)
  );
}

export const isInCell = (edited: EditedNode): boolean =>
  withAncestors(edited).some(({ node }) => node.type === "tableCell");

export function buildEditedTree(tree: NormalNode, root: SourceNode, findOrigins: OriginFinder): EditedNode {
  const build = (
    normal: NormalNode,
    place: Pick<EditedNode, "parent" | "index" | "origin" | "stayed">,
  ): EditedNode => {
    const [{ meaning, children }, { origin }] = [normal, place];
    const edited: EditedNode = {
      ...normal,
      ...place,
      children: [],
      hasSource: !!origin,
      rewrite: Rewrite.nothing,
      hasRewrites: false,
    };
    if (children.length === 0) return edited;

    const old = origin?.children ?? [];
    const origins = origin?.meaning === meaning ? old : findOrigins(children, old);
    const oldIndexes = unmoved(origins.map((one) => (one && old[one.index] === one ? one.index : NO_MATCH)));
    edited.children = children.map((child, at) =>
      build(child, { parent: edited, index: at, origin: origins[at], stayed: oldIndexes[at] !== NO_MATCH }),
    );
    edited.hasSource ||= edited.children.some((child) => child.hasSource);
    return edited;
  };
  return build(tree, { parent: undefined, index: 0, origin: root, stayed: true });
}

/** A node and all below it, in the order of the tree. */
export function allEditedNodes(edited: EditedNode, found: EditedNode[] = []): EditedNode[] {
  found.push(edited);
  for (const child of edited.children) allEditedNodes(child, found);
  return found;
}
