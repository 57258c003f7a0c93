// Where the list items of a tree are in its text, and which items each list is inside.
import type { List, ListItem, Nodes } from "mdast";
import { lineEnding } from "../../text/lines.ts";
import { blocksIn } from "../items.ts";

/** Lines and columns count from 0. */
export interface ItemPlace {
  line: number;
  readonly column: number;
  /** The line after its last. */
  end: number;
}

/** A list, and the items that it is inside, the outermost first. */
export interface NestedList {
  readonly list: List;
  readonly holders: readonly ListItem[];
}

/** The position of a list, an item or a quote can reach further than this block in it does. */
function lastBlock(node: Nodes): Nodes {
  const last = ["list", "listItem", "blockquote"].includes(node.type) ? blocksIn(node).at(-1) : undefined;
  return last ? lastBlock(last) : node;
}

/** Whether a parsed node ends in a block that nothing closed. What that holds depends on the line after it. */
export const endsOpen = (node: Nodes): boolean => lastBlock(node).position?.end.column === 1;

/** The line after a parsed block. */
const endOf = (node: Nodes): number => (lastBlock(node).position?.end.line ?? 0) - Number(endsOpen(node));

/** The place of a parsed item. `shift` is the line of the file that the parsed text starts on. */
export function placeOfItem(item: ListItem, shift: number): ItemPlace {
  const { line = 1, column = 1 } = item.position?.start ?? {};
  return { line: line - 1 + shift, column: column - 1, end: endOf(item) + shift };
}

/** Every list below `node`, each after the lists that it is inside. */
export function nestedLists(
  node: Nodes,
  holders: readonly ListItem[] = [],
  found: NestedList[] = [],
): NestedList[] {
  if (node.type === "list") found.push({ list: node, holders });
  const inside = node.type === "listItem" ? [...holders, node] : holders;
  for (const block of blocksIn(node)) nestedLists(block, inside, found);
  return found;
}

/**
 * Lines that open `holders` as the file does, to put above some items from line `start` on. Each holds an empty
 * heading, which any list may follow.
 */
export function openingLines(
  holders: readonly ItemPlace[],
  start: number,
  lines: readonly string[],
): string[] {
  const innermost = new Map(
    holders.filter(({ line }) => line < start).map(({ line, column }) => [line, column]),
  );
  return [...innermost].map(([line, column]) => {
    const text = lines[line] ?? "";
    const [, marker = "", padding = " "] = /^(\S+?)(?:( {1,4}|\t)(?=\S)|\s|$)/.exec(text.slice(column)) ?? [];
    return `${text.slice(0, column)}${marker}${padding}#${lineEnding(text)}`;
  });
}
