// The list items and headings of a text, and how they nest. It refers to rows only by line number, so texts
// whose rows have the same shape share one.
import { conflictMarkers, mayBeConflictMarker } from "../text/conflict.ts";
import { firstIndex } from "../text/search.ts";
import { captionAbove } from "./captions.ts";
import type { LineSpan } from "./line-span.ts";
import { continuedPath, EMPTY_LIST, isBlank, type Opener, type Row, restOfLeaf, textStart } from "./rows.ts";

export interface Item {
  readonly line: number;
  /** The item's last line that is not blank. */
  readonly last: number;
  /** How many containers lie around it. */
  readonly level: number;
  readonly opener: Opener;
  /** The nearest item around it. */
  readonly parent: Item | undefined;
  /** Its neighbours in its own list. */
  readonly previous: Item | undefined;
  readonly next: Item | undefined;
  readonly heading: Heading | undefined;
  /** The line of text above its list that names it, such as `Later:`. Only a top-level item has one. */
  readonly caption: string | undefined;
}

/** A heading outside any list. One that is inside a quote or a callout ends with it. */
export interface Heading {
  readonly line: number;
  readonly last: number;
  readonly rank: number;
  /** How many quotes lie around it and the text under it. */
  readonly level: number;
  /** Inline markdown. */
  readonly title: string;
  /** The nearest heading above that is of a higher rank, or outside its quote. */
  readonly parent: Heading | undefined;
}

export interface Structure {
  /** In file order. */
  readonly items: readonly Item[];
  readonly headings: readonly Heading[];
  /** The lines that open or close a git conflict, unless they are quoted as code. */
  readonly conflicts: readonly number[];
}

type MutableItem = { -readonly [Key in keyof Item]: Item[Key] };

export function isNumbered({ marker }: Pick<Opener, "marker">): boolean {
  return marker.length > 1;
}

function sameList({ marker: a }: Opener, { marker: b }: Opener): boolean {
  return a === b || a.at(-1) === b.at(-1);
}

const ownText = (row: Row): string => row.text.slice(textStart(row)).trim();

export function readHeading(rows: readonly Row[], line: number): Omit<Heading, "parent" | "level"> {
  const last = restOfLeaf(rows, line).at(-1) ?? line;
  if (last > line) {
    const texts = rows.slice(line, last + 1).map(ownText);
    return { line, last, rank: texts.pop()?.startsWith("=") ? 1 : 2, title: texts.join(" ") };
  }
  const text = ownText(rows[line] as Row);
  const rank = text.search(/[^#]|$/);
  return {
    line,
    last,
    rank,
    title: text
      .slice(rank)
      .replace(/[ \t]#+$/, "")
      .trim(),
  };
}

export function structureOf(rows: readonly Row[]): Structure {
  const items: Item[] = [];
  const headings: Heading[] = [];
  let heading: Heading | undefined;
  let mayHaveConflict = false;
  // The innermost open item. This runs over every row after most edits, so it keeps no stack and calls little.
  let open: MutableItem | undefined;

  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    const { path, opens } = row;
    const kept = path.length - opens.length;
    mayHaveConflict ||= mayBeConflictMarker(row.text);
    while (heading && heading.level > kept) heading = heading.parent;
    if (!isBlank(row)) {
      let closed: MutableItem | undefined;
      for (; open && open.level >= kept; open = open.parent) closed = open;
      for (let level = kept; level < path.length; level++) {
        const opener = opens[level - kept] as Opener;
        if (opener.type !== "item") continue;
        const continues = level === kept && closed?.level === kept && sameList(closed.opener, opener);
        const previous = continues ? closed : undefined;
        const caption: string | undefined = open ? undefined : (captionAbove(rows, line) ?? closed?.caption);
        open = { line, last: line, level, opener, parent: open, previous, next: undefined, heading, caption };
        if (previous) previous.next = open;
        items.push(open);
      }
      if (row.leaf === "heading" && row.first && !open) {
        const read = readHeading(rows, line);
        // A quote that holds only a heading is decoration, and the heading is over what follows the quote.
        const isAlone =
          kept === 0 && !(rows[read.last + 1] && continuedPath(rows[read.last + 1] as Row).length > 0);
        const level = isAlone ? 0 : path.length;
        while (heading?.level === level && heading.rank >= read.rank) heading = heading.parent;
        heading = { line, last: read.last, rank: read.rank, title: read.title, level, parent: heading };
        headings.push(heading);
      }
    }
    for (let item = open; item; item = item.parent) if (item.level < path.length) item.last = line;
  }
  const conflicts = mayHaveConflict
    ? conflictMarkers(rows).filter((line) => rows[line]?.leaf !== "fence")
    : EMPTY_LIST;
  return { items, headings, conflicts };
}

/** The last line that holds text in each heading's section, its subsections included. */
export function sectionEnds(rows: readonly Row[], { headings }: Structure): Map<Heading, number> {
  const ends = new Map<Heading, number>();
  let [current, next]: [Heading | undefined, number] = [undefined, 0];
  rows.forEach((row, line) => {
    while (current && current.level > continuedPath(row).length) current = current.parent;
    if (headings[next]?.line === line) current = headings[next++];
    if (!isBlank(row)) for (let above = current; above; above = above.parent) ends.set(above, line);
  });
  return ends;
}

/** Whether a row could be a heading, a caption or a conflict marker. */
function textMatters({ text, leaf, opens }: Row): boolean {
  if (opens.some(({ type }) => type === "item")) return leaf === "heading";
  return leaf === "heading" || leaf === "paragraph" || mayBeConflictMarker(text);
}

/** Whether `structureOf` sees no difference between two rows. */
export function sameStructure(a: Row, b: Row): boolean {
  return (
    a.leaf === b.leaf &&
    a.first === b.first &&
    a.path.length === b.path.length &&
    JSON.stringify(a.opens) === JSON.stringify(b.opens) &&
    (a.text === b.text || !(textMatters(a) || textMatters(b)))
  );
}

/** The items that start from line `first` to line `last`. */
export function itemsBetween({ items }: Structure, first: number, last: number): Item[] {
  const from = firstIndex(items, ({ line }) => line >= first);
  return items.slice(
    from,
    firstIndex(items, ({ line }) => line > last),
  );
}

/** The items of the lists that stand directly in `item`. */
export function childItems(structure: Structure, item: Item): Item[] {
  return itemsBetween(structure, item.line, item.last).filter(
    (inner) => inner.parent === item && inner.level === item.level + 1,
  );
}

export const spanOf = ({ line, last }: Item): LineSpan => ({ first: line, last });

export function lastOfList(item: Item): Item {
  let last = item;
  while (last.next) last = last.next;
  return last;
}

export function outermost(item: Item): Item {
  return item.parent ? outermost(item.parent) : item;
}
