// Finds the list items of a tree in the text that the tree was printed as.
import type { ListItem, Nodes } from "mdast";
import { changedRanges } from "../text/match.ts";
import { INLINE_HOLDERS } from "./kinds.ts";

/** The children of a node, if a list can be among them or below them. */
export const blocksIn = (node: Nodes): readonly Nodes[] =>
  "children" in node && !INLINE_HOLDERS.has(node.type) ? (node.children ?? []) : [];

/** In the order of the text. */
export function listItemsOf(node: Nodes, found: ListItem[] = []): ListItem[] {
  if (node.type === "listItem") found.push(node);
  for (const child of blocksIn(node)) listItemsOf(child, found);
  return found;
}

function plainText(node: Nodes | undefined): string {
  if (node && "children" in node) return node.children.map(plainText).join("");
  return node && "value" in node ? node.value : "";
}

/** For each item of `tree`, the same item in `parsed`, which is what the printed tree parses to. */
export function pairItems(tree: Nodes, parsed: Nodes): Map<ListItem, ListItem> {
  const [own, others] = [listItemsOf(tree), listItemsOf(parsed)];
  // The numbers differ only if a plugin put a list into an `html` node, or an item where Markdown can have none.
  const openings = (items: ListItem[]): string[] => items.map((item) => plainText(item.children[0]));
  const ranges = own.length === others.length ? [] : changedRanges(openings(own), openings(others));
  const pairs = new Map<ListItem, ListItem>();
  let [from, to] = [0, 0];
  const pairUpTo = (end: number): void => {
    while (from < end) pairs.set(own[from++] as ListItem, others[to++] as ListItem);
  };
  for (const { oldStart, oldEnd, newStart, newEnd } of ranges) {
    pairUpTo(oldEnd - oldStart === newEnd - newStart ? oldEnd : oldStart);
    [from, to] = [oldEnd, newEnd];
  }
  pairUpTo(own.length);
  return pairs;
}
