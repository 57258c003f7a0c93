// To GFM, a box such as `[>]` is only text, so a plugin can wrap it, put words before it or hand it to another item.
// The node that holds the box is marked, so that the box can be found again and put back at the start.
import type { Heading, ListItem, Paragraph, PhrasingContent } from "mdast";
import { mayBeMarker, readLine } from "../tasks/line/line.ts";

/** The block that an item's box belongs in. */
export function headOfItem({ children: [head] }: ListItem): Paragraph | Heading | undefined {
  return head?.type === "paragraph" || head?.type === "heading" ? head : undefined;
}

const markedSymbol = ({ data }: PhrasingContent): string | undefined =>
  (data as { boxSymbol?: string } | undefined)?.boxSymbol;

const leavesOf = (nodes: readonly PhrasingContent[]): PhrasingContent[] =>
  nodes.flatMap((node) =>
    "children" in node && node.type !== "linkReference" ? leavesOf(node.children) : node,
  );

/** Where a box stands in a node, or -1. The box is a link if the file defines one of that name. */
function boxIndex(node: PhrasingContent, symbol: string | undefined): number {
  if (symbol === undefined) return -1;
  if (node.type === "linkReference") return node.label === symbol ? 0 : -1;
  return node.type === "text" ? node.value.indexOf(`[${symbol}]`) : -1;
}

/** Marks the node that holds an item's box, unless the same brackets come again in it and could be taken for the box. */
export function markTextBox(item: ListItem, symbol: string): void {
  const node = leavesOf(headOfItem(item)?.children ?? []).find((leaf) => boxIndex(leaf, symbol) === 0);
  if (!node || (node.type === "text" && node.value.includes(`[${symbol}]`, 1))) return;
  node.data = { ...node.data, boxSymbol: symbol } as PhrasingContent["data"];
}

/** Whether the text of an item starts with a box that GFM did not read. */
export function opensWithTextBox(item: ListItem): boolean {
  const first = headOfItem(item)?.children[0];
  if (!first) return false;
  if (boxIndex(first, markedSymbol(first)) === 0) return true;
  // A plugin that replaces the node loses the mark. And `[*` can open emphasis, which leaves no node to mark.
  const { task, boxIsText } = item.data ?? {};
  return (
    !!boxIsText && (boxIndex(first, task?.symbol) === 0 || (first.type === "text" && first.value === "["))
  );
}

/** `nodes` with other values for some texts, and without the nodes that this leaves empty. */
function withValues(
  nodes: readonly PhrasingContent[],
  values: ReadonlyMap<PhrasingContent, string>,
): PhrasingContent[] {
  return nodes.flatMap((node): PhrasingContent | [] => {
    const value = values.get(node);
    if (value !== undefined) return value === "" ? [] : { type: "text", value };
    if (!("children" in node && leavesOf([node]).some((leaf) => values.has(leaf)))) return node;
    const children = withValues(node.children, values);
    return children.length > 0 ? { ...node, children } : [];
  });
}

/** Whether a plugin has written a box of its own at the start. */
function opensWithOtherBox({ children: [first] }: Paragraph | Heading): boolean {
  const line = first?.type === "text" ? readLine(first.value) : undefined;
  return !!line && !mayBeMarker(line);
}

/** The item, or if its box is no longer at the start, a copy in which it is. */
export function withBoxFirst(item: ListItem): ListItem {
  const head = headOfItem(item);
  const shouldHaveBox = item.data?.boxIsText || typeof item.checked === "boolean";
  if (!head || !shouldHaveBox || opensWithTextBox(item)) return item;
  const leaves = leavesOf(head.children);
  const at = leaves.findIndex((leaf) => boxIndex(leaf, markedSymbol(leaf)) >= 0);
  const [holder, next] = [leaves[at], leaves[at + 1]];
  if (!holder || opensWithOtherBox(head)) return item;

  const box = `[${markedSymbol(holder)}]`;
  const text = holder.type === "text" ? holder.value : box;
  const [before, after] = [text.slice(0, text.indexOf(box)), text.slice(text.indexOf(box) + box.length)];
  // Kiro's star and the space after the box go with it. They may be in the next node.
  const follower = after === "" && next?.type === "text" ? next : undefined;
  const [, star = "", words = ""] = /^(\*(?!\S))?[ \t]*(.*)$/s.exec(follower?.value ?? after) ?? [];
  const values = new Map([[holder, follower ? before : before + words]]);
  if (follower) values.set(follower, words);
  const rest = withValues(head.children, values);
  const children: PhrasingContent[] = [
    holder.type === "text" ? { type: "text", value: box, data: holder.data } : holder,
    { type: "text", value: rest.length > 0 ? `${star} ` : star },
    ...rest,
  ];
  return { ...item, children: [{ ...head, children }, ...item.children.slice(1)] };
}
