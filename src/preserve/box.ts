// Prints the box that opens a list item. To GFM, `[ ]` and `[x]` are the item's `checked`, and any other box, such
// as `[>]`, is just text.
import type { ListItem } from "mdast";
import type { PrintContext } from "./context.ts";
import { type EditedNode, Rewrite } from "./edited-tree.ts";
import { fieldText } from "./normalize.ts";

/** The item's checkbox and the space after it, if it has one. `old` is what the source had there. */
export function printCheckbox({ node, origin, children }: EditedNode, old: string | undefined): string {
  const { checked } = node as ListItem;
  if (typeof checked !== "boolean" || children[0]?.node.type !== "paragraph") return "";
  if (old && origin && fieldText(origin.node, "checked") === String(checked)) return old;
  return `[${checked ? "x" : " "}]${old?.slice(3) ?? " "}`;
}

/**
 * Takes the backslash off a box that opens `blocks`, the printed content of an item. Handlers escape every `[`, but
 * tools that read `[>]` do not take `\[>]` for a box. The backslash stays if the source had it, if an earlier output
 * was misread without it, or if a changed text was found to need it.
 */
export function withBareBox(context: PrintContext, item: EditedNode, blocks: string): string {
  const [box, first] = [/^\\(\[.\])(?=\s)/u.exec(blocks)?.[1], item.children[0]];
  if (!box || !first || item.rewrite > Rewrite.nothing) return blocks;
  const wasBare = !!first.origin && context.source.startsWith(box, first.origin.start);
  return (first.rewrite === Rewrite.nothing ? !first.hasSource : wasBare) ? blocks.slice(1) : blocks;
}

/** The same for every item in `text`, which the handlers wrote for a new list or item. */
export function withBareBoxes(edited: EditedNode, text: string): string {
  return edited.hasRewrites
    ? text
    : text.replace(/^([ \t>]*(?:[-+*]|\d+[.)])[ \t]+)\\(?=\[.\](?:\s|$))/gmu, "$1");
}
