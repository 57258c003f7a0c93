// One version of the text as a tree of what can be merged: sections, list items and blocks of text.
import { enter, expandTabs, fromColumn, type Path, skipSpace } from "../markdown/prefix.ts";
import { inherited, NONE, type Opener, type Row } from "../markdown/rows.ts";
import type { TaskLine } from "../tasks/line.ts";
import type { View } from "../tasks/view.ts";

/** What holds the lines in an item: its containers, itself included, and the text before its marker. */
export interface Margin {
  readonly path: Path;
  readonly indent: string;
}

/** A line, with what it is once the margin of the item around it is taken off. */
export interface Piece {
  readonly row: Row;
  readonly margin: Margin;
  readonly inner: string;
}

/** The first line of an item. */
export interface Head {
  readonly row: Row;
  readonly opener: Opener;
  /** The text before the marker. */
  readonly indent: Piece;
  /** The containers, usually quotes, between the parent item and this one. */
  readonly between: Path;
}

export interface Part {
  readonly kind: "root" | "section" | "item" | "text";
  /** Its place in file order, and among its siblings. */
  readonly index: number;
  readonly place: number;
  readonly parent: Part | undefined;
  readonly children: Part[];
  /** The margin of what is inside it. */
  readonly margin: Margin;
  /** The blank lines above it. The root has those that end the file. */
  gap: readonly Piece[];
  readonly head: Head | undefined;
  /** The head's text after the marker. */
  body: string;
  /** All of its own lines but the head. */
  readonly lines: Piece[];
  /** A description, a title, or else the text. */
  name: string;
  /** Of a heading. */
  readonly rank: number;
  task: TaskLine | undefined;
  /** The id that is written on it, if no other task has that. Else it has a handle. */
  readonly id: string | undefined;
  readonly handle: string | undefined;
}

export const NO_MARGIN: Margin = { path: NONE, indent: "" };

/** Indent is kept by its width, since a tab may come to start in another column. Code is kept as it is. */
function pieceOf(row: Row, margin: Margin): Piece {
  if (margin.path.length === 0) return { row, margin, inner: row.text };
  const line = expandTabs(row.text);
  const own = enter(row.text, margin.path).column;
  const content = enter(row.text, row.path).column;
  const isLiteral = row.leaf === "fence" || row.leaf === "html";
  const start = row.leaf === "code" ? content + 4 : isLiteral ? content : skipSpace(line, own);
  return { row, margin, inner: line.slice(own, start) + fromColumn(row.text, start) };
}

function headOf(row: Row, around: Margin): { head: Head; margin: Margin } | undefined {
  const opener = row.opens.find(({ type }) => type === "item");
  if (!opener) return undefined;
  const level = inherited(row).length + row.opens.indexOf(opener);
  const text = row.text.slice(0, opener.start);
  const inner = expandTabs(text).slice(enter(row.text, around.path).column);
  const indent = { row: { ...row, text }, margin: around, inner };
  return {
    head: { row, opener, indent, between: row.path.slice(around.path.length, level) },
    margin: { path: row.path.slice(0, level + 1), indent: text },
  };
}

/** A part's own lines, wherever it stands. */
export function contentOf({ body, lines }: Part): string {
  return lines.length === 0 ? body : [body, ...lines.map(({ inner }) => expandTabs(inner))].join("\n");
}

export function sibling(part: Part, step: number): Part | undefined {
  return part.parent?.children[part.place + step];
}

/** All parts in file order. The first is the root. */
export function partsOf(view: View): [Part, ...Part[]] {
  const blank = { gap: NONE, head: undefined, body: "", name: "", rank: 0, task: undefined };
  const plain = { ...blank, id: undefined, handle: undefined, index: 0, place: 0, margin: NO_MARGIN };
  const root: Part = { ...plain, kind: "root", parent: undefined, children: [], lines: [] };
  const parts: [Part, ...Part[]] = [root];
  const headings = new Map(view.structure.headings.map((heading) => [heading.line, heading]));
  let last = root;
  let gap: Row[] = [];

  view.blocks.rows.forEach((row, line) => {
    if (row.leaf && !row.first) {
      last.lines.push(pieceOf(row, last.margin));
      if (last.kind === "text") last.name += `\n${last.lines.at(-1)?.inner}`;
      return;
    }
    if (!row.leaf && !row.opens.some(({ type }) => type === "item")) {
      gap.push(row);
      return;
    }
    const heading = row.path.length === 0 ? headings.get(line) : undefined;
    let parent = heading ? root : last;
    const depth = inherited(row).length;
    while (parent.parent && (parent.kind === "text" || parent.margin.path.length > depth))
      parent = parent.parent;

    const { margin } = parent;
    const item = headOf(row, margin);
    const entry = item && item.head.opener === row.opens.at(-1) ? view.entryAt(line) : undefined;
    const task = entry && view.lineOf(entry);
    const lines = item ? [] : [pieceOf(row, margin)];
    const body = item ? row.text.slice(item.head.opener.content) : "";
    const isNamed = entry?.id === task?.values.id;
    last = {
      kind: item ? "item" : heading ? "section" : "text",
      index: parts.length,
      place: parent.children.length,
      parent,
      children: [],
      margin: item?.margin ?? margin,
      gap: gap.map((each) => pieceOf(each, margin)),
      head: item?.head,
      body,
      lines,
      name: task?.description ?? heading?.title ?? lines[0]?.inner ?? body.trimEnd(),
      rank: heading?.rank ?? 0,
      task,
      id: isNamed ? entry?.id : undefined,
      handle: isNamed ? undefined : entry?.id,
    };
    gap = [];
    parts.push(last);
    parent.children.push(last);
  });
  root.gap = gap.map((row) => pieceOf(row, NO_MARGIN));
  return parts;
}
