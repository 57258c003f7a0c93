// Decides which nodes are in the result, and under what.

import { cycles } from "../tasks/ready/graph.ts";
import { isReopenedAgainstArchive } from "./archive.ts";
import { isEdited } from "./content.ts";
import { doubtAbout } from "./disputes.ts";
import { anyPart, describeNode, type MergeNode } from "./nodes.ts";
import { containersOf, isAnswerPart } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { otherSide, winningSide } from "./sides.ts";

function reportDelete(resolution: Resolution, node: MergeNode, whatKeeperDid: string): void {
  const [keeper, deleter] = node.ours ? ["ours", "theirs"] : ["theirs", "ours"];
  const message = `In ${deleter}, ${describeNode(node)} was deleted, and in ${keeper} ${whatKeeperDid}.`;
  resolution.conflict(node, "delete", message);
}

/** Brings back what the other side deleted. An item, or a paragraph in one, comes back with all that was deleted under it. */
function restore(resolution: Resolution, node: MergeNode): void {
  const { favoured, tree, parents } = resolution;
  const part = node[favoured];
  if (!part || parents.has(node)) return;
  resolution.takeFavouredPlace(node);
  if (![part, ...containersOf(part)].some(({ head }) => head)) return;
  for (const child of part.children.map((each) => tree.nodeOf(each) as MergeNode)) {
    // The deleter's "Test" under another task may be new work, so this side keeps its own line and place.
    if (child.base?.task && doubtAbout(tree, child, favoured)?.change === "moved") {
      resolution.takeFavouredPlace(child);
      resolution.takenWhole.add(child);
    }
    restore(resolution, child);
  }
}

/** For a node that both sides have. `ours` and `theirs` are its parents there. */
function chooseParent(
  resolution: Resolution,
  node: MergeNode,
  ours: MergeNode,
  theirs: MergeNode,
): MergeNode {
  const { tree, favoured } = resolution;
  const places = { base: tree.parentIn("base", node), ours, theirs };
  const side = winningSide(places);
  if (!side && !node.base && isAnswerPart(anyPart(node))) return places[favoured];
  if (!side) {
    const choices = `under ${describeNode(ours)} in ours and under ${describeNode(theirs)} in theirs`;
    resolution.conflict(node, "move", `The place of ${describeNode(node)} is ${choices}.`);
    return places[favoured];
  }
  if (ours === theirs || !isReopenedAgainstArchive(tree, node, side)) return places[side];
  resolution.warnings.push(
    `In ${side}, ${describeNode(node)} was archived, but in ${otherSide(side)} it has work to do again. It stays where it was.`,
  );
  return places[otherSide(side)];
}

/** Chooses each node's parent without regard to the others. The choices may not fit together until `mendTree` has run. */
export function chooseParents(resolution: Resolution): void {
  const { tree, parents } = resolution;
  const deletedButChanged: MergeNode[] = [];
  for (const node of tree.all) {
    const [ours, theirs] = [tree.parentIn("ours", node), tree.parentIn("theirs", node)];
    const kept = ours ?? theirs;
    if (ours && theirs) parents.set(node, chooseParent(resolution, node, ours, theirs));
    else if (kept && !node.base) parents.set(node, kept);
    else if (kept) {
      const isChanged = isEdited(node, ours ? "ours" : "theirs", tree);
      if (!isChanged && kept === tree.parentIn("base", node)) continue;
      reportDelete(resolution, node, isChanged ? "it was changed" : "it was moved");
      deletedButChanged.push(node);
    }
  }
  for (const node of deletedButChanged) restore(resolution, node);
}

/** Settles the nodes whose parent is not in the result, and says whether there were any. */
function settleOrphans(resolution: Resolution): boolean {
  const { tree, parents, favoured } = resolution;
  let found = false;
  for (const [node, parent] of parents) {
    if (parent === tree.root || parents.has(parent)) continue;
    found = true;
    const wasDeleted = parent.base && !(parent.ours && parent.theirs);
    if (wasDeleted) reportDelete(resolution, parent, "something under it changed");
    if (parent[favoured] && !parent[otherSide(favoured)]) restore(resolution, parent);
    else resolution.takeFavouredPlace(node);
  }
  return found;
}

/** Settles the nodes that the two sides moved under each other, and says whether there were any. */
function settleCircles(resolution: Resolution): boolean {
  const { parents, favoured } = resolution;
  const above = (node: MergeNode): MergeNode[] => (parents.has(node) ? [parents.get(node) as MergeNode] : []);
  const circles = [...cycles(parents.keys(), above)];
  for (const circle of circles) {
    const [first] = circle as [MergeNode];
    const names = circle.slice(0, 4).map(describeNode).join(" and ");
    resolution.conflict(first, "cycle", `Together, the moves would put ${names} under each other.`);
    for (const node of circle) if (node[favoured]) resolution.takeFavouredPlace(node);
  }
  return circles.length > 0;
}

/** Makes the chosen parents a tree. The loop ends, because each round brings it nearer to the favoured side's tree. */
export function mendTree(resolution: Resolution): void {
  while (settleOrphans(resolution) || settleCircles(resolution));
}
