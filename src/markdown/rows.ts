// The block structure of an mdast tree, line by line. A row holds no offset or line number, so the rows
// that an edit does not touch are shared between the texts before and after it.
import type { Nodes, Root } from "mdast";
import { TaskError } from "../text/error.ts";
import { MAX_NESTING } from "../text/limits.ts";
import type { Line } from "../text/lines.ts";
import {
  type ContainerPath,
  contentIn,
  expandTabs,
  followPath,
  QUOTE,
  quotedPart,
  samePath,
  skipSpace,
  widthOf,
} from "./prefix.ts";

/** The mark that starts a container. */
export interface Opener {
  readonly type: "item" | "quote" | "footnote";
  readonly marker: string;
  /** The index of the marker in its line. */
  readonly start: number;
  /** The index of the first character after the marker that is no space. */
  readonly content: number;
}

/** The kinds of block that hold no other. `code` is indented code, and `mark` a site generator's line such as `:::`. */
type Leaf =
  | "paragraph"
  | "heading"
  | "fence"
  | "code"
  | "html"
  | "rule"
  | "table"
  | "definition"
  | "front-matter"
  | "mark"
  | "other";

/** One line of a file, with what markdown makes of it. */
export interface Row extends Line {
  readonly path: ContainerPath;
  /** The containers that start on this line: the last ones of `path`. */
  readonly opens: readonly Opener[];
  /** The kind of block that the line's text belongs to. Undefined if the line holds no text. */
  readonly leaf: Leaf | undefined;
  /** Whether the leaf starts on this line. */
  readonly first: boolean;
  /** What the task view has made of the row. A WeakMap would do, at twice the cost of every pass over a file. */
  cachedTaskLine: unknown;
}

/** Shared by everything that has an empty list, which saves several allocations for each line of a file. */
export const EMPTY_LIST: readonly never[] = Object.freeze([]);

const MARKERS: Readonly<Record<Opener["type"], RegExp>> = {
  item: /^(?:\d+[.)]|.)/,
  quote: /^>/,
  footnote: /^\[\^.*?\]:/,
};

const CONTAINERS: Readonly<Record<string, Opener["type"]>> = {
  listItem: "item",
  blockquote: "quote",
  footnoteDefinition: "footnote",
};

const LEAVES: Readonly<Record<string, Leaf>> = {
  paragraph: "paragraph",
  heading: "heading",
  html: "html",
  thematicBreak: "rule",
  table: "table",
  definition: "definition",
};

/** What a row says, apart from its text. */
export type RowReading = Pick<Row, "path" | "opens" | "first"> & Partial<Pick<Row, "leaf">>;

/** All rows have their keys in this one order, which keeps each pass over them quick. */
export function makeRow(text: string, ending: string, { path, opens, leaf, first }: RowReading): Row {
  return { text, ending, path, opens, leaf, first, cachedTaskLine: undefined };
}

/** Whether two rows lie in containers of the same widths, and open as many of them. */
export function sameContainers(a: Row, b: Row): boolean {
  return a.opens.length === b.opens.length && samePath(a.path, b.path);
}

/** Nothing but whitespace and the `>` of quotes that are already open. */
export function isBlank(row: Row): boolean {
  return row.leaf === undefined && row.opens.length === 0;
}

/** The nearest line above or below `line` that is not blank. With none, it is just outside the text. */
export function nextText(rows: readonly Row[], line: number, step: 1 | -1): number {
  let next = line + step;
  while (rows[next] && isBlank(rows[next] as Row)) next += step;
  return next;
}

/** The lines below `line` on which its paragraph, code or other block goes on. */
export function restOfLeaf(rows: readonly Row[], line: number, leaf = rows[line]?.leaf): number[] {
  const lines: number[] = [];
  for (let next = line + 1; rows[next]?.leaf === leaf && rows[next]?.first === false; next++)
    lines.push(next);
  return lines;
}

/** Whether every character of a row's content counts, its indent too. */
export function isLiteral({ leaf }: { readonly leaf: string | undefined }): boolean {
  return leaf === "fence" || leaf === "code" || leaf === "html";
}

/** The containers that a row continues from earlier rows. */
export function continuedPath(row: Row): ContainerPath {
  return row.path.slice(0, row.path.length - row.opens.length);
}

