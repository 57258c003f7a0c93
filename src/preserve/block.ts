// Prints blocks and the containers around them. They call each other, as lists and blocks hold each other.
// A printed block ends with a line ending. It lacks the margin of its first line, which its parent writes.
import type { List, Nodes, Parents } from "mdast";
import type { Options } from "mdast-util-to-markdown";
import { widthOf } from "../markdown/prefix.ts";
import { opensAdmonition, withIndentedBody } from "./admonitions.ts";
import { gapsBetweenBlocks } from "./blank-lines.ts";
import { printCheckbox, withBareBox, withBareBoxes } from "./box.ts";
import {
  copySource,
  endingOf,
  type PrintContext,
  trailingLines,
  withEndingOf,
  writeAnew,
} from "./context.ts";
import { type EditedNode, hasSameNeighbours, Rewrite, reusableOrigin, wereAdjacent } from "./edited-tree.ts";
import { markSiteEscapes, withFewestEscapes } from "./escapes.ts";
import { type PrintedBody, printContainer } from "./extensions/container.ts";
import { withoutModuleWord } from "./extensions/module-words.ts";
import { printInline } from "./inline.ts";
import { bodyOf, isModuleCode } from "./kinds.ts";
import { itemMargin, withoutLastEnding } from "./margin.ts";
import { givenWithSign, itemMarkers, listSigns, originalSign } from "./markers.ts";
import { holdsBlocks, isStandardNode } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";
import { printTable } from "./table.ts";
import { literalNode, type NodeSurroundings, realNode } from "./writer.ts";

export function printRoot(context: PrintContext, root: EditedNode): string {
  const origin = syntaxOrigin(root);
  const [first, oldFirst] = [root.children[0], origin?.children[0]];
  if (!first) return "";
  // Blank lines at the top of the file are kept, except above front matter, which counts only on the first line.
  const startsAtTop = first.rewrite > Rewrite.nothing || (first.node.type === "yaml" && !first.stayed);
  const head = oldFirst && !startsAtTop ? context.source.slice(0, oldFirst.lineStart) : "";
  return (
    head +
    marginOf(context, first, "", "") +
    printBlocks(context, root, "", "") +
    trailingLines(context, origin, "")
  );
}

/** The origin of a node, as long as the node's own syntax may still be copied from it. */
const syntaxOrigin = (edited: EditedNode): SourceNode | undefined =>
  edited.rewrite < Rewrite.ownSyntax ? edited.origin : undefined;

function copyBlock(context: PrintContext, origin: SourceNode, margin: string): string {
  return copySource(context, origin, origin.margin, margin) + endingOf(context, origin);
}

/**
 * The margin to print a block at. `outer` is the margin of its parent, and `inner` is the least that a child of that
 * parent needs. A block keeps up to three more columns if it had them, or if the file nests its lists that way.
 */
function marginOf(context: PrintContext, block: EditedNode, outer: string, inner: string): string {
  const { origin, parent } = block;
  if (isModuleCode(realNode(block.node))) return "";
  // MkDocs goes by the indent of an admonition and of an item's paragraph, so that is given up last.
  const keepsIndent = opensAdmonition(block) || (block.node.type === "paragraph" && hasSameNeighbours(block));
  if (block.rewrite > (keepsIndent ? Rewrite.ownSyntax : Rewrite.nothing)) return inner;
  const oldParent = block.stayed ? origin?.parent : undefined;
  if (oldParent?.childMargin === inner && origin) return oldMargin(block, origin);
  if (block.node.type !== "list" || parent?.node.type !== "listItem" || block.index === 0) return inner;
  const ownIndent =
    oldParent && origin?.margin.startsWith(oldParent.margin) && origin.margin.slice(oldParent.margin.length);
  const nested = outer + (ownIndent || context.style.nesting || "");
  const extra = widthOf(nested) - widthOf(inner);
  return extra >= 0 && extra < 4 ? nested : inner;
}

