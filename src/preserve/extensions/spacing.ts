// The line breaks, blank lines and indentation between the own syntax of an extension's container and its blocks.
import type { PrintContext } from "../context.ts";
import { type EditedNode, Rewrite } from "../edited-tree.ts";
import { bodyOf, isContainerDirective, isModuleCode } from "../kinds.ts";
import { shiftLines, withoutLastEnding } from "../margin.ts";
import type { SourceNode } from "../source-tree.ts";
import { realNode } from "../writer.ts";
import { type ContainerFrame, type ContainerLayout, layoutOf } from "./frame.ts";

/** A container that is being printed at `margin`. `frame` is that of its origin. */
export interface ContainerPlace {
  readonly context: PrintContext;
  readonly block: EditedNode;
  readonly margin: string;
  readonly frame: ContainerFrame | undefined;
  readonly layout: ContainerLayout;
}

/** The layout that a container had, else that of a neighbour of its type, else the usual one in the file. */
export function layoutFor(
  context: PrintContext,
  { node, origin, parent, index }: EditedNode,
): ContainerLayout {
  for (const model of [origin, parent?.children[index - 1]?.origin, parent?.children[index + 1]?.origin]) {
    const layout = model?.node.type === node.type && layoutOf(context.source, model);
    if (layout) return layout;
  }
  // As the handlers of directives and of MDX elements have it.
  const indent = isContainerDirective(node) ? "" : "  ";
  return context.style.layouts.get(node.type) ?? { indent, blankAbove: false, blankBelow: false };
}

const isInPlace = ({ block, margin }: ContainerPlace): boolean =>
  block.origin?.margin === margin && block.rewrite === Rewrite.nothing;

/** The margin of a container's blocks. */
export function innerMargin(place: ContainerPlace): string {
  const { block, margin, layout } = place;
  const hadBlocks = !!block.origin && bodyOf(block.origin).length > 0;
  return hadBlocks && isInPlace(place) ? block.origin.childMargin : margin + layout.indent;
}

/** The first or the last block of a container. */
interface ContainerEdge {
  /** The block that was there in the source. */
  readonly old: SourceNode | undefined;
  readonly isSame: boolean;
  /** Whether only a blank line keeps it apart from the container's own syntax. */
  readonly needsBlank: boolean;
}

function edgeOf({ block }: ContainerPlace, at: 0 | -1): ContainerEdge {
  const [now, old] = [bodyOf(block).at(at) as EditedNode, block.origin && bodyOf(block.origin).at(at)];
  const isSame = now.origin === old && block.rewrite === Rewrite.nothing;
  const wasMisread = now.rewrite > Rewrite.nothing || (block.rewrite > Rewrite.nothing && now.origin !== old);
  return { old, isSame, needsBlank: !isSame && (wasMisread || isModuleCode(realNode(now.node))) };
}

const blankLine = ({ context, margin }: ContainerPlace): string => margin.trimEnd() + context.ending;

/** What stands between the opening and the first block, whose margin is `lead`. */
export function spaceAbove(place: ContainerPlace, lead: string): string {
  const { context, block, margin, layout, frame } = place;
  const { old, isSame, needsBlank } = edgeOf(place, 0);
  if (frame && old && !old.startsLine && isSame) return frame.above;
  if (frame && old?.startsLine && (layout.blankAbove || !needsBlank)) {
    const [, lineEnd = "", blankLines = ""] = /^([^\r\n]*(?:\r\n?|\n))(.*)$/s.exec(frame.above) ?? [];
    return lineEnd + shiftLines(blankLines, block.origin?.margin ?? "", margin) + lead;
  }
  return context.ending + (layout.blankAbove || needsBlank ? blankLine(place) : "") + lead;
}

/** The blank lines that stood above the closing, and the margin of its line. */
function linesBelow(place: ContainerPlace, { below }: ContainerFrame): string {
  const { block, margin } = place;
  if (isInPlace(place)) return below;
  return shiftLines(below.replace(/[^\r\n]*$/, ""), block.origin?.margin ?? "", margin) + margin;
}

/** `body` with what stands between it and the closing. */
export function withSpaceBelow(place: ContainerPlace, body: string): string {
  const { margin, layout, frame } = place;
  const { old, isSame, needsBlank } = edgeOf(place, -1);
  if (frame && old && !old.endsLine && isSame) return withoutLastEnding(body) + frame.below;
  if (frame?.closing && old?.endsLine && (layout.blankBelow || !needsBlank))
    return body + linesBelow(place, frame);
  return body + (layout.blankBelow || needsBlank ? blankLine(place) : "") + margin;
}

/** What stands between the opening and the closing of a container without blocks. */
export function spaceInEmpty(place: ContainerPlace): string {
  const { context, block, margin, frame } = place;
  const last = block.origin && bodyOf(block.origin).at(-1);
  // An element that was empty before has that space in its opening, and one that was all on one line stays so.
  if (!frame || (last && !last.endsLine)) return "";
  if (!frame.closing) return context.ending + margin;
  return last
    ? context.ending + linesBelow(place, frame).replace(/^.*[\r\n]/s, "")
    : frame.above + linesBelow(place, frame);
}
