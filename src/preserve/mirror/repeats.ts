// A plugin may put one node in the tree twice. An edit changes nodes in place, so each place needs a node of its own.
import type { Nodes, Parents } from "mdast";

/** Puts a copy in each place of a node but its first. Nodes without children are never changed, and may repeat. */
export function copyRepeatedNodes(parent: Parents, seen = new Set<Nodes>()): void {
  for (const [index, child] of parent.children.entries()) {
    if (!("children" in child && child.children)) continue;
    const own = seen.has(child) ? { ...child } : child;
    // The array may be shared too.
    if (own !== child) parent.children = (parent.children as Nodes[]).with(index, own) as Parents["children"];
    seen.add(own);
    copyRepeatedNodes(own, seen);
  }
}
