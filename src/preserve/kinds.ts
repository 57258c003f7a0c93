// What kind of thing each type of node is. It covers mdast, and the extensions that most documentation sites use:
// MDX, directives and math. A node of any other extension is judged by what it holds.
import type { Nodes } from "mdast";

const types = (...lines: string[]): ReadonlySet<string> => new Set(lines.join(" ").split(" "));

/** These hold blocks, even when they are empty. */
export const BLOCK_HOLDERS = types(
  "root blockquote list listItem footnoteDefinition table",
  "mdxJsxFlowElement containerDirective",
);

export const INLINE_HOLDERS = types(
  "paragraph heading tableCell emphasis strong delete link linkReference",
  "mdxJsxTextElement textDirective leafDirective",
);

export const BLOCK_TYPES = types(
  "paragraph heading list blockquote code table thematicBreak definition",
  "mdxJsxFlowElement mdxFlowExpression mdxjsEsm containerDirective leafDirective math",
);

export const INLINE_TYPES = types(
  "text emphasis strong delete inlineCode break link linkReference image imageReference footnoteReference",
  "mdxJsxTextElement mdxTextExpression textDirective inlineMath",
);

/** Markdown cannot write these without children, so an empty one is as good as none. */
export const NOTHING_IF_EMPTY = types("paragraph list table emphasis strong delete");

/** An `import` or `export` of MDX. It is one only at the very start of a line, however deep in elements it stands. */
export const isModuleCode = ({ type }: { type: string }): boolean => type === "mdxjsEsm";

export const isContainerDirective = ({ type }: { type: string }): boolean => type === "containerDirective";

interface NodeWithChildren<Child> {
  readonly node: Nodes;
  readonly children: readonly Child[];
}

/** The `[label]` of a container directive. It is the first child in the tree, but stands in the opening line. */
export function labelOf<Child extends { readonly node: Nodes }>({
  node,
  children: [first],
}: NodeWithChildren<Child>): Child | undefined {
  const data = first?.node.type === "paragraph" ? first.node.data : undefined;
  return isContainerDirective(node) && data && "directiveLabel" in data && data.directiveLabel
    ? first
    : undefined;
}

/** The children of a container that stand between its opening and its closing. */
export function bodyOf<Child extends { readonly node: Nodes }>(
  parent: NodeWithChildren<Child>,
): readonly Child[] {
  return labelOf(parent) ? parent.children.slice(1) : parent.children;
}
