// Compares what the output parses to with the changed tree, and widens what is rewritten where they differ.
import { hunks } from "./align.ts";
import { type Draft, Level, wereAdjacent } from "./draft.ts";
import { holdsBlocks, type Shape, spreadOf } from "./shape.ts";
import type { Writer } from "./writer.ts";

/** Siblings that did not read back as they should. */
export interface Fault {
  readonly nodes: readonly Draft[];
  /** What they read back as. */
  readonly reading: string;
}

const isContainer = (shape: Shape): boolean => holdsBlocks(shape) || shape.node.type === "tableRow";
const idsOf = (shapes: readonly Shape[]): number[] => shapes.map((shape) => shape.id);

export function findFaults(wanted: Draft, got: Shape, writer: Writer): Fault[] {
  if (wanted.id === got.id) return [];
  if (!isContainer(wanted)) return [{ nodes: [wanted], reading: String(got.id) }];
  const faults = hunks(idsOf(wanted.children), idsOf(got.children)).flatMap(({ from, to, start, end }) => {
    const nodes = wanted.children.slice(from, to);
    const found = got.children.slice(start, end);
    const inside = (node: Draft | undefined, shape: Shape | undefined): Fault[] | undefined =>
      node && shape && node.node.type === shape.node.type ? findFaults(node, shape, writer) : undefined;
    if (nodes.length === found.length && nodes.every((node, at) => node.node.type === found[at]?.node.type)) {
      return nodes.flatMap((node, at) => inside(node, found[at]) ?? []);
    }
    // Where there are more nodes than there should be, some have fallen out of a container: look in there.
    const [first] = nodes;
    const leaks = first && isContainer(first) && found.length > nodes.length && inside(first, found[0]);
    if (leaks && leaks.length > 0) return leaks;
    const around = first ? nodes : wanted.children.slice(Math.max(0, from - 1), to + 1);
    return { nodes: around.length > 0 ? around : [wanted], reading: idsOf(found).join() };
  });
  if (faults.length > 0 || (wanted.own === got.own && spreadHolds(wanted, got, writer))) return faults;
  return [{ nodes: [wanted], reading: `${got.own} ${spreadOf(got)}` }];
}

/** An item that is meant to be tight cannot be if its blocks need blank lines between them. */
function spreadHolds(wanted: Draft, got: Shape, writer: Writer): boolean {
  const spread = spreadOf(wanted);
  if (spread === undefined || spread === spreadOf(got)) return true;
  if (spread || wanted.node.type === "list") return false;
  return wanted.children.some((right, index) => {
    const left = wanted.children[index - 1];
    return left && writer.mustPart(left.node, right.node);
  });
}

/** Lower is likelier to be the cause: a node that changed, then one with a new neighbour, then any other. */
function suspicion(node: Draft): number {
  if (!node.stayed || node.id !== node.origin?.id) return 0;
  const siblings = node.parent?.children ?? [];
  const [above, below] = [siblings[node.index - 1], siblings[node.index + 1]];
  const settled =
    (above ? wereAdjacent(above, node) : node.origin.index === 0) && (!below || wereAdjacent(node, below));
  return settled ? 2 : 1;
}

/** The nodes to give up more of next, if any are left. */
function suspects(nodes: readonly Draft[], most: number): Draft[] {
  const open = nodes.filter((node) => node.level < Level.whole && suspicion(node) <= most);
  const edges = open.filter((node) => node.level === Level.keep && suspicion(node) < 2);
  if (edges.length > 0) return edges;
  return (
    [0, 1, 2].map((rank) => open.filter((node) => suspicion(node) === rank)).find((some) => some[0]) ?? []
  );
}

function lineage(node: Draft): Draft[] {
  const line: Draft[] = [];
  for (let at: Draft | undefined = node; at; at = at.parent) line.push(at);
  return line;
}

/**
 * Raises the level of the nodes behind `faults`, and tells whether there were any. `unavoidable` are the faults
 * of a plain reprint: the places where the tree says something that Markdown cannot, so no widening would help.
 */
export function widen(faults: readonly Fault[], unavoidable: readonly Fault[]): boolean {
  const readings = new Map(unavoidable.flatMap(({ nodes, reading }) => nodes.map((node) => [node, reading])));
  const above = new Set([...readings.keys()].flatMap(lineage));
  const raised = new Set<Draft>();
  for (const { nodes, reading } of faults) {
    if (nodes.every((node) => readings.get(node) === reading)) continue;
    const hopeless = nodes.some((node) => above.has(node) || lineage(node).some((at) => readings.has(at)));
    let next = suspects(nodes, hopeless ? 1 : 2);
    for (let at = nodes[0]?.parent; at && !hopeless && next.length === 0; at = at.parent)
      next = suspects([at], 2);
    for (const node of next) raised.add(node);
  }
  for (const node of raised) {
    node.level++;
    for (const at of lineage(node)) at.widened = true;
  }
  return raised.size > 0;
}