/** The index at which a row's own text starts, after all prefixes, markers and indent. */
export function textStart(row: Row): number {
  const { text, path, opens } = row;
  if (opens.length > 0) return (opens.at(-1) as Opener).content;
  // Only a quote has more than spaces in its prefix.
  if (!path.includes(QUOTE)) return skipSpace(text, 0);
  return text.length - contentIn(text, path).replace(/^[ \t]+/, "").length;
}

export function tooDeepError(line: number): TaskError {
  const reason = `Line ${line + 1} is nested deeper than the limit of ${MAX_NESTING} lists and quotes. Flatten it.`;
  return new TaskError("too-deep", reason);
}

/** The column at which the content of a container starts on its first line. */
export function contentColumn(text: string, { type, marker, start, content }: Opener): number {
  const markerEnd = widthOf(text.slice(0, start + marker.length));
  const column = widthOf(text.slice(0, content));
  if (type === "footnote") return column;
  if (type === "quote") return Math.min(column, markerEnd + 1);
  // With nothing after the marker, or with indented code, the content starts one space in.
  return content === text.length || column - markerEnd > 4 ? markerEnd + 1 : column;
}

/** The column at which a row's content starts, inside `path` and any containers that the row has opened. */
export function innerColumn({ text, opens }: Row, path: ContainerPath): number {
  const opener = opens.at(-1);
  return opener ? contentColumn(text, opener) : followPath(text, path).column;
}

type MutableRow = { -readonly [Key in keyof Row]: Row[Key] };

/** Marks `row` as starting a container inside `path`, and gives the path of its content. */
function open(row: MutableRow, type: Opener["type"], start: number, path: ContainerPath): ContainerPath {
  const marker = MARKERS[type].exec(row.text.slice(start))?.[0] ?? "";
  const opener = { type, marker, start, content: skipSpace(row.text, start + marker.length) };
  const from = innerColumn(row, path);
  const width = { item: contentColumn(row.text, opener) - from, quote: QUOTE, footnote: 4 }[type];
  row.opens = [...row.opens, opener];
  row.path = [...path, width];
  return row.path;
}

function leafOf(node: Nodes, row: Row, path: ContainerPath): Leaf {
  if (node.type !== "code") return LEAVES[node.type] ?? "other";
  return expandTabs(row.text).startsWith("    ", innerColumn(row, path)) ? "code" : "fence";
}

/**
 * The last line of a code or HTML block that holds text. If nothing closes the block, remark's `end` lies further
 * down.
 */
function lastLine(rows: readonly Row[], first: number, end: number, path: ContainerPath): number {
  const holdsText = ({ text }: Row): boolean =>
    followPath(text, path).depth === path.length && /[^ \t]/.test(contentIn(text, path));
  return first + Math.max(0, rows.slice(first, end + 1).findLastIndex(holdsText));
}

/**
 * Describes `lines`, which `tree` was parsed from. Only line and column are read from the tree.
 * `offset` is the number that the first line has in the file, for the message about nesting.
 */
export function rowsOf(tree: Root, lines: readonly Line[], offset = 0): Row[] {
  const blank = { path: EMPTY_LIST, opens: EMPTY_LIST, first: false };
  const rows = lines.map(({ text, ending }): MutableRow => makeRow(text, ending, blank));

  function visit(node: Nodes, path: ContainerPath, line = (node.position?.start.line ?? 0) - 1): void {
    const row = rows[line];
    const type = CONTAINERS[node.type];
    if ("children" in node && !["paragraph", "heading", "table"].includes(node.type)) {
      const inner = type && row ? open(row, type, (node.position?.start.column ?? 1) - 1, path) : path;
      if (inner.length > MAX_NESTING) throw tooDeepError(offset + line);
      // GFM starts an item's paragraph after the box, which can be on the next line.
      const boxed = type === "item" && row?.text[row.opens.at(-1)?.content ?? -1] === "[" && node.children[0];
      for (const child of node.children) visit(child, inner, child === boxed ? line : undefined);
    } else if (row && node.position) {
      const leaf = leafOf(node, row, path);
      const end = node.position.end.line - 1;
      const last = isLiteral({ leaf }) ? lastLine(rows, line, end, path) : end;
      for (const covered of rows.slice(line, last + 1)) {
        covered.leaf = leaf;
        covered.path = path;
      }
      row.first = true;
    }
  }
  visit(tree, EMPTY_LIST);

  let path: ContainerPath = EMPTY_LIST;
  for (const row of rows) {
    if (!isBlank(row)) path = row.path;
    else if (row.text.includes(">")) row.path = quotedPart(path.slice(0, followPath(row.text, path).depth));
  }
  return rows;
}
