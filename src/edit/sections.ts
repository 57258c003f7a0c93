// The sections of a page: where each starts and ends, and which is part of which.
import type { Blocks } from "../markdown/blocks.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { isBlank, nextText, type Row } from "../markdown/rows.ts";
import { onceForEach } from "../text/once.ts";
import { type Container, containersIn, linesWithNoMarkdown } from "./containers.ts";
import { ANCHOR_TAG, headingsOf, type PageHeading } from "./headings.ts";

/** From its heading, or the anchor tag above that, to its last line of text. */
export interface PageSection extends LineSpan {
  readonly heading: PageHeading;
  readonly parent: PageSection | undefined;
  /** Its last line of text before any subsection. */
  readonly ownLast: number;
}

/** A heading of markdown or of HTML. */
export type SectionBreak = Pick<PageHeading, "line" | "last" | "rank">;

const isMarkdown = (heading: SectionBreak): heading is PageHeading => "title" in heading;

type OpenSection = { -readonly [Key in keyof PageSection]: PageSection[Key] };

/** The tags of the elements that must be closed. */
const PAIRED_TAG = /<\/?(?!(?:br|hr|img|source|input|li|t[dhr]|d[dt])\b)[a-z](?![^<>]*\/>)/gi;
const ONLY_ANCHOR_TAG = new RegExp(`^${ANCHOR_TAG.source}\\s*$`, "i");
export const ABOUT_NEXT_LINE =
  /^<!--\s*(?:prettier-ignore|markdownlint-disable-next-line\b.*|omit (?:from|in) toc)\s*-->\s*$/;

export const pageHeadings = onceForEach(headingsOf);

/** `<a id="setup"></a>` above a heading belongs to that heading, and not to the section before it. */
function firstLineOf(rows: readonly Row[], line: number): number {
  let first = line;
  for (
    let above = nextText(rows, line, -1);
    rows[above]?.text.startsWith("<");
    above = nextText(rows, above, -1)
  ) {
    const row = rows[above] as Row;
    if (!ONLY_ANCHOR_TAG.test(row.text) && !ABOUT_NEXT_LINE.test(row.text)) break;
    if (row.first) first = above;
  }
  return first;
}

/** In page order, outside lists and quotes. HTML with a line that starts with `<h2>` ends a section of that level or deeper, and starts none. */
export const sectionBreaks = onceForEach((blocks: Blocks): SectionBreak[] => {
  const { rows } = blocks;
  const found: SectionBreak[] = [...pageHeadings(blocks)];
  let [start, depth, isShown] = [0, 0, true];
  for (let line = 0; line < rows.length; line++) {
    const { leaf, text, first } = rows[line] as Row;
    if (leaf !== "html") continue;
    if (first) [start, depth, isShown] = [line, 0, !/^\s*<(?:!--|script|pre|style|textarea)/i.test(text)];
    const rank = isShown && /^\s*<h([1-6])\b/i.exec(text)?.[1];
    if (rank && !linesWithNoMarkdown(blocks)[line])
      found.push({ line: start, last: line, rank: Number(rank) });
    // What is closed above the heading is not round it.
    for (const [tag] of text.matchAll(PAIRED_TAG)) depth += tag.startsWith("</") ? -1 : 1;
    if (depth <= 0) [start, depth] = [line + 1, 0];
  }
  return found.filter(({ last }) => rows[last]?.path.length === 0).sort((a, b) => a.line - b.line);
});

/**
 * In page order. A heading in a list or a quote starts none. A section ends before the next heading that is no deeper, or
 * before its container's closer. If that heading is in a container of its own, it ends before that container.
 */
export const sectionsIn = onceForEach((blocks: Blocks): PageSection[] => {
  const { rows } = blocks;
  const containers = containersIn(blocks);
  const sections: PageSection[] = [];
  const open: OpenSection[] = [];
  const around: Container[] = [];
  let next = 0;

  function endBefore(section: OpenSection, line: number): void {
    section.last = nextText(rows, line, -1);
    section.ownLast = Math.min(section.ownLast, section.last);
  }

  /** Leaves the containers that end before `line`, and enters those that hold it. */
  function goTo(line: number): void {
    for (let top = around.at(-1); top && top.last < line; top = around.at(-1)) {
      while ((open.at(-1)?.first ?? -1) > top.first) endBefore(open.pop() as OpenSection, top.last);
      around.pop();
    }
    for (let each = containers[next]; each && each.first < line; each = containers[++next])
      if (each.last > line) around.push(each);
  }

  for (const heading of sectionBreaks(blocks)) {
    const first = firstLineOf(rows, heading.line);
    goTo(heading.line);
    const boundaryOf = (section: PageSection): number =>
      around.find(({ start }) => start > section.heading.last)?.start ?? first;
    for (let top = open.at(-1); top && top.heading.rank >= heading.rank; top = open.at(-1)) {
      endBefore(top, boundaryOf(top));
      open.pop();
    }
    if (!isMarkdown(heading)) continue;
    const parent = open.at(-1);
    if (parent) parent.ownLast = Math.min(parent.ownLast, nextText(rows, boundaryOf(parent), -1));
    const section = { heading, parent, first, last: Infinity, ownLast: Infinity };
    sections.push(section);
    open.push(section);
  }
  goTo(rows.length);
  for (const section of open) endBefore(section, rows.length);
  return sections;
});

/** The lines of text below a section's heading. With none, `last` is the heading's and `first` the line after it. */
export function sectionBody({ rows }: Blocks, section: PageSection, isOwn = false): LineSpan {
  const last = isOwn ? section.ownLast : section.last;
  let first = section.heading.last + 1;
  // Jekyll's `{: #id}` below a heading is part of it.
  if (first <= last && rows[first]?.text.startsWith("{:")) first++;
  while (first <= last && isBlank(rows[first] as Row)) first++;
  return { first, last };
}
