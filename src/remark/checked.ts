// A plugin ticks a task by setting `checked`. To GFM, a box such as `[>]` is only text, so a compiler would write a
// second box in front of it. Here `checked` changes the box that is there.
import type { ListItem, Nodes, Root } from "mdast";
import { blocksIn, listItemsOf, pairItems } from "../preserve/items.ts";
import { type MarkdownSyntax, type ParsedSource, reprint } from "../preserve/reprint.ts";
import { bomLength } from "../text/lines.ts";
import { applySplices, type Splice } from "../text/splice.ts";

function opensWithBox({ children: [head] }: ListItem, symbol: string): boolean {
  const [first] = head?.type === "paragraph" || head?.type === "heading" ? head.children : [];
  // The box is a link if the file defines one of that name, and `[*` can open emphasis.
  if (first?.type === "linkReference") return first.label === symbol;
  return first?.type === "text" && (first.value === "[" || first.value.startsWith(`[${symbol}]`));
}

/** Whether a plugin has set `checked` on a task that still has a box in its text. */
export function hasSecondBox(item: ListItem): boolean {
  const { task, boxIsText } = item.data ?? {};
  return !!task && !!boxIsText && typeof item.checked === "boolean" && opensWithBox(item, task.symbol);
}

/** The splice that makes the first box from `offset` on say `checked`. */
export function boxSplice(text: string, offset: number, checked: boolean): Splice {
  const start = text.indexOf("[", offset);
  return {
    start: start - Number(text[start - 1] === "\\"),
    end: text.indexOf("]", start) + 1,
    text: checked ? "[x]" : "[ ]",
  };
}

function withoutChecked(node: Nodes, items: ReadonlySet<Nodes>): Nodes {
  const children = blocksIn(node).map((child) => withoutChecked(child, items));
  return children.length === 0
    ? node
    : ({ ...node, children, ...(items.has(node) && { checked: null }) } as Nodes);
}

/** As `reprint`, for a tree that may have tasks on it. */
export function reprintWithBoxes(parsed: ParsedSource, tree: Root, syntax: MarkdownSyntax): string {
  const items = listItemsOf(tree).filter(hasSecondBox);
  if (items.length === 0) return reprint(parsed, tree, syntax);
  // The box can be part of any inline node, so it is changed in the output and not in the tree.
  const text = reprint(parsed, withoutChecked(tree, new Set(items)) as Root, syntax);
  const printed = pairItems(tree, text === parsed.source ? parsed.tree : syntax.parse(text));
  const splices = items.flatMap((item) => {
    const offset = printed.get(item)?.position?.start.offset;
    return offset === undefined ? [] : boxSplice(text, offset + bomLength(text), !!item.checked);
  });
  return applySplices(text, splices);
}
