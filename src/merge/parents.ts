// Decides which nodes are in the result, and under what.
import { cycles } from "../tasks/graph.ts";
import { isEdited } from "./content.ts";
import { type Node, nameOf } from "./nodes.ts";
import type { Resolution } from "./resolution.ts";
import { opposite, winner } from "./sides.ts";

function reportDelete(run: Resolution, node: Node, deed: string): void {
  const [keeper, deleter] = node.ours ? ["ours", "theirs"] : ["theirs", "ours"];
  run.conflict(node, "delete", `In ${deleter}, ${nameOf(node)} was deleted, and in ${keeper} ${deed}.`);
}

/** Brings back what the other side deleted. An item comes with all that went with it. */
function restore(run: Resolution, node: Node): void {
  const { favoured, nodes, parents } = run;
  const part = node[favoured];
  if (!part || parents.has(node)) return;
  parents.set(node, nodes.of(part.parent) as Node);
  for (const child of part.head ? part.children : []) restore(run, nodes.of(child) as Node);
}

function chooseParents(run: Resolution): void {
  const { nodes, parents, favoured } = run;
  const contested: Node[] = [];
  for (const node of nodes.all) {
    const base = run.parentIn("base", node);
    const [ours, theirs] = [run.parentIn("ours", node), run.parentIn("theirs", node)];
    const kept = ours ?? theirs;
    if (ours && theirs) {
      const side = winner({ base, ours, theirs });
      parents.set(node, { ours, theirs }[side ?? favoured]);
      if (side) continue;
      const places = `under ${nameOf(ours)} in ours and under ${nameOf(theirs)} in theirs`;
      run.conflict(node, "move", `The place of ${nameOf(node)} is ${places}.`);
    } else if (kept && !node.base) parents.set(node, kept);
    else if (kept) {
      const isChanged = isEdited(node, ours ? "ours" : "theirs", nodes);
      if (!isChanged && kept === base) continue;
      reportDelete(run, node, isChanged ? "it was changed" : "it was moved");
      contested.push(node);
    }
  }
  for (const node of contested) restore(run, node);
}

/** Gives a node the place that it has in the favoured side. If it has none there, it is left out. */
function giveWay(run: Resolution, node: Node): void {
  const parent = run.parentIn(run.favoured, node);
  if (parent) run.parents.set(node, parent);
  else run.parents.delete(node);
}

/** Settles nodes whose parent one side deleted. Says whether there were any. */
function settleOrphans(run: Resolution): boolean {
  const { nodes, parents, favoured } = run;
  let found = false;
  for (const [node, parent] of parents) {
    if (parent === nodes.root || parents.has(parent)) continue;
    found = true;
    if (parent.base && !(parent.ours && parent.theirs))
      reportDelete(run, parent, "something under it changed");
    if (parent[favoured] && !parent[opposite(favoured)]) restore(run, parent);
    else giveWay(run, node);
  }
  return found;
}

/** Settles tasks that the two sides moved under each other. Says whether there were any. */
function settleCircles(run: Resolution): boolean {
  const { parents, favoured } = run;
  const above = (node: Node): Node[] => (parents.has(node) ? [parents.get(node) as Node] : []);
  const circles = [...cycles(parents.keys(), above)];
  for (const circle of circles) {
    const [first] = circle as [Node];
    const names = circle.slice(0, 4).map(nameOf).join(" and ");
    run.conflict(first, "cycle", `Together, the moves would put ${names} under each other.`);
    for (const node of circle) if (node[favoured]) giveWay(run, node);
  }
  return circles.length > 0;
}

export function resolveParents(run: Resolution): void {
  chooseParents(run);
  // Each round brings the tree nearer to the favoured side's, which is sound.
  while (settleOrphans(run) || settleCircles(run));
}
