// Orders the children of a node. The base gives the frame, and what a side added or moved goes in after the
// sibling that it follows there, even if the other side has taken that sibling away.
import { anyPart, type Node, nameOf } from "./nodes.ts";
import { sibling } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { longestRise } from "./sequence.ts";
import type { Side } from "./sides.ts";

type Runs = Map<Node | undefined, Node[]>;

/**
 * The children that each side left where they were. Of two that changed places either may be the one that
 * moved, so the reading is taken in which the sides moved different ones.
 */
function unmoved(old: Record<Side, Node[]>): Record<Side, Set<Node>> {
  const staying = (side: Side, other?: Set<Node>): Set<Node> =>
    new Set(longestRise(old[side], ({ base }) => base?.place ?? 0, other && ((node) => !other.has(node))));
  const shared = (side: Side, other: Side): Node[] => {
    const others = new Set(old[other]);
    return old[side].filter((node) => others.has(node));
  };
  const [one, other] = [shared("ours", "theirs"), shared("theirs", "ours")];
  if (one.every((node, at) => node === other[at])) {
    const ours = staying("ours");
    return {
      ours,
      theirs: new Set(
        longestRise(
          old.theirs,
          ({ base }) => base?.place ?? 0,
          (node) => ours.has(node),
        ),
      ),
    };
  }
  const ours = staying("ours", staying("theirs"));
  return { ours, theirs: staying("theirs", ours) };
}

/** Lower goes first: a list is carried on before anything ends it, and a subsection stays with its section. */
function precedence(node: Node, previous: Node | undefined): number {
  const { kind, rank, task } = anyPart(node);
  if (kind === "section") return 10 - rank;
  if (kind === "item") return task ? 2 : 1;
  return previous && anyPart(previous).kind === "item" ? 3 : 0;
}

/** Appends what the two sides put at one place, each in its own order. */
function interleave(result: Node[], ours: readonly Node[], theirs: readonly Node[]): void {
  const [inOurs, inTheirs] = [new Set(ours), new Set(theirs)];
  const done = new Set<Node>();
  for (let [a, b] = [0, 0]; a < ours.length || b < theirs.length; ) {
    const [one, other] = [ours[a], theirs[b]];
    let takesOurs = !other;
    if (one && other) {
      const previous = result.at(-1);
      // One that both have waits until each side's have gone before it.
      if (done.has(one) || done.has(other)) takesOurs = done.has(one);
      else if (inTheirs.has(one) !== inOurs.has(other)) takesOurs = inOurs.has(other);
      else takesOurs = precedence(one, previous) <= precedence(other, previous);
    }
    const next = (takesOurs ? ours[a++] : theirs[b++]) as Node;
    if (!done.has(next)) result.push(next);
    done.add(next);
  }
}

export function orderChildren(parent: Node, run: Resolution): Node[] {
  const childrenIn = (version: "base" | Side): Node[] =>
    parent[version]?.children.map((part) => run.nodes.of(part) as Node) ?? [];
  const lists = { ours: childrenIn("ours"), theirs: childrenIn("theirs") };
  if (lists.ours.length + lists.theirs.length === 0) return [];
  const isHere = (node: Node): boolean => run.parents.get(node) === parent;
  const wasHere = (node: Node): boolean => run.parentIn("base", node) === parent;
  const still = unmoved({ ours: lists.ours.filter(wasHere), theirs: lists.theirs.filter(wasHere) });

  const anchors = new Map<Node, Node | undefined>();
  const runsOf = (side: Side): Runs => {
    const runs: Runs = new Map();
    let anchor: Node | undefined;
    for (const node of lists[side]) {
      if (still[side].has(node)) anchor = node;
      else if (!isHere(node)) continue;
      else if (!anchors.has(node) || anchors.get(node) === anchor) {
        anchors.set(node, anchor);
        if (!runs.get(anchor)?.push(node)) runs.set(anchor, [node]);
      } else if (node.base && isDisputed(node, run)) {
        run.warnings.push(
          `Both sides gave ${nameOf(node)} a new place in its list. It has the one from ours.`,
        );
      }
    }
    return runs;
  };
  const [ours, theirs] = [runsOf("ours"), runsOf("theirs")];

  const result: Node[] = [];
  for (const node of [undefined, ...childrenIn("base")]) {
    if (node && isHere(node) && !anchors.has(node)) result.push(node);
    if (ours.has(node) || theirs.has(node)) interleave(result, ours.get(node) ?? [], theirs.get(node) ?? []);
  }
  // What belongs above the first heading has to stay there.
  const isSection = (node: Node): number => Number(anyPart(node).kind === "section");
  return parent === run.nodes.root ? result.sort((a, b) => isSection(a) - isSection(b)) : result;
}

/** Whether the two sides have a node after different siblings. */
function isDisputed({ ours, theirs }: Node, { nodes }: Resolution): boolean {
  return nodes.of(ours && sibling(ours, -1)) !== nodes.of(theirs && sibling(theirs, -1));
}
