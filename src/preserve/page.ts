// What every part of the printer works from, and its two ways to make text: copy it, or write it.
import type { Nodes } from "mdast";
import type { Span } from "../text/splice.ts";
import type { Draft } from "./draft.ts";
import { shiftMargin } from "./margin.ts";
import type { Style } from "./style.ts";
import type { Setting, Writer } from "./writer.ts";

export interface Page {
  /** Without a byte order mark, and with a final line ending. */
  readonly source: string;
  /** The line ending of new lines. */
  readonly ending: string;
  readonly style: Style;
  readonly writer: Writer;
}

/** In a file with mixed line endings, new lines end as the block they are in or next to does. */
export function near(page: Page, { origin }: Draft): Page {
  const ending = origin ? page.source.slice(origin.end, origin.next) : page.ending;
  return ending === page.ending ? page : { ...page, ending };
}

/** A stretch of the source, moved from the margin it had to `margin`. */
export function copy(page: Page, { start, end }: Span, from: string, margin: string): string {
  return shiftMargin(page.source.slice(start, end), from, margin);
}

/** New Markdown for a node, at `margin`. */
export function write(page: Page, node: Nodes, margin: string, setting?: Setting): string {
  return shiftMargin(page.writer.write(node, setting), "", margin, page.ending);
}
