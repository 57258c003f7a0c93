// Compares what the output parses to with the changed tree, and widens what is rewritten where they differ.
import { changedRanges } from "../text/match.ts";
import { type Draft, isSettled, Level, lineage } from "./draft.ts";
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

interface Comparison {
  readonly writer: Writer;
  /** Nodes that were left out of the text that was parsed. */
  readonly omitted: ReadonlySet<Draft>;
}

export function findFaults(wanted: Draft, got: Shape, comparison: Comparison): Fault[] {
  if (wanted.id === got.id) return [];
  if (!isContainer(wanted)) return [{ nodes: [wanted], reading: String(got.id) }];
  const { writer, omitted } = comparison;
  const children = wanted.children.filter((child) => !omitted.has(child));
  const faults = changedRanges(idsOf(children), idsOf(got.children)).flatMap((range) => {
    const nodes = children.slice(range.oldStart, range.oldEnd);
    const found = got.children.slice(range.newStart, range.newEnd);
    const inside = (node: Draft | undefined, shape: Shape | undefined): Fault[] | undefined =>
      node && shape && node.node.type === shape.node.type ? findFaults(node, shape, comparison) : undefined;
    if (nodes.length === found.length && nodes.every((node, at) => node.node.type === found[at]?.node.type)) {
      return nodes.flatMap((node, at) => inside(node, found[at]) ?? []);
    }
    // Where there are more nodes than there should be, some have fallen out of a container: look in there.
    const [first] = nodes;
    const leaks = first && isContainer(first) && found.length > nodes.length && inside(first, found[0]);
    if (leaks && leaks.length > 0) return leaks;
    const around = first ? nodes : children.slice(Math.max(0, range.oldStart - 1), range.oldEnd + 1);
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
  return isSettled(node) ? 2 : 1;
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

/** When the nodes have nothing more to give up, their neighbours follow, and then their parent. */
function widerSuspects(nodes: readonly Draft[]): Draft[] {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return [];
  const neighbours = [first.index - 1, last.index + 1].flatMap(
    (index) => first.parent?.children[index] ?? [],
  );
  const found = [nodes, neighbours].map((some) => suspects(some, 2)).find((some) => some[0]);
  return found ?? widerSuspects(first.parent ? [first.parent] : []);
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
    for (const node of hopeless ? suspects(nodes, 1) : widerSuspects(nodes)) raised.add(node);
  }
  for (const node of raised) {
    node.level++;
    for (const at of lineage(node)) at.widened = true;
  }
  return raised.size > 0;
}
