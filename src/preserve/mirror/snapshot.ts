// Tells which list items of a tree have been changed since the last look, at the cost of one walk and no parse.
import type { Nodes } from "mdast";
import { shapeOf } from "../given.ts";

/** For the root and for each list item, all the values in it, down to the next items. */
export type TreeSnapshot = WeakMap<Nodes, unknown[]>;

/**
 * Brings `snapshot` up to date, and gives the root and the items that had changed, each before those that it holds.
 * A new item counts as a change of what holds it.
 */
export function updateSnapshot(snapshot: TreeSnapshot, root: Nodes): Nodes[] {
  const changed: Nodes[] = [];
  const record = (node: Nodes, values: unknown[]): void => {
    for (const key in node) {
      if (key === "position" || key === "data" || key === "children" || key === "parent") continue;
      const value: unknown = node[key as keyof Nodes];
      values.push(value && typeof value === "object" ? shapeOf(value) : value);
    }
    if (!("children" in node && node.children)) return;
    values.push(node.children.length);
    for (const child of node.children) {
      if (child.type === "listItem") {
        values.push(child);
        recordApart(child);
      } else record(child, values);
    }
  };
  const recordApart = (node: Nodes): void => {
    const old = snapshot.get(node);
    const values: unknown[] = [];
    record(node, values);
    if (old?.length === values.length && old.every((value, at) => value === values[at])) return;
    snapshot.set(node, values);
    if (old || node === root) changed.push(node);
  };
  recordApart(root);
  return changed.reverse();
}
