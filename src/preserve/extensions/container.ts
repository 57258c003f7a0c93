// Prints a container that an extension defines, such as an MDX element or a `:::` directive. Its own syntax and its
// blocks are printed apart, so that a change to one leaves the other as it was.
import type { Nodes } from "mdast";
import { endingOf, type OwnSyntax, type PrintContext } from "../context.ts";
import { type EditedNode, Rewrite } from "../edited-tree.ts";
import { withFewestEscapes } from "../escapes.ts";
import { printInlineChildren } from "../inline.ts";
import { bodyOf, isModuleCode } from "../kinds.ts";
import { shiftLines, shiftMargin, withoutLastEnding } from "../margin.ts";
import { hasAllChildren, type SourceNode } from "../source-tree.ts";
import { literalNode } from "../writer.ts";
import { longestFence } from "./directive.ts";
import { type ContainerFrame, type ContainerLayout, frameOf, layoutOf, lengthWithoutSpace } from "./frame.ts";
import { EXTENSION_PATCHES } from "./patches.ts";

/** The blocks of a container. `lead` is the margin of their first line, which `text` lacks. */
export interface PrintedBody {
  readonly lead: string;
  readonly text: string;
}

const isDirective = ({ node }: EditedNode): boolean => (node.type as string) === "containerDirective";
const labelOf = <Node extends EditedNode | SourceNode>(parent: Node): Node | undefined =>
  bodyOf<EditedNode | SourceNode>(parent).length < parent.children.length
    ? (parent.children[0] as Node)
    : undefined;

/**
 * `printBody` prints the blocks at the margin that it is given. The result is undefined if the container's handler
 * must write its syntax around them.
 */
export function printContainer(
  context: PrintContext,
  block: EditedNode,
  margin: string,
  printBody: (inner: string) => PrintedBody,
): string | undefined {
  const origin = block.origin && hasAllChildren(block.origin) ? block.origin : undefined;
  const frame = origin && frameOf(context.source, origin);
  const isEmpty = bodyOf(block).length === 0;
  const mayKeep = block.rewrite < Rewrite.ownSyntax;
  if (!EXTENSION_PATCHES[block.node.type] && !(frame && mayKeep && !isEmpty)) return undefined;

  const kept = origin && mayKeep ? keptSyntax(context, block, origin, frame, margin) : undefined;
  if (isEmpty && !kept) return undefined;
  const syntax = kept ?? writtenSyntax(context, block, margin);
  if (!syntax) return undefined;
  const ending = endingOf(context, origin);
  if (isEmpty) {
    const { head, tail } = withFence(context, block, syntax, "");
    const needsBreak = tail !== "" && (frame !== undefined || isDirective(block));
    return head + (needsBreak ? context.ending + margin : "") + tail + ending;
  }

  const layout = layoutFor(context, block);
  const inPlace = frame && origin.margin === margin && block.rewrite === Rewrite.nothing;
  const body = printBody(inPlace ? origin.childMargin : margin + layout.indent);
  const { head, tail } = withFence(context, block, syntax, body.lead + body.text);
  const place = { context, block, margin, layout, frame };
  const opening =
    head.slice(0, frame ? undefined : lengthWithoutSpace(head, margin)) + spaceAbove(place, body.lead);
  return tail === ""
    ? opening + body.text + linesAfter(place)
    : opening + withSpaceBelow(place, body.text) + tail + ending;
}

/** The opening and the closing as the source has them, with any new fields put in. */
function keptSyntax(
  context: PrintContext,
  block: EditedNode,
  origin: SourceNode,
  frame: ContainerFrame | undefined,
  margin: string,
): OwnSyntax | undefined {
  const patch = EXTENSION_PATCHES[block.node.type];
  const edit = { context, edited: block, origin };
  const shift = (text: string): string => shiftMargin(text, origin.margin, margin);
  const whole = context.source.slice(origin.start, origin.end);
  let old: OwnSyntax | undefined = { head: frame?.opening ?? whole, tail: frame?.closing ?? "" };
  if (!isDirective(block)) {
    if (!frame || origin.ownMeaning !== block.ownMeaning) old = patch?.(edit, old);
    return old && { head: shift(old.head), tail: shift(old.tail) };
  }

  // The opening line of a directive holds its label, which is a child.
  const [line = "", closing = ""] = frame
    ? [frame.opening, frame.closing]
    : [/^.*/.exec(whole)?.[0], /(?<=[\r\n][ \t>]*):+[ \t]*$/.exec(whole)?.[0]];
  const label = labelOf(origin);
  const around = label
    ? { head: line.slice(0, label.start - origin.start), tail: line.slice(label.end - origin.start) }
    : { head: line, tail: "" };
  const opening = patch?.(edit, around);
  return opening && { head: opening.head + printLabel(context, block) + opening.tail, tail: closing };
}

function printLabel(context: PrintContext, block: EditedNode): string {
  const label = labelOf(block);
  if (!label) return "";
  const text = printInlineChildren(context, label, { margin: "", rewrite: label.rewrite }, "directiveLabel");
  return withFewestEscapes(context, text, { before: ":::a[", after: "]" });
}

/** Stands for the blocks while a handler writes the syntax around them. Markdown has no use for this character. */
const BODY = "\uFDD1";

