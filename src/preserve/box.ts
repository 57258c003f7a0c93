// The box that opens a list item. GFM's `[ ]` and `[x]` are the item's `checked`; others, such as `[>]`, are text.
import type { ListItem } from "mdast";
import { type Draft, Level } from "./draft.ts";
import type { Page } from "./page.ts";
import { field } from "./shape.ts";

/** The item's checkbox and the space after it, if it has one. `old` is what the source had there. */
export function checkbox({ node, origin, children }: Draft, old: string | undefined): string {
  const { checked } = node as ListItem;
  if (typeof checked !== "boolean" || children[0]?.node.type !== "paragraph") return "";
  if (old && origin && field(origin.node, "checked") === String(checked)) return old;
  return `[${checked ? "x" : " "}]${old?.slice(3) ?? " "}`;
}

/**
 * Handlers escape every `[`, and to the tools that read `[>]` an escaped box is none. So a box that opens
 * `blocks`, the item's content, goes bare unless the source had escaped it or a try has shown that it must be.
 */
export function withBareBox(page: Page, item: Draft, blocks: string): string {
  const [box, first] = [/^\\(\[.\])(?=\s)/u.exec(blocks)?.[1], item.children[0]];
  if (!box || !first || item.level > Level.keep) return blocks;
  const had = (text: string): boolean => !!first.origin && page.source.startsWith(text, first.origin.start);
  return had(box) || (first.level === Level.keep && !had("\\")) ? blocks.slice(1) : blocks;
}

/** The same for every item in `text`, which the handlers wrote for a new list or item. */
export function withBareBoxes(draft: Draft, text: string): string {
  return draft.widened ? text : text.replace(/^([ \t>]*(?:[-+*]|\d+[.)])[ \t]+)\\(?=\[.\](?:\s|$))/gmu, "$1");
}
