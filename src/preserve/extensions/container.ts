// Prints a container that an extension defines, such as an MDX element or a `:::` directive. Its own syntax and its
// blocks are printed apart, so that a change to one leaves the other as it was.
import type { Nodes } from "mdast";
import { endingOf, type OwnSyntax, type PrintContext, trailingLines } from "../context.ts";
import { type EditedNode, Rewrite } from "../edited-tree.ts";
import { withFewestEscapes } from "../escapes.ts";
import { printInlineChildren } from "../inline.ts";
import { bodyOf, isContainerDirective, labelOf } from "../kinds.ts";
import { shiftMargin } from "../margin.ts";
import { hasAllChildren, type SourceNode } from "../source-tree.ts";
import { literalNode } from "../writer.ts";
import { withFittingFence } from "./fence.ts";
import { frameOf } from "./frame.ts";
import { EXTENSION_PATCHES } from "./patches.ts";
import {
  type ContainerPlace,
  innerMargin,
  layoutFor,
  spaceAbove,
  spaceInEmpty,
  withSpaceBelow,
} from "./spacing.ts";

/** The blocks of a container. `lead` is the margin of their first line, which `text` lacks. */
export interface PrintedBody {
  readonly lead: string;
  readonly text: string;
}

/** Stands for the blocks while a handler writes the syntax around them. Markdown has no use for this character. */
const BODY = "\uFDD1";

/**
 * `printBody` prints the blocks at the margin that it is given. The result is undefined if the container's handler
 * must lay out the whole of it.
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
  // Of an unknown syntax, only the source shows how it holds its blocks.
  if (!EXTENSION_PATCHES[block.node.type] && !(frame && mayKeep && !isEmpty)) return undefined;

  const place = { context, block, margin, frame, layout: layoutFor(context, block) };
  const kept = origin && mayKeep ? keptSyntax(place, origin) : undefined;
  const syntax = kept ?? (isEmpty ? undefined : writtenSyntax(place));
  if (!syntax) return undefined;
  const body = isEmpty ? undefined : printBody(innerMargin(place));
  const { head, tail } = isContainerDirective(block.node)
    ? withFittingFence(context.source, block, syntax, body?.text ?? "")
    : syntax;

  const ending = endingOf(context, origin);
  if (!body) return head + (tail && spaceInEmpty(place) + tail) + ending;
  const opening = head + spaceAbove(place, body.lead);
  if (!tail) return opening + body.text + trailingLines(context, block.origin, margin);
  return opening + withSpaceBelow(place, body.text) + tail + ending;
}

/** The opening and the closing as the source has them, with any new fields put in. */
function keptSyntax(
  { context, block, margin, frame }: ContainerPlace,
  origin: SourceNode,
): OwnSyntax | undefined {
  const patch = (old: OwnSyntax): OwnSyntax | undefined =>
    EXTENSION_PATCHES[block.node.type]?.({ context, edited: block, origin }, old);
  const head = frame?.opening ?? context.source.slice(origin.start, origin.end);
  const tail = frame?.closing ?? "";

  if (isContainerDirective(block.node)) {
    // All that can change is on the opening line, around the label.
    const { start = Infinity, end = Infinity } = labelOf(origin) ?? {};
    const line = patch({ head: head.slice(0, start - origin.start), tail: head.slice(end - origin.start) });
    return line && { head: line.head + printLabel(context, block) + line.tail, tail };
  }
  const syntax = frame && origin.ownMeaning === block.ownMeaning ? { head, tail } : patch({ head, tail });
  const shift = (text: string): string => shiftMargin(text, origin.margin, margin);
  return syntax && { head: shift(syntax.head), tail: shift(syntax.tail) };
}

/** The opening and the closing as the container's handler writes them. */
function writtenSyntax({ context, block, margin }: ContainerPlace): OwnSyntax | undefined {
  const label = labelOf(block)?.node;
  const labels = label ? [{ ...label, children: [literalNode(printLabel(context, block))] }] : [];
  const text = context.writer.write({ ...block.node, children: [...labels, literalNode(BODY)] } as Nodes);
  const [head, tail] = text.split(BODY).map((part) => shiftMargin(part.trim(), "", margin, context.ending));
  return head === undefined || tail === undefined ? undefined : { head, tail };
}

function printLabel(context: PrintContext, directive: EditedNode): string {
  const label = labelOf(directive);
  if (!label) return "";
  const text = printInlineChildren(context, label, { margin: "", rewrite: label.rewrite }, "directiveLabel");
  return withFewestEscapes(context, text, { before: ":::a[", after: "]" });
}
