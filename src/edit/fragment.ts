// Markdown that is to go into a page, read on its own. In the page it must then read the same.
import { type Blocks, parseBlocks } from "../markdown/blocks.ts";
import { keptLines, type PlannedLine } from "../markdown/checked-edit.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { nextText } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
import { bomLength } from "../text/lines.ts";
import { releveled } from "./headings.ts";
import { type PageSection, type SectionBreak, sectionBreaks, sectionsIn } from "./sections.ts";

/** Some lines of a text. With none, `last` is less than `first`. */
export interface Fragment extends LineSpan {
  readonly blocks: Blocks;
  readonly sections: readonly PageSection[];
  /** Their headings, and those in HTML. */
  readonly breaks: readonly SectionBreak[];
}

export function fragmentIn(blocks: Blocks, { first, last }: LineSpan): Fragment {
  const sections = sectionsIn(blocks).filter(({ heading }) => first <= heading.line && heading.line <= last);
  const breaks = sectionBreaks(blocks).filter(({ line }) => first <= line && line <= last);
  return { blocks, first, last, sections, breaks };
}

/** Two lines in front keep a rule from being taken for the start of front matter. */
export function blocksOfValue(value: string): Blocks {
  return parseBlocks(`***\n\n${value.slice(bomLength(value))}`);
}

/** Blank lines at either end are left out. */
export function fragmentOf(value: string): Fragment {
  const blocks = blocksOfValue(value);
  const { rows } = blocks;
  return fragmentIn(blocks, { first: nextText(rows, 1, 1), last: nextText(rows, rows.length, -1) });
}

/** A line of another text. It gets the page's line ending. */
export const asNewLine = (line: PlannedLine): PlannedLine => ({ ...line, origin: undefined, ending: "" });

/** Its lines, with its highest headings at level `rank`, and the others as far below those as they were. */
export function linesOfFragment(
  { blocks, first, last, sections, breaks }: Fragment,
  rank?: number,
): PlannedLine[] {
  const highest = sections.reduce((least, { heading }) => Math.min(least, heading.rank), Infinity);
  if (rank !== undefined && sections.length > 0 && rank !== highest && breaks.length > sections.length)
    throw new TaskError(
      "invalid-place",
      "A heading in HTML cannot be given another level. Write it in markdown first.",
    );
  const parts: PlannedLine[][] = [];
  let done = first;
  for (const { heading } of rank === undefined ? [] : sections) {
    parts.push(
      keptLines(blocks, done, heading.line),
      releveled(blocks, heading, heading.rank + (rank as number) - highest),
    );
    done = heading.last + 1;
  }
  return [...parts, keptLines(blocks, done, last + 1)].flat().map((line) => ({ ...line, origin: undefined }));
}