/** The margin that a block had. For a list it is that of the item that is now first, which may have been further in. */
function oldMargin({ node, children: [first] }: EditedNode, origin: SourceNode): string {
  const opener = node.type === "list" && first?.stayed && first.rewrite === Rewrite.nothing && first.origin;
  return (opener || origin).margin;
}

/** What opens the first line of a block: its margin, but with no space after a last `>` if the source had none. */
function linePrefix(context: PrintContext, { origin }: EditedNode, margin: string): string {
  const lead = origin?.margin === margin ? context.source.slice(origin.lineStart, origin.start) : margin;
  return `${lead} ` === margin && !/[ \t]/.test(context.source.charAt(origin?.start ?? 0)) ? lead : margin;
}

/** The children of `parent`. `firstMargin` is given where the parent's marker decides the margin of the first one. */
function printBlocks(
  context: PrintContext,
  parent: EditedNode,
  outer: string,
  inner: string,
  firstMargin?: string,
): string {
  const gaps = gapsBetweenBlocks(context, parent, inner);
  const signs = listSigns(parent.children, context.writer.options);
  // `printItem` writes the box. A paragraph's handler would write it again if it saw that the parent is checked.
  const surroundings = {
    parent: { ...parent.node, checked: null } as Parents,
    options: parent.parent ? undefined : context.style.topLevel,
  };
  let local = context;
  const blocks = bodyOf(parent);
  return blocks
    .map((block, index) => {
      const margin = (index === 0 ? firstMargin : undefined) ?? marginOf(context, block, outer, inner);
      const sign = signs.get(block);
      local = withEndingOf(local, block);
      const printed = sign
        ? printList(local, block, margin, sign)
        : printBlock(local, block, margin, surroundings);
      const lines =
        margin === "" && opensWithText(block) ? withoutModuleWord(printed, context.parse) : printed;
      const space = spaceOnLine(context, block, blocks[index + 1]);
      const text = space === undefined ? lines : withoutLastEnding(lines) + space;
      const opensLine = index > 0 && spaceOnLine(context, blocks[index - 1], block) === undefined;
      return opensLine ? gaps[index - 1] + linePrefix(context, block, margin) + text : text;
    })
    .join("");
}

const opensWithText = ({ node }: EditedNode): boolean =>
  ["paragraph", "heading", "table"].includes(node.type);

/** The space between two blocks that shared a line, as in `<A /> <B />`, and still can. */
function spaceOnLine(
  context: PrintContext,
  left: EditedNode | undefined,
  right: EditedNode | undefined,
): string | undefined {
  if (!left?.origin || !right?.origin || right.origin.startsLine || !wereAdjacent(left, right))
    return undefined;
  const wasMisread = left.rewrite > Rewrite.nothing || right.rewrite > Rewrite.nothing;
  return wasMisread ? undefined : context.source.slice(left.origin.end, right.origin.start);
}

function printBlock(
  context: PrintContext,
  block: EditedNode,
  margin: string,
  surroundings: NodeSurroundings,
): string {
  const { node, rewrite } = block;
  const anew = (): string => writeBlock(context, block, margin, surroundings) + context.ending;
  if (rewrite >= Rewrite.everything || (node.type === "code" && needsFences(context, block))) return anew();
  const same =
    reusableOrigin(block) ??
    (rewrite === Rewrite.edges && block.children.length === 0 && unchangedOrigin(block));
  if (same) return copyBlock(context, same, margin);
  if (!isStandardNode(node) && holdsBlocks(block)) {
    const text = printContainer(context, block, margin, (inner) => printBody(context, block, margin, inner));
    if (text !== undefined) return text;
  }
  if (!block.hasSource) return anew();
  const origin = syntaxOrigin(block);
  if (node.type === "table") return (origin && printTable(context, block, origin, margin)) ?? anew();
  if (!holdsBlocks(block)) {
    const text = printInline(context, block, { ...surroundings, margin, rewrite });
    return finishBlock(context, block, text, margin) + context.ending;
  }

  const [first, oldFirst] = [block.children[0], origin?.children[0]];
  if (!first || bodyOf(block).length === 0) return anew();
  // A quote or a footnote keeps its opening around the new children.
  if (origin && oldFirst && isStandardNode(node) && origin.ownMeaning === block.ownMeaning) {
    const inner = margin + origin.childMargin.slice(origin.margin.length);
    const opening = copySource(context, { start: origin.start, end: oldFirst.start }, origin.margin, margin);
    const asItWas = first.origin === oldFirst && first.rewrite === Rewrite.nothing;
    const head = node.type === "blockquote" && !asItWas ? "> " : opening;
    const body = printBlocks(context, block, margin, inner, asItWas ? undefined : inner);
    return head + body + trailingLines(context, origin, margin);
  }
  // Otherwise its handler writes new syntax around the children, which still keep their source.
  const children = [literalNode(withoutLastEnding(printBlocks(context, block, "", "", "")))];
  return writeAnew(context, { ...node, children } as Nodes, margin, surroundings) + context.ending;
}

