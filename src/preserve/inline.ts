// Prints the nodes that hold no blocks: paragraphs, headings, code, and the text, links and emphasis inside them.
import type { Nodes, Parents } from "mdast";
import type { ConstructName } from "mdast-util-to-markdown";
import { printBodyFence } from "./admonitions.ts";
import { copySource, type PrintContext, writeAnew } from "./context.ts";
import { type EditedNode, Rewrite, reusableOrigin } from "./edited-tree.ts";
import { markSiteEscapes, withOptionalEscapes } from "./escapes.ts";
import { EXTENSION_PATCHES } from "./extensions/patches.ts";
import { fieldText, type NormalNode } from "./normalize.ts";
import { patchOwnSyntax } from "./patch.ts";
import type { SourceNode } from "./source-tree.ts";
import { splitIntoFragments, type TextFragment } from "./words.ts";
import { literalNode, type NodeSurroundings } from "./writer.ts";

export interface InlinePlace extends NodeSurroundings {
  readonly margin: string;
  /** The `rewrite` of the block that the node is in. Inline nodes have none of their own. */
  readonly rewrite: number;
  /** The fragments that an ancestor worked out. A new node around old words, such as a link, uses these. */
  readonly words?: ReadonlyMap<EditedNode, readonly TextFragment[]> | undefined;
}

/**
 * What decides the escaping of children, for each kind of parent: the constructs that its handler in
 * mdast-util-to-markdown enters, and the characters before and after the children.
 */
const CHILD_SURROUNDINGS: Readonly<Record<string, readonly [readonly string[], string, string]>> = {
  paragraph: [["paragraph", "phrasing"], "\n", "\n"],
  heading: [["headingAtx", "phrasing"], "# ", "\n"],
  setext: [["headingSetext", "phrasing"], "\n", "\n"],
  tableCell: [["table", "tableRow", "tableCell", "phrasing"], "|", "|"],
  link: [["link", "label"], "[", "]"],
  linkReference: [["linkReference", "label"], "[", "]"],
  emphasis: [["emphasis"], "*", "*"],
  strong: [["strong"], "*", "*"],
  delete: [["strikethrough"], "~", "~"],
  mdxJsxTextElement: [["mdxJsxTextElement"], ">", "<"],
  textDirective: [["textDirective", "label", "textDirectiveLabel"], "[", "]"],
  leafDirective: [["leafDirective", "label", "leafDirectiveLabel", "phrasing"], "[", "]"],
  directiveLabel: [["containerDirective", "label", "containerDirectiveLabel", "phrasing"], "[", "]"],
  other: [["phrasing"], "[", "]"],
};

/** This many characters before a text are enough to see whether it would open a list or continue a URL. */
const LOOK_BEHIND = 12;

