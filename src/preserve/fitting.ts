// What a plugin asks for is not always what can stand in the file. Before a tree is printed, it is made to fit: the
// space goes with a removed badge, an admonition keeps its body, and an expression stays in its cell.
import type { Nodes, Text } from "mdast";
import { isAdmonitionLine } from "../markdown/site-marks.ts";
import { allEditedNodes, type EditedNode, isInCell } from "./edited-tree.ts";
import { withEscapedPipes } from "./extensions/cell-values.ts";
import { fieldText, type NormalNode } from "./normalize.ts";

/** White space cannot stand at the start or the end of these. */
const TRIMMED = new Set(["paragraph", "heading", "tableCell", "emphasis", "strong", "delete"]);

const countNonText = ({ children }: NormalNode): number =>
  children.filter(({ node }) => node.type !== "text").length;

/** The texts among `children` without the white space that a removed node has left at the edge of a line. */
function withoutLeftSpace({ node, origin }: EditedNode, children: Nodes[], source: string): Nodes[] {
  const old = origin && source.slice(origin.start, origin.end);
  if (!TRIMMED.has(node.type) || /&#(?:x20|32);/.test(old ?? "")) return children;
  return children.map((child, index) => {
    if (child.type !== "text") return child;
    const isEdge = (sibling: Nodes | undefined): boolean => !sibling || sibling.type === "break";
    let value = child.value.replace(/[ \t\n]+/g, (space) => (space.includes("\n") ? "\n" : space));
    if (isEdge(children[index - 1])) value = value.replace(/^[ \t\n]+/, "");
    if (isEdge(children[index + 1])) value = value.replace(/(?<![ \t\n])[ \t\n]+$/, "");
    return value === child.value ? child : ({ ...child, value } satisfies Text);
  });
}

/** Whether a paragraph has a line such as `!!! note`. */
export const opensAdmonition = ({ node, children }: NormalNode): boolean =>
  node.type === "paragraph" &&
  children.some((child) => fieldText(child.node, "value").split("\n").some(isAdmonitionLine));

/** For each admonition's paragraph, its body, which remark takes for indented code. */
function admonitionBodies(nodes: readonly EditedNode[], source: string): Map<EditedNode, EditedNode> {
  const heads = new Map(nodes.filter(opensAdmonition).map((head) => [head.origin, head]));
  const bodies = new Map<EditedNode, EditedNode>();
  for (const body of heads.size > 0 ? nodes : []) {
    const { node, origin } = body;
    if (node.type !== "code" || !origin || /[`~]/.test(source.charAt(origin.start))) continue;
    const above = origin.parent?.children[origin.index - 1];
    const head = above && opensAdmonition(above) ? heads.get(above) : undefined;
    // New code elsewhere can have been paired with a body that was removed.
    const isSame = node.position || fieldText(node, "value") === fieldText(origin.node, "value");
    if (head && isSame && !bodies.has(head)) bodies.set(head, body);
  }
  return bodies;
}

/** The tree to print. It is the node of `root` itself if nothing had to change. */
export function fittedTree(root: EditedNode, source: string): Nodes {
  const bodies = admonitionBodies(allEditedNodes(root), source);
  const isBody = new Set(bodies.values());

  const fit = (edited: EditedNode): Nodes => {
    const { origin } = edited;
    let { node } = edited;
    // A language would need a fence, which is no body.
    if (isBody.has(edited) && node.type === "code" && (node.lang || node.meta))
      node = { ...node, lang: null, meta: null };
    if (node.type.startsWith("mdx") && isInCell(edited)) node = withEscapedPipes(node);
    if (edited.children.length === 0) return node;

    let children = edited.children
      .flatMap((child) => (isBody.has(child) ? [] : [child, bodies.get(child) ?? []].flat()))
      .map(fit);
    if (origin && origin.meaning !== edited.meaning && countNonText(edited) < countNonText(origin))
      children = withoutLeftSpace(edited, children, source);
    const isSame =
      children.length === edited.children.length &&
      children.every((child, index) => child === edited.children[index]?.node);
    return isSame ? node : ({ ...node, children } as Nodes);
  };
  return fit(root);
}