/** The opening and the closing as the container's handler writes them. */
function writtenSyntax(context: PrintContext, block: EditedNode, margin: string): OwnSyntax | undefined {
  const label = labelOf(block)?.node;
  const labels = label ? [{ ...label, children: [literalNode(printLabel(context, block))] }] : [];
  const text = context.writer.write({ ...block.node, children: [...labels, literalNode(BODY)] } as Nodes);
  const [head, tail] = text.split(BODY).map((part) => shiftMargin(part.trim(), "", margin, context.ending));
  return head === undefined || tail === undefined ? undefined : { head, tail };
}

/** Gives a directive more colons if a line in it would close it, and a closing if it can no longer do without. */
function withFence(context: PrintContext, block: EditedNode, syntax: OwnSyntax, body: string): OwnSyntax {
  if (!isDirective(block)) return syntax;
  const { origin, rewrite, parent, index } = block;
  const own = /^:*/.exec(syntax.head)?.[0].length ?? 0;
  const oldBody = origin && rewrite === Rewrite.nothing ? bodyOf(origin) : [];
  // Lines that were there before did not close it, perhaps because they are indented.
  const harmless = longestFence(context.source.slice(oldBody[0]?.lineStart ?? 0, oldBody.at(-1)?.end ?? 0));
  const longest = longestFence(body);
  const fence = ":".repeat(longest > harmless ? Math.max(own, longest + 1) : own);
  const mayStayOpen = block.stayed && rewrite === Rewrite.nothing && index + 1 === parent?.children.length;
  const tail = syntax.tail || (mayStayOpen ? "" : fence);
  const widen = (text: string): string =>
    text.replace(/^:+/, (old) => (old.length < fence.length ? fence : old));
  return { head: widen(syntax.head), tail: widen(tail) };
}

/** The layout that a container had, else that of the one above it, else the usual one in the file. */
function layoutFor(context: PrintContext, { node, origin, parent, index }: EditedNode): ContainerLayout {
  const models = [origin, parent?.children[index - 1]?.origin, parent?.children[index + 1]?.origin];
  for (const model of models) {
    const layout = model?.node.type === node.type && layoutOf(context.source, model);
    if (layout) return layout;
  }
  const indent = (node.type as string) === "mdxJsxFlowElement" ? "  " : "";
  return context.style.layouts.get(node.type) ?? { indent, blankAbove: false, blankBelow: false };
}

interface ContainerPlace {
  readonly context: PrintContext;
  readonly block: EditedNode;
  readonly margin: string;
  readonly layout: ContainerLayout;
  readonly frame: ContainerFrame | undefined;
}

/** What is known of the first block (`at` is 0) or the last (-1), which is next to the container's own syntax. */
function edgeOf(
  { block }: ContainerPlace,
  at: 0 | -1,
): { old: SourceNode | undefined; isSame: boolean; needsBlank: boolean } {
  const [now, old] = [bodyOf(block).at(at) as EditedNode, block.origin && bodyOf(block.origin).at(at)];
  const isSame = now.origin === old && block.rewrite === Rewrite.nothing;
  const wasMisread = now.rewrite > Rewrite.nothing || (block.rewrite > Rewrite.nothing && now.origin !== old);
  return { old, isSame, needsBlank: !isSame && (wasMisread || isModuleCode(now.node)) };
}

/** What stands between the opening and the first block, whose margin is `lead`. */
function spaceAbove(place: ContainerPlace, lead: string): string {
  const { context, block, margin, layout, frame } = place;
  const { old, isSame, needsBlank } = edgeOf(place, 0);
  if (frame && old && !old.startsLine && isSame) return frame.above;
  if (frame && old?.startsLine && (layout.blankAbove || !needsBlank)) {
    const [, lineEnd = "", blankLines = ""] = /^([^\r\n]*(?:\r\n?|\n))(.*)$/s.exec(frame.above) ?? [];
    return lineEnd + shiftLines(blankLines, block.origin?.margin ?? "", margin) + lead;
  }
  return context.ending + (layout.blankAbove || needsBlank ? margin.trimEnd() + context.ending : "") + lead;
}

/** `body` with what stands between it and the closing. */
function withSpaceBelow(place: ContainerPlace, body: string): string {
  const { context, block, margin, layout, frame } = place;
  const { old, isSame, needsBlank } = edgeOf(place, -1);
  if (frame && old && !old.endsLine && isSame) return withoutLastEnding(body) + frame.below;
  if (frame?.closing && old?.endsLine && (layout.blankBelow || !needsBlank)) {
    const from = block.origin?.margin ?? "";
    const blankLines = frame.below.replace(/[^\r\n]*$/, "");
    const inPlace = from === margin && block.rewrite === Rewrite.nothing;
    return body + (inPlace ? frame.below : shiftLines(blankLines, from, margin) + margin);
  }
  return body + (layout.blankBelow || needsBlank ? margin.trimEnd() + context.ending : "") + margin;
}

/** The blank lines at the end of a container that has no closing. */
function linesAfter({ context, block: { origin }, margin }: ContainerPlace): string {
  const last = origin && bodyOf(origin).at(-1);
  return last
    ? shiftLines(context.source.slice(last.nextLineStart, origin.nextLineStart), origin.margin, margin)
    : "";
}
