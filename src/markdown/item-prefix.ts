// What stands in front of a list item's text, and how to write an item behind another prefix.
import { type Blocks, rowAt } from "./blocks.ts";
import { blankLine, type PlannedLine } from "./checked-edit.ts";
import {
  type ContainerPath,
  contentIn,
  expandTabs,
  followPath,
  fromColumn,
  prefixOf,
  skipSpace,
  widthOf,
} from "./prefix.ts";
import {
  contentColumn,
  continuedPath,
  EMPTY_LIST,
  innerColumn,
  isLiteral,
  type Opener,
  type Row,
} from "./rows.ts";
import type { Item } from "./structure.ts";

export interface ListItemPrefix {
  /** The containers around the item. */
  readonly path: ContainerPath;
  /** The text before the marker, on a line that starts none of those containers. */
  readonly indent: string;
  readonly marker: string;
  /** The space between the marker and the text. */
  readonly gap: string;
  /**
   * Present if the item's line also opens containers around the item, as in `- - text`. It holds those containers,
   * and the text up to the item's own marker.
   */
  readonly outer?: { readonly opens: readonly Opener[]; readonly text: string };
}

/** Gives the lines of an item, once it is known which prefix it gets. */
export type ItemWriter = (prefix: ListItemPrefix) => PlannedLine[];

/** The prefix that `item` has. Without its `outer`, it is also the prefix for a sibling. */
export function itemPrefixOf(blocks: Blocks, { line, level, opener }: Item): ListItemPrefix {
  const row = rowAt(blocks, line);
  const path = row.path.slice(0, level);
  const opens = row.opens.slice(0, level - continuedPath(row).length);
  const text = row.text.slice(0, opener.start);
  const holdsText = contentColumn(row.text, opener) === widthOf(row.text.slice(0, opener.content));
  return {
    path,
    indent: opens.every(({ type }) => type === "quote") ? text : prefixOf(path),
    marker: opener.marker,
    gap: holdsText ? row.text.slice(opener.start + opener.marker.length, opener.content) : " ",
    outer: opens.length > 0 ? { opens, text } : undefined,
  };
}

/** The columns from an item's marker to its text. */
export function markerWidth({ indent, marker, gap }: ListItemPrefix): number {
  return widthOf(indent + marker + gap) - widthOf(indent);
}

/** `indent`, ready for more indent: a space directly after `>` belongs to the quote. */
export function baseIndent({ indent }: ListItemPrefix): string {
  return indent.endsWith(">") ? `${indent} ` : indent;
}

function headLine(prefix: ListItemPrefix, text: string): PlannedLine {
  return {
    text: (prefix.outer?.text ?? prefix.indent) + prefix.marker + (text === "" ? "" : prefix.gap + text),
    path: [...prefix.path, markerWidth(prefix)],
    opens: [...(prefix.outer?.opens ?? EMPTY_LIST), { type: "item" }],
    leaf: "paragraph",
    first: true,
  };
}

/** A new item of one line. */
export function newItem(text: string): ItemWriter {
  return (prefix) => [headLine(prefix, text)];
}

/** The text of one of an item's later lines, once the item's content starts after `inner` instead. */
function reindent(row: Row, level: number, inner: string): string {
  const line = expandTabs(row.text);
  const own = followPath(row.text, row.path.slice(0, level + 1));
  if (own.depth <= level) {
    // A lazy line. If only its indent kept it from starting a block, it needs as much again.
    const start = skipSpace(line, own.column);
    return inner + (start - own.column >= 4 ? "    " : "") + fromColumn(row.text, start);
  }
  // Indent is kept by its width, since a tab may now start in another column. The text of code is kept as it is.
  const column = innerColumn(row, row.path);
  const start = row.leaf === "code" ? column + 4 : isLiteral(row) ? column : skipSpace(line, column);
  const content = line.slice(own.column, start) + fromColumn(row.text, start);
  return content === "" ? inner.trimEnd() : inner + content;
}

/**
 * Re-indents a row without losing its author's tabs, by swapping the indent `from` for `to`. `exact` is the row
 * re-indented with spaces, and is used where the swap would give something else.
 */
export function keepingTabs(row: Row, from: string, to: string, exact: Pick<Row, "text" | "path">): string {
  const swapped = to + row.text.slice(from.length);
  if (!row.text.startsWith(from) || expandTabs(swapped) !== expandTabs(exact.text)) return exact.text;
  // In code, a tab and the spaces that look like it are different texts.
  const path = row.leaf === "code" ? [...exact.path, 4] : exact.path;
  return isLiteral(row) && contentIn(swapped, path) !== contentIn(exact.text, path) ? exact.text : swapped;
}

/** An existing item with all that is in it. Only prefixes and the marker change. */
export function existingItem(blocks: Blocks, item: Item): ItemWriter {
  const old = itemPrefixOf(blocks, item);
  const { line, last, level, opener } = item;
  const head = rowAt(blocks, line);

  return (prefix) => {
    const inner = baseIndent(prefix) + " ".repeat(markerWidth(prefix));
    const unchanged = prefix.indent === old.indent && markerWidth(prefix) === markerWidth(old);
    const top = headLine(prefix, fromColumn(head.text, contentColumn(head.text, opener)));
    const pathOf = (row: Row): ContainerPath => [...top.path, ...row.path.slice(level + 1)];
    const opens = [...top.opens, ...head.opens.slice(level + 1 - continuedPath(head).length)];

    const body = blocks.rows.slice(line + 1, last + 1).map((row, index): PlannedLine => {
      const origin = line + 1 + index;
      if (row.path.length <= level) {
        const blank = blankLine(prefix.path);
        return { ...blank, text: unchanged ? row.text : blank.text, ending: row.ending, origin };
      }
      const exact = unchanged ? row.text : reindent(row, level, inner);
      const text = keepingTabs(row, old.indent, prefix.indent, { text: exact, path: pathOf(row) });
      return { ...row, text, path: pathOf(row), origin };
    });
    return [{ ...head, text: top.text, path: pathOf(head), opens, origin: line }, ...body];
  };
}
