// A plugin ticks a task by setting `checked`. To GFM, a box such as `[>]` is only text, so a compiler would write a
// second box in front of it. Here `checked` changes the box that is there.
import type { ListItem, Nodes, Root } from "mdast";
import { blocksIn, listItemsOf, pairItems } from "../preserve/items.ts";
import { type MarkdownSyntax, type ParsedSource, reprint } from "../preserve/reprint.ts";
import { bomLength } from "../text/lines.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { opensWithTextBox, withBoxFirst } from "./text-box.ts";

/** Whether a plugin has set `checked` on a task that still has a box in its text. */
export const hasSecondBox = (item: ListItem): boolean =>
  typeof item.checked === "boolean" && opensWithTextBox(item);

/** The splice that makes the first box from `offset` on say `checked`. */
export function boxSplice(text: string, offset: number, checked: boolean): Splice {
  const start = text.indexOf("[", offset);
  return {
    start: start - Number(text[start - 1] === "\\"),
    end: text.indexOf("]", start) + 1,
    text: checked ? "[x]" : "[ ]",
  };
}

/** A tree with other items. It copies only what holds one that differs, and leaves `node` as it is. */
function mapItems(node: Nodes, change: (item: ListItem) => ListItem): Nodes {
  const own = node.type === "listItem" ? change(node) : node;
  const blocks = blocksIn(own);
  const children = blocks.map((child) => mapItems(child, change));
  return children.every((child, index) => child === blocks[index]) ? own : ({ ...own, children } as Nodes);
}

/** As `reprint`, for a tree that may have tasks on it. */
export function reprintWithBoxes(parsed: ParsedSource, given: Root, syntax: MarkdownSyntax): string {
  const tree = mapItems(given, withBoxFirst) as Root;
  const items = listItemsOf(tree).filter(hasSecondBox);
  if (items.length === 0) return reprint(parsed, tree, syntax).text;
  // The box can be part of any inline node, so it is changed in the output and not in the tree.
  const unchecked = mapItems(tree, (item) => (hasSecondBox(item) ? { ...item, checked: null } : item));
  const { text } = reprint(parsed, unchecked as Root, syntax);
  const printed = pairItems(tree, text === parsed.source ? parsed.tree : syntax.parse(text));
  const splices = items.flatMap((item) => {
    const offset = printed.get(item)?.position?.start.offset;
    return offset === undefined ? [] : boxSplice(text, offset + bomLength(text), !!item.checked);
  });
  return applySplices(text, splices);
}