export function printInline(context: PrintContext, edited: EditedNode, place: InlinePlace): string {
  const { node, origin } = edited;
  const { margin, rewrite } = place;
  const hasChildren = edited.children.length > 0;
  const same = reusableOrigin(edited);
  // A bare URL takes in what comes to stand beside it, such as a curly quote. Brackets around it end that.
  const needsBrackets = rewrite > Rewrite.nothing && showsItsUrl(node) && hasNewEdge(edited);
  if (same && !needsBrackets && (rewrite < Rewrite.ownSyntax || !hasChildren))
    return copySource(context, same, same.margin, margin);
  const fence = printBodyFence(context, edited, place);
  if (fence) return fence;
  if (rewrite >= Rewrite.everything) return writeAnew(context, node, margin, place);
  if (showsItsUrl(node)) {
    // A handler would put `<` and `>` around a URL that was bare.
    const bare = rewrite === Rewrite.nothing && origin && !/[[<]/.test(context.source.charAt(origin.start));
    return bare
      ? fieldText(edited.children[0]?.node ?? node, "value")
      : writeAnew(context, node, margin, place);
  }

  // The syntax of an extension is long and holds much to keep, so it is given up a step later.
  const givenUpAt = EXTENSION_PATCHES[node.type] ? Rewrite.ownSyntax : Rewrite.edges;
  const patchable =
    origin && (rewrite < givenUpAt || (hasChildren && edited.ownMeaning === origin.ownMeaning));
  const syntax = patchable && !isOwnLabel(context, origin) && patchOwnSyntax(context, edited, origin, margin);
  if (syntax) {
    const setext = node.type === "heading" && !syntax.head.startsWith("#");
    return (
      syntax.head + printInlineChildren(context, edited, place, setext ? "setext" : node.type) + syntax.tail
    );
  }
  const marking = { ...place, markEscapes: markSiteEscapes };
  if (!(hasChildren && (edited.hasSource || place.words))) return writeAnew(context, node, margin, marking);
  // Its handler writes new syntax around the children, which still keep their source.
  const children = [literalNode(printInlineChildren(context, edited, { ...place, margin: "" }))];
  return writeAnew(context, { ...node, children } as Nodes, margin, marking);
}

/** Whether the character before a node, or the word that touches its end, is another than it was. */
function hasNewEdge({ parent, index, origin }: EditedNode): boolean {
  const edges = (siblings: readonly NormalNode[] | undefined, at: number): string => {
    const [left, right] = [siblings?.[at - 1], siblings?.[at + 1]].map(
      (one) => one && fieldText(one.node, "value"),
    );
    return `${left?.slice(-1)} ${right?.split(/\s/)[0]}`;
  };
  return edges(parent?.children, index) !== edges(origin?.parent?.children, origin?.index ?? 0);
}

/** A link that can be written as its URL alone. */
function showsItsUrl(node: Nodes): boolean {
  if (node.type !== "link" || node.title || node.children.length !== 1) return false;
  const [text] = node.children;
  return (
    text?.type === "text" && ["", "mailto:", "http://"].some((scheme) => scheme + text.value === node.url)
  );
}

/** Whether the text of a link is also its target, as in `<url>`, a bare URL and `[label]`. Neither can change alone. */
function isOwnLabel(context: PrintContext, { node, start }: SourceNode): boolean {
  if (node.type === "linkReference" || node.type === "imageReference") return node.referenceType !== "full";
  return node.type === "link" && context.source[start] !== "[";
}

/** `kind` is a key of `CHILD_SURROUNDINGS`, for where the type of the parent does not say enough. */
export function printInlineChildren(
  context: PrintContext,
  parent: EditedNode,
  place: InlinePlace,
  kind: string = parent.node.type,
): string {
  const { children } = parent;
  const { margin, rewrite } = place;
  const [entered = [], opening = "", closing = ""] =
    CHILD_SURROUNDINGS[kind] ?? CHILD_SURROUNDINGS.other ?? [];
  const stack = [...(place.stack ?? []), ...(entered as ConstructName[])];
  const inherited = parent.origin ? undefined : place.words;
  const words = inherited ?? splitIntoFragments(context.source, parent, rewrite);

  // What text must escape depends on how its neighbours are written, so the other nodes are printed first.
  const printed = children.map((child, index) => {
    if (child.node.type === "text") return fieldText(child.node, "value");
    const edge = (sibling: EditedNode | undefined): string | undefined =>
      sibling && (sibling.node.type === "text" ? sibling.node.value : "`");
    const before = (edge(children[index - 1]) ?? opening).slice(-1);
    const after = (edge(children[index + 1]) ?? closing).charAt(0);
    return printInline(context, child, {
      margin,
      rewrite,
      words,
      stack,
      before,
      after,
      parent: parent.node as Parents,
    });
  });

  return children
    .map((child, index) => {
      const value = printed[index] as string;
      if (child.node.type !== "text") return value;
      const same = !words.has(child) && reusableOrigin(child);
      if (same) return copySource(context, same, same.margin, margin);
      const [previous, next] = [children[index - 1]?.node, children[index + 1]?.node];
      const before = previous?.type === "break" ? "\n" : (printed[index - 1]?.slice(-1) ?? opening);
      const after = printed[index + 1]?.charAt(0) ?? closing;
      const fragments = words.get(child) ?? [{ value }];
      const around = before + value + after;
      let offset = before.length;
      return fragments
        .map((fragment, at) => {
          const start = offset;
          offset += fragment.value.length;
          if (fragment.kept) return copySource(context, fragment.kept, fragment.kept.margin, margin);
          const text = { ...child.node, value: fragment.value } as Nodes;
          const siblings = [at === 0 && previous, text, at === fragments.length - 1 && next].filter(Boolean);
          const written = writeAnew(context, text, margin, {
            stack,
            parent: { ...parent.node, children: siblings } as Parents,
            before: around.slice(Math.max(0, start - LOOK_BEHIND), start),
            after: around.charAt(offset),
          });
          return withOptionalEscapes(written);
        })
        .join("");
    })
    .join("");
}
