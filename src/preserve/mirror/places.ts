// Where the list items of a tree are in its text, and how a few of them are cut out to be parsed alone.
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

export type ItemPlaces = Map<ListItem, ItemPlace>;

/** A list, and the items that it is inside, the outermost first. */
export interface NestedList {
  readonly list: List;
  readonly holders: readonly ListItem[];
}

/** The line after a parsed block. The position of a list or an item can reach further than its last block does. */
function endOf(node: Nodes): number {
  const last = node.type === "list" || node.type === "listItem" ? node.children.at(-1) : undefined;
  if (last) return endOf(last);
  const { line = 0, column } = node.position?.end ?? {};
  return column === 1 ? line - 1 : line;
}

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
  const blocks = blocksIn(node);
  const inside =
    node.type === "listItem" && blocks.some((block) => block.type !== "paragraph")
      ? [...holders, node]
      : holders;
  for (const block of blocks) nestedLists(block, inside, found);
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
