// Where the next step happens. Faults need two people at one task, so the choice leans to what was touched last.
import { subtree } from "./outline.js";

const RECENT = 3;

export const nameOf = (node) => node.who.name;

export const anyTree = (dice, trees) => dice.pick(trees, ({ branch }) => branch);

/** `undefined` if there are no nodes. */
export function anyNode({ touched }, dice, nodes) {
  const recent = touched.slice(-RECENT);
  const near = nodes.filter((node) => subtree(node).some(({ who }) => recent.includes(who)));
  const node = dice.pick(dice.oneIn(3) || near.length === 0 ? nodes : near, nameOf);
  if (node) touched.push(node.who);
  return node;
}
