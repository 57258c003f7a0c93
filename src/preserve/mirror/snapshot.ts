// Tells which list items of a tree have been changed since some moment, at the cost of one walk and no parse.
import type { Nodes } from "mdast";
import { shapeOf } from "../given.ts";

/** For the root and for each list item, all the values in it, down to the next items. */
export type TreeSnapshot = ReadonlyMap<Nodes, readonly unknown[]>;

export function takeSnapshot(root: Nodes): TreeSnapshot {
  const snapshot = new Map<Nodes, unknown[]>();
  const record = (node: Nodes, values: unknown[]): void => {
    for (const key in node) {
      if (key === "position" || key === "data" || key === "children" || key === "parent") continue;
      const value = node[key as keyof Nodes];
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
    const values: unknown[] = [];
    snapshot.set(node, values);
    record(node, values);
  };
  recordApart(root);
  return snapshot;
}

/** The root and the items that were changed, outermost first. A new item counts as a change of what holds it. */
export function changedBetween(before: TreeSnapshot, after: TreeSnapshot): Nodes[] {
  const changed: Nodes[] = [];
  for (const [node, values] of after) {
    const old = before.get(node);
    if (old && (old.length !== values.length || old.some((value, at) => value !== values[at])))
      changed.push(node);
  }
  return changed;
}
