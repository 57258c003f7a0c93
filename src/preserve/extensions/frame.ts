// Finds the parts of an extension's container in the source: its opening, its closing, and the white space between
// those and its blocks. They are told apart by where the blocks are, so this works for a syntax that is not known.
import { splitLines } from "../../text/lines.ts";
import { bodyOf, isContainerDirective } from "../kinds.ts";
import { stripMargin } from "../margin.ts";
import type { SourceNode } from "../source-tree.ts";

export interface ContainerFrame {
  readonly opening: string;
  /** From there to the line of the first block, or to the block itself if that is on the same line. */
  readonly above: string;
  /** From the line after the last block to the closing, or from the block itself if that is on the same line. */
  readonly below: string;
  /** Empty if the container ends with its last block. */
  readonly closing: string;
}

/** How a container sets its blocks apart from its own syntax. A new container follows the others in this. */
export interface ContainerLayout {
  readonly indent: string;
  readonly blankAbove: boolean;
  readonly blankBelow: boolean;
}

/** The length of `text` without the white space and margins at its end. Its first line has no margin. */
export function lengthWithoutSpace(text: string, margin: string): number {
  const lines = splitLines(text);
  const last = lines.findLastIndex(
    (line, index) => index === 0 || stripMargin(line.text, margin).trim() !== "",
  );
  const above = lines.slice(0, last).reduce((sum, line) => sum + line.text.length + line.ending.length, 0);
  return above + (lines[last]?.text.trimEnd().length ?? 0);
}

/** The length of the blank lines and the margin that `lines` starts with. */
function leadingSpace(lines: string, margin: string): number {
  let length = 0;
  for (const { text, ending } of splitLines(lines)) {
    const content = stripMargin(text, margin).trimStart();
    if (content !== "") return length + text.length - content.length;
    length += text.length + ending.length;
  }
  return length;
}

/** With no blocks to go by, the opening of a directive is its first line. */
function emptyDirectiveFrame(text: string): ContainerFrame {
  const [, opening = "", above = "", below = "", closing = ""] =
    /^([^\r\n]*)(\r\n?|\n|$)([\s>]*)(.*)$/s.exec(text) ?? [];
  return { opening, above, below, closing };
}

/** Undefined for a container without blocks, unless it is a directive. */
export function frameOf(source: string, origin: SourceNode): ContainerFrame | undefined {
  const body = bodyOf(origin);
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last)
    return isContainerDirective(origin.node)
      ? emptyDirectiveFrame(source.slice(origin.start, origin.end))
      : undefined;
  const head = source.slice(origin.start, first.startsLine ? first.lineStart : first.start);
  const opening = head.slice(0, lengthWithoutSpace(head, origin.childMargin));
  const tail = source.slice(last.nextLineStart, origin.end);
  const space = last.endsLine
    ? leadingSpace(tail, origin.childMargin)
    : tail.length - tail.trimStart().length;
  return {
    opening,
    above: head.slice(opening.length),
    below: tail.slice(0, space),
    closing: tail.slice(space),
  };
}

/** Undefined unless the container has blocks on lines of their own. */
export function layoutOf(source: string, origin: SourceNode): ContainerLayout | undefined {
  const frame = bodyOf(origin)[0]?.startsLine && frameOf(source, origin);
  if (!frame) return undefined;
  const { margin, childMargin } = origin;
  return {
    indent: childMargin.startsWith(margin) ? childMargin.slice(margin.length) : "",
    blankAbove: splitLines(frame.above).filter(({ ending }) => ending).length > 1,
    blankBelow: /[\r\n]/.test(frame.below),
  };
}
