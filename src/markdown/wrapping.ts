// The text of a list item that goes on past its first line.
import type { Nodes } from "mdast";
import { type Blocks, rowAt } from "./blocks.ts";
import { itemPrefixOf } from "./item-prefix.ts";
import { expandTabs, followPath, skipSpace, widthOf } from "./prefix.ts";
import { parseTree } from "./remark.ts";
import { isBlank, restOfLeaf, textStart } from "./rows.ts";
import type { Item } from "./structure.ts";

/** Text that markdown counts into an item only because no blank line ends it: it is not indented under the marker. */
export function unindentedLines(blocks: Blocks, item: Item): number[] {
  const margin = widthOf(itemPrefixOf(blocks, item).indent);
  return blocks.rows.slice(item.line + 1, item.last + 1).flatMap((row, index) => {
    if (isBlank(row) || row.opens.length > 0) return [];
    const { depth, column } = followPath(row.text, row.path.slice(0, item.level + 1));
    const isOutside = depth <= item.level && skipSpace(expandTabs(row.text), column) <= margin;
    return isOutside ? item.line + 1 + index : [];
  });
}

/** The lines that continue the paragraph on an item's first line. */
export function wrappedLines({ rows }: Blocks, item: Item): number[] {
  return restOfLeaf(rows, item.line, "paragraph");
}

/** What must not have other text put into it, by the type of its node. */
const UNBREAKABLE: Readonly<Partial<Record<Nodes["type"], string>>> = {
  link: "a link",
  image: "an image",
  inlineCode: "a code span",
  html: "an HTML tag",
};

/** Brackets that open on the first line and close on a later one, as those of a reference or a wiki link do. */
const OPEN_BRACKET = /^[^\n]*(?<!\\)\[[^[\]\n]*\n[^[\]]*\]/;

/**
 * A line that leaves nothing open: plain text, code spans of one word, and brackets or links with plain text in them.
 * remark takes long over a paragraph of thousands of lines, and need not be asked about such a line.
 */
const ALL_CLOSED = /^(?:[^[`<\\]|`[\w.-]+`(?!`)|\[[^[\]`<\\]*\](?:\([\w./:#-]*\)|(?![([])))*$/;

/** If an item's first line ends inside something that goes on below, such as a link: its name. */
export function constructAtLineEnd(blocks: Blocks, item: Item): string | undefined {
  const lines = [item.line, ...wrappedLines(blocks, item)];
  const first = rowAt(blocks, item.line);
  if (lines.length === 1 || ALL_CLOSED.test(first.text.slice(textStart(first)))) return undefined;
  // A word in front of the first line and an indent on the others keep them all one paragraph.
  const texts = lines.map((line) => rowAt(blocks, line)).map((row) => row.text.slice(textStart(row)));
  const text = `x ${texts.join("\n    ")}`;
  const find = (node: Nodes): string | undefined => {
    if (node.position?.start.line !== 1 || node.position.end.line === 1) return undefined;
    if (node.type === "break") return texts[0]?.endsWith("\\") ? "a line break" : undefined;
    return UNBREAKABLE[node.type] ?? ("children" in node ? node.children.map(find).find(Boolean) : undefined);
  };
  return find(parseTree(text)) ?? (OPEN_BRACKET.test(text.replace(/`[^`]*`/g, "")) ? "a link" : undefined);
}
