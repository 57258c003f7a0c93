// Tells which list items of a tree have been changed since the last look, at the cost of one walk and no parse.
import type { Nodes } from "mdast";
import { shapeOf } from "../given.ts";

/** For the root and for each list item, all the values in it, down to the next items. */
export type TreeSnapshot = WeakMap<Nodes, unknown[]>;

/** The values of one item, as they are being compared with the old ones and written over them. */
interface ValueCursor {
  readonly values: unknown[];
  at: number;
  differs: boolean;
}

function put(cursor: ValueCursor, value: unknown): void {
  if (cursor.values[cursor.at] !== value) {
    cursor.values[cursor.at] = value;
    cursor.differs = true;
  }
  cursor.at++;
}

/**
 * Brings `snapshot` up to date, and gives the root and the items that had changed, each before those that it holds.
 * A new item counts as a change of what holds it.
 */
export function updateSnapshot(snapshot: TreeSnapshot, root: Nodes): Nodes[] {
  const changed: Nodes[] = [];
  const record = (node: Nodes, cursor: ValueCursor): void => {
    for (const key in node) {
      if (key === "position" || key === "data" || key === "children" || key === "parent") continue;
      const value: unknown = node[key as keyof Nodes];
      put(cursor, value && typeof value === "object" ? shapeOf(value) : value);
    }
    if (!("children" in node && node.children)) return;
    put(cursor, node.children.length);
    for (const child of node.children) {
      if (child.type === "listItem") {
        put(cursor, child);
        recordApart(child);
      } else record(child, cursor);
    }
  };
  const recordApart = (node: Nodes): void => {
    const old = snapshot.get(node);
    const cursor = { values: old ?? [], at: 0, differs: false };
    record(node, cursor);
    if (!old) snapshot.set(node, cursor.values);
    if (!cursor.differs && cursor.at === cursor.values.length) return;
    cursor.values.length = cursor.at;
    if (old || node === root) changed.push(node);
  };
  recordApart(root);
  return changed.reverse();
}
