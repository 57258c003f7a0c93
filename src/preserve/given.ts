// The mark that `verbatim` leaves on a node: the Markdown that the node was given as. It is kept in `data`, so that
// it survives when a plugin clones the tree.
import type { Nodes } from "mdast";
import { isContainerDirective } from "./kinds.ts";

export interface VerbatimMark {
  readonly markdown: string;
  /** The node as it was made, to tell whether a plugin has changed it since. */
  readonly shape: string;
  /** For a block that was given below another: that one's Markdown, and the blank lines between the two. */
  readonly above?: { readonly markdown: string; readonly blankLines: number } | undefined;
}

/** A node and all that it holds as text, without positions and data. */
export function shapeOf(node: object): string {
  return JSON.stringify(node, (key, value) =>
    ["position", "data", "parent"].includes(key) ? undefined : value,
  );
}

const markOf = ({ data }: Nodes): VerbatimMark | undefined =>
  (data as { verbatim?: VerbatimMark } | undefined)?.verbatim;

/**
 * Whether a node takes some of its syntax from where it stands: an item its list's bullet, a row its table's pipes,
 * and a paragraph its item's box or its directive's brackets. What it holds is still written as given.
 */
function followsParent({ type }: Nodes, parent: Nodes | undefined): boolean {
  if (type === "paragraph") return !!parent && (parent.type === "listItem" || isContainerDirective(parent));
  return type === "listItem" || type === "tableRow" || type === "tableCell";
}

/** What to write for a node from `verbatim`, unless it has been changed. */
export function givenMarkdown(node: Nodes, parent: Nodes | undefined): string | undefined {
  const mark = markOf(node);
  return mark && !followsParent(node, parent) && mark.shape === shapeOf(node) ? mark.markdown : undefined;
}

/** How many blank lines stood between two blocks, if they were given to `verbatim` in this order. */
export function givenBlankLines(left: Nodes, right: Nodes): number | undefined {
  const above = markOf(right)?.above;
  return above && above.markdown === markOf(left)?.markdown ? above.blankLines : undefined;
}
