// What every part of the printer works from, and its two ways to make text: to copy it from the source, or
// to write it anew.
import type { Nodes, Root } from "mdast";
import type { Span } from "../text/splice.ts";
import type { EditedNode } from "./edited-tree.ts";
import { bodyOf } from "./kinds.ts";
import type { DefinitionFinder } from "./labels.ts";
import { shiftLines, shiftMargin } from "./margin.ts";
import type { SourceNode } from "./source-tree.ts";
import type { PrintStyle } from "./style.ts";
import type { NodeSurroundings, NodeWriter } from "./writer.ts";

export interface PrintContext {
  /** The text that was parsed, without a byte order mark and with a final line ending. */
  readonly source: string;
  /** The line ending of new lines. */
  readonly ending: string;
  readonly style: PrintStyle;
  readonly writer: NodeWriter;
  /** The pipeline's parser. */
  readonly parse: (text: string) => Root;
  readonly definitionsFor: DefinitionFinder;
}

/** The source of a node around its children. Without children, all of it is `head`. */
export interface OwnSyntax {
  readonly head: string;
  readonly tail: string;
}

/** A node whose own syntax is to be made from that of its origin. */
export interface SyntaxEdit {
  readonly context: PrintContext;
  readonly edited: EditedNode;
  readonly origin: SourceNode;
}

/** The line ending that a block had, or that of new lines if it did not end its line. */
export function endingOf({ source, ending }: PrintContext, origin: SourceNode | undefined): string {
  return origin?.endsLine ? source.slice(origin.end, origin.nextLineStart) : ending;
}

/** A file may mix line endings. This gives the context in which new lines end as the given block did. */
export function withEndingOf(context: PrintContext, { origin }: EditedNode): PrintContext {
  const ending = endingOf(context, origin);
  return ending === context.ending ? context : { ...context, ending };
}

/** A stretch of the source, moved from the margin it had to `margin`. */
export function copySource(
  context: PrintContext,
  { start, end }: Span,
  from: string,
  margin: string,
): string {
  return shiftMargin(context.source.slice(start, end), from, margin);
}

/** The lines of a container after its last block, such as a lone `>` that ends a quote. */
export function trailingLines(context: PrintContext, origin: SourceNode | undefined, margin: string): string {
  const last = origin && bodyOf(origin).at(-1);
  return last
    ? shiftLines(context.source.slice(last.nextLineStart, origin.nextLineStart), origin.margin, margin)
    : "";
}

/** New Markdown for a node, with `margin` before each line but the first. */
export function writeAnew(
  context: PrintContext,
  node: Nodes,
  margin: string,
  surroundings?: NodeSurroundings,
): string {
  return shiftMargin(context.writer.write(node, surroundings), "", margin, context.ending);
}
