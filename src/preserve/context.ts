// What every part of the printer works from, and its two ways to make text: to copy it from the source, or
// to write it anew.
import type { Nodes } from "mdast";
import type { Span } from "../text/splice.ts";
import type { EditedNode } from "./edited-tree.ts";
import { shiftMargin } from "./margin.ts";
import type { PrintStyle } from "./style.ts";
import type { NodeSurroundings, NodeWriter } from "./writer.ts";

export interface PrintContext {
  /** The text that was parsed, without a byte order mark and with a final line ending. */
  readonly source: string;
  /** The line ending of new lines. */
  readonly ending: string;
  readonly style: PrintStyle;
  readonly writer: NodeWriter;
}

/** A file may mix line endings. This gives the context in which new lines end as the given block did. */
export function withEndingOf(context: PrintContext, { origin }: EditedNode): PrintContext {
  const ending = origin ? context.source.slice(origin.end, origin.nextLineStart) : context.ending;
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

/** New Markdown for a node, with `margin` before each line but the first. */
export function writeAnew(
  context: PrintContext,
  node: Nodes,
  margin: string,
  surroundings?: NodeSurroundings,
): string {
  return shiftMargin(context.writer.write(node, surroundings), "", margin, context.ending);
}