/** Has the handlers write a whole block. A site generator's syntax in it stays unescaped, where that reads back. */
function writeBlock(
  context: PrintContext,
  block: EditedNode,
  margin: string,
  surroundings: NodeSurroundings,
): string {
  const markEscapes = block.rewrite < Rewrite.everything ? markSiteEscapes : undefined;
  const text = writeAnew(context, block.node, margin, { ...surroundings, markEscapes });
  return finishBlock(context, block, text, margin);
}

function finishBlock(context: PrintContext, block: EditedNode, text: string, margin: string): string {
  const lines = withFewestEscapes(context, text, { margin, before: itemOpening(block) });
  return withIndentedBody(context, block, lines, margin);
}

function printBody(context: PrintContext, container: EditedNode, outer: string, inner: string): PrintedBody {
  const first = bodyOf(container)[0] as EditedNode;
  const lead = linePrefix(context, first, marginOf(context, first, outer, inner));
  return { lead, text: printBlocks(context, container, outer, inner) };
}

/** What stands before a block that opens a list item, where brackets could be read as a box. */
function itemOpening({ parent, index }: EditedNode): string {
  if (index > 0 || parent?.node.type !== "listItem") return "";
  return typeof parent.node.checked === "boolean" ? "- [ ] " : "- ";
}

const unchangedOrigin = ({ origin, meaning }: EditedNode): SourceNode | undefined =>
  origin?.meaning === meaning ? origin : undefined;

/**
 * Whether the source of a code block would mean something else in its new place. Indented code would join a list,
 * a footnote or other indented code above it, and a fence that never closes would take in all that follows.
 */
function needsFences(context: PrintContext, code: EditedNode): boolean {
  const { origin, parent, index } = code;
  if (!origin) return false;
  const text = context.source.slice(origin.start, origin.end);
  const fence = /^(?:`+|~+)/.exec(text)?.[0];
  if (fence) {
    const closed = /[\r\n][ \t>]*([`~]+)[ \t]*$/.exec(text)?.[1]?.startsWith(fence);
    return !closed && !(code.stayed && index + 1 === parent?.children.length);
  }
  const above = parent?.children[index - 1];
  const indentedCode =
    above?.origin?.node.type === "code" && /[ \t]/.test(context.source.charAt(above.origin.start));
  const takesIn = indentedCode || above?.node.type === "list" || above?.node.type === "footnoteDefinition";
  return takesIn && !wereAdjacent(above, code);
}

