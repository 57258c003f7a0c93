// What a plugin asks for is not always what can stand in the file. Before a tree is printed, it is made to fit: the
// space goes with a removed badge, an admonition keeps its body, and an expression stays in its cell.
import type { Nodes } from "mdast";
import { opensAdmonition } from "./admonitions.ts";
import { allEditedNodes, type EditedNode, isInCell, isSurelyOrigin } from "./edited-tree.ts";
import { withEscapedPipes } from "./extensions/cell-values.ts";
import { fieldText, type NormalNode } from "./normalize.ts";

/** White space has no place at the start or the end of these. */
const TRIMMED = new Set([
  "paragraph",
  "heading",
  "tableCell",
  "emphasis",
  "strong",
  "delete",
  "link",
  "linkReference",
]);

/** Whether an inline node other than text has left `parent`. */
function hasLostNode({ node, origin, meaning, children }: EditedNode): boolean {
  if (!origin || origin.meaning === meaning || !TRIMMED.has(node.type)) return false;
  const kept = new Set(
    children.filter((one) => one.children.length > 0 || isSurelyOrigin(one)).map((one) => one.origin),
  );
  return origin.children.some((child) => child.node.type !== "text" && !kept.has(child));
}

/** Stands for a node beside a text. The edge of the block is a line break too. */
const signOf = (node: Nodes | undefined): string => (!node || node.type === "break" ? "\n" : "\0");

/** `children` without the white space and the breaks that a removed node has left. What `origin` had too stays. */
function withoutLeftSpace(origin: NormalNode, children: Nodes[]): Nodes[] {
  const old = `\n${origin.children.map(({ node }) => (node.type === "text" ? node.value : signOf(node))).join("")}\n`;
  const kept: Nodes[] = [];
  for (const [index, child] of children.entries()) {
    if (child.type === "text") {
      const text = signOf(children[index - 1]) + child.value + signOf(children[index + 1]);
      const single = (space: string, at: number): string => {
        if (old.includes(text.slice(Math.max(0, at - 1), at + space.length + 1))) return space;
        return space.includes("\n") ? "\n" : space.charAt(0);
      };
      const value = text.replace(/[ \t\n]{2,}/g, single).slice(1, -1);
      if (value) kept.push(value === child.value ? child : { ...child, value });
    } else if (child.type !== "break" || signOf(kept.at(-1)) !== "\n" || old.includes("\n\n"))
      kept.push(child);
  }
  return kept.slice(0, kept.findLastIndex(({ type }) => type !== "break") + 1);
}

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
    const isSame =
      isSurelyOrigin(body) ||
      body.parent?.children[body.index - 1] === head ||
      fieldText(node, "value") === fieldText(origin.node, "value");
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
    if (isBody.has(edited) && node.type === "code") {
      // A language or a blank line at either end would need a fence, which is no body.
      const value = node.value.replace(/^\s*\n|(?<=\S[ \t]*)\n\s*$/g, "");
      if (node.lang || node.meta || value !== node.value) node = { ...node, lang: null, meta: null, value };
      if (value.trim() === "") return { type: "paragraph", children: [] };
    }
    if (node.type.startsWith("mdx") && isInCell(edited)) node = withEscapedPipes(node);
    if (edited.children.length === 0) return node;

    let children = edited.children
      .flatMap((child) => (isBody.has(child) ? [] : [child, bodies.get(child) ?? []].flat()))
      .map(fit);
    if (origin && hasLostNode(edited)) children = withoutLeftSpace(origin, children);
    const isSame =
      children.length === edited.children.length &&
      children.every((child, index) => child === edited.children[index]?.node);
    return isSame ? node : ({ ...node, children } as Nodes);
  };
  return fit(root);
}
