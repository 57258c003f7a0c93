// Compares what an output parses to with the changed tree. Where they differ, it picks the nodes to blame, so that
// the next output writes more of them anew.

import { withAncestors } from "../text/ancestors.ts";
import { changedRanges } from "../text/match.ts";
import { type EditedNode, hasSameNeighbours, Rewrite } from "./edited-tree.ts";
import { holdsBlocks, type NormalNode, spreadOf } from "./normalize.ts";
import type { NodeWriter } from "./writer.ts";

/** Siblings that did not read back as they should. */
export interface Mismatch {
  readonly nodes: readonly EditedNode[];
  /** What they read back as, in a form that is only good for comparing with another mismatch. */
  readonly reading: string;
}

const isContainer = (normal: NormalNode): boolean => holdsBlocks(normal) || normal.node.type === "tableRow";
const meaningsOf = (normals: readonly NormalNode[]): number[] => normals.map((normal) => normal.meaning);

/** `omitted` are the nodes that were left out of the text that was parsed. */
export function findMismatches(
  wanted: EditedNode,
  got: NormalNode,
  writer: NodeWriter,
  omitted: ReadonlySet<EditedNode>,
): Mismatch[] {
  if (wanted.meaning === got.meaning) return [];
  if (!isContainer(wanted)) return [{ nodes: [wanted], reading: String(got.meaning) }];
  const children = wanted.children.filter((child) => !omitted.has(child));
  const mismatches = changedRanges(meaningsOf(children), meaningsOf(got.children)).flatMap((range) => {
    const nodes = children.slice(range.oldStart, range.oldEnd);
    const found = got.children.slice(range.newStart, range.newEnd);
    const inside = (node: EditedNode | undefined, normal: NormalNode | undefined): Mismatch[] | undefined =>
      node && normal && node.node.type === normal.node.type
        ? findMismatches(node, normal, writer, omitted)
        : undefined;
    if (nodes.length === found.length && nodes.every((node, at) => node.node.type === found[at]?.node.type)) {
      return nodes.flatMap((node, at) => inside(node, found[at]) ?? []);
    }
    // Where there are more nodes than there should be, some have fallen out of a container: look in there.
    const [first] = nodes;
    const inFirst = first && isContainer(first) && found.length > nodes.length && inside(first, found[0]);
    if (inFirst && inFirst.length > 0) return inFirst;
    // If the output has nodes that the tree lacks, the nodes on either side of them are blamed.
    const around = first ? nodes : children.slice(Math.max(0, range.oldStart - 1), range.oldEnd + 1);
    return { nodes: around.length > 0 ? around : [wanted], reading: meaningsOf(found).join() };
  });
  if (mismatches.length > 0 || (wanted.ownMeaning === got.ownMeaning && spreadHolds(wanted, got, writer)))
    return mismatches;
  return [{ nodes: [wanted], reading: `${got.ownMeaning} ${spreadOf(got)}` }];
}

/** Whether a node is as loose or tight as it should be. An item need not be tight if its blocks cannot be. */
function spreadHolds(wanted: EditedNode, got: NormalNode, writer: NodeWriter): boolean {
  const spread = spreadOf(wanted);
  if (spread === undefined || spread === spreadOf(got)) return true;
  if (spread) return false;
  if (wanted.node.type === "list") return wasTightWithBlankLines(wanted);
  return wanted.children.some((right, index) => {
    const left = wanted.children[index - 1];
    return left && writer.needsBlankLine(left.node, right.node);
  });
}

/**
 * In a quote, the parser misses a blank line that follows a nested list, and calls the outer list tight. It may see
 * that line once the item has changed, which is no reason to delete it.
 */
function wasTightWithBlankLines({ origin }: EditedNode): boolean {
  if (!origin || spreadOf(origin) !== false) return false;
  return origin.children.some(
    (item, index) => item.nextLineStart < (origin.children[index + 1]?.lineStart ?? 0),
  );
}

/** A syntax error does not say which node caused it, so it is put down to the innermost blocks that changed. */
export function syntaxErrorIn(node: EditedNode): Mismatch[] {
  const blamed = (rank: number): EditedNode[] =>
    isContainer(node) ? node.children.filter((child) => blameOf(child) === rank) : [];
  const changed = blamed(Blame.changed);
  if (changed.length > 0) return changed.flatMap(syntaxErrorIn);
  const neighbours = blamed(Blame.newNeighbour);
  return [{ nodes: neighbours.length > 0 ? neighbours : [node], reading: "a syntax error" }];
}

/** Why a node may have caused a mismatch. The lower the number, the likelier it is. */
const Blame = { changed: 0, newNeighbour: 1, untouched: 2 } as const;

function blameOf(node: EditedNode): number {
  if (!node.stayed || node.meaning !== node.origin?.meaning) return Blame.changed;
  return hasSameNeighbours(node) ? Blame.untouched : Blame.newNeighbour;
}

/**
 * Which of `nodes` should give up more of their source next, among those whose blame is at `most`. Rewriting edges
 * costs little, so all that were touched try that first. After that the likeliest go first.
 */
function suspects(nodes: readonly EditedNode[], most: number): EditedNode[] {
  const open = nodes.filter((node) => node.rewrite < Rewrite.everything && blameOf(node) <= most);
  const edges = open.filter((node) => node.rewrite === Rewrite.nothing && blameOf(node) < Blame.untouched);
  if (edges.length > 0) return edges;
  return (
    Object.values(Blame)
      .map((rank) => open.filter((node) => blameOf(node) === rank))
      .find((some) => some[0]) ?? []
  );
}

/** The suspects among `nodes`. Once those have nothing left to give up, their neighbours follow, then their parent. */
function widerSuspects(nodes: readonly EditedNode[]): EditedNode[] {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return [];
  const neighbours = [first.index - 1, last.index + 1].flatMap(
    (index) => first.parent?.children[index] ?? [],
  );
  const found = [nodes, neighbours].map((some) => suspects(some, Blame.untouched)).find((some) => some[0]);
  return found ?? widerSuspects(first.parent ? [first.parent] : []);
}

/**
 * Raises `rewrite` on the nodes to blame for `mismatches`, and tells whether there were any. `unavoidable` are the
 * mismatches that remark-stringify's output has too. There the tree says something that Markdown cannot, so
 * untouched nodes are not made to give up their source for it.
 */
export function rewriteMore(mismatches: readonly Mismatch[], unavoidable: readonly Mismatch[]): boolean {
  const readings = new Map(unavoidable.flatMap(({ nodes, reading }) => nodes.map((node) => [node, reading])));
  const above = new Set([...readings.keys()].flatMap(withAncestors));
  const raised = new Set<EditedNode>();
  for (const { nodes, reading } of mismatches) {
    if (nodes.every((node) => readings.get(node) === reading)) continue;
    const hopeless = nodes.some(
      (node) => above.has(node) || withAncestors(node).some((at) => readings.has(at)),
    );
    for (const node of hopeless ? suspects(nodes, Blame.newNeighbour) : widerSuspects(nodes))
      raised.add(node);
  }
  for (const node of raised) {
    node.rewrite++;
    for (const at of withAncestors(node)) at.hasRewrites = true;
  }
  return raised.size > 0;
}