/** `sign` is the bullet of the items, or what follows their numbers. */
function printList(context: PrintContext, list: EditedNode, margin: string, sign: string): string {
  if (list.node.type !== "list")
    return writeAnew(context, literalNode(givenWithSign(list, sign)), margin) + context.ending;
  const same = reusableOrigin(list);
  if (same?.margin === margin && originalSign(list) === sign) return copyBlock(context, same, margin);
  if (list.rewrite >= Rewrite.everything || !list.hasSource) {
    const bullets = { bullet: sign, bulletOther: sign === "-" ? "*" : "-" };
    const options = ((list.node as List).ordered ? { bulletOrdered: sign } : bullets) as Options;
    return withBareBoxes(list, writeBlock(context, list, margin, { options })) + context.ending;
  }
  const gaps = gapsBetweenBlocks(context, list, margin);
  const markers = itemMarkers(context, list, sign);
  const origin = syntaxOrigin(list);
  const inPlace = origin && oldMargin(list, origin) === margin;
  // A new item takes its margin, line ending and padding from the item above it, so these carry over in the loop.
  let itemAt = margin;
  let local = context;
  let model = origin?.children[0];
  return list.children
    .map((item, index) => {
      if (item.stayed) model = item.origin;
      if (index > 0 && inPlace && item.stayed && item.rewrite === Rewrite.nothing)
        itemAt = item.origin?.margin ?? itemAt;
      local = withEndingOf(local, item);
      const text = printItem(local, item, itemAt, markers[index] as string, model);
      return index === 0 ? text : gaps[index - 1] + linePrefix(context, item, itemAt) + text;
    })
    .join("");
}

/** `model` is the parsed item whose padding a new item takes. */
function printItem(
  context: PrintContext,
  item: EditedNode,
  margin: string,
  marker: string,
  model: SourceNode | undefined,
): string {
  const same = reusableOrigin(item);
  if (same?.margin === margin && same.marker === marker) return copyBlock(context, same, margin);
  const [origin, first] = [syntaxOrigin(item), item.children[0]];
  const padding = item.rewrite === Rewrite.nothing ? ((origin ?? model)?.padding ?? " ") : " ";
  const inner = itemMargin(margin, marker, padding);
  if (!first) return marker + context.ending;
  if (item.rewrite >= Rewrite.everything || !item.hasSource)
    return writeNewItem(context, item, marker, padding, inner);

  const oldFirst = origin?.children[0];
  // What stood between the marker and the first child: white space, and perhaps a box.
  const opening =
    origin && oldFirst
      ? copySource(
          context,
          { start: origin.start + origin.marker.length, end: oldFirst.start },
          origin.childMargin,
          inner,
        )
      : "";
  const [, space = "", oldBox] = /^([^[]*)(\[.*)?$/s.exec(opening) ?? [];
  const box = printCheckbox(item, oldBox);

  const unshifted = first.rewrite === Rewrite.nothing || first.origin?.margin === origin?.childMargin;
  const keepsOpening = item.rewrite === Rewrite.nothing && first.stayed && unshifted;
  const printWith = (head: string, lead?: string): string => {
    const blocks = printBlocks(context, item, margin, inner, lead);
    return marker + head + box + (box === "" ? withBareBox(context, item, blocks) : blocks);
  };
  if (keepsOpening && first.origin === oldFirst) return printWith(space);
  // If an item has lost its text, the list nested in it stays on a line of its own. That leaves a bare marker, which
  // cannot be the first item of a nested list: it would be read as part of the text above.
  if (keepsOpening && first.node.type === "list" && padding === " " && (item.index > 0 || !origin?.margin)) {
    const lead = marginOf(context, first, margin, inner);
    return printWith(context.ending + lead, lead);
  }
  return printWith(padding, inner);
}

/** Has the pipeline's handler write an item, and then gives it the marker and padding of the list that it joins. */
function writeNewItem(
  context: PrintContext,
  item: EditedNode,
  marker: string,
  padding: string,
  inner: string,
): string {
  const list = { type: "list", children: [item.node] } as List;
  const markEscapes = item.rewrite < Rewrite.everything ? markSiteEscapes : undefined;
  const marked = context.writer.write(list, { options: { listItemIndent: "one" }, markEscapes });
  const text = withBareBoxes(item, withFewestEscapes(context, marked, {}));
  const content = literalNode(text.replace(/^(?:[-+*] ?| {2})/gm, ""));
  return marker + padding + writeAnew(context, content, inner) + context.ending;
}
