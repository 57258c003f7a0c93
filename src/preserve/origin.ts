// The tree as parsed, laid over the source: each node's exact span and margin, where mdast's positions fall short.
import { columns, itemMargin } from "./margin.ts";
import { field, holdsBlocks, isStandard, type Shape } from "./shape.ts";
import { matchAt, spell } from "./spelling.ts";

export interface Origin extends Shape {
  /** Empty if they could not be found in the source. */
  children: readonly Origin[];
  readonly parent: Origin | undefined;
  readonly index: number;
  start: number;
  /** A block ends at the end of its last line, before the line ending. */
  end: number;
  /** For a block, where its first line starts. */
  line: number;
  /** For a block, where the line after it starts. */
  next: number;
  /** What a further line of this node opens with. */
  margin: string;
  /** What a further line of a child opens with. */
  inner: string;
  /** For a list item, its bullet or number, and the space after that. */
  marker: string;
  padding: string;
}

const BOX = /\[[ \txX]\][ \t]?/y;
const MARKER = /([-+*]|\d+[.)])([ \t]*)/y;
const REST_OF_LINE = /[^\r\n]*(?:\r\n?|\n)?/y;
/** These end with their last child. Their own positions can reach into the line after it. */
const OPEN_ENDED = new Set(["list", "listItem", "footnoteDefinition"]);

/** `source` has no byte order mark and ends with a line ending. */
export function locate(source: string, tree: Shape): Origin {
  const root = create(tree, undefined, 0);
  root.start = 0;
  root.end = root.next = source.length;
  locateBlocks(source, root, tree);
  return root;
}

function create({ node, own, id }: Shape, parent: Origin | undefined, index: number): Origin {
  const [start, end] = [node.position?.start.offset ?? -1, node.position?.end.offset ?? -1];
  const margin = parent?.inner ?? "";
  const rest = { line: start, next: end, margin, inner: margin, marker: "", padding: "" };
  return { node, own, id, children: [], parent, index, start, end, ...rest };
}

function lineStart(source: string, offset: number): number {
  let start = offset;
  while (start > 0 && source[start - 1] !== "\n" && source[start - 1] !== "\r") start--;
  return start;
}

function locateBlocks(source: string, parent: Origin, shape: Shape): void {
  const blocks = shape.children.map((child, index) => create(child, parent, index));
  if (blocks.some((block) => block.start < 0)) return;
  for (const [index, block] of blocks.entries()) {
    const previous = blocks[index - 1];
    // A setext heading claims to start at the definitions before it.
    if (previous && block.start < previous.end) {
      block.start =
        previous.end + (matchAt(/[^\r\n]*[\r\n]+[ \t>]*/y, source, previous.end)?.[0].length ?? 0);
      previous.next = previous.end;
    }
  }
  for (const [index, block] of blocks.entries()) {
    const following = blocks[index + 1];
    const limit = following ? lineStart(source, following.start) : parent.next;
    locateBlock(source, block, shape.children[index] as Shape, limit);
  }
  if (blocks.every((block) => block.start <= block.end)) parent.children = blocks;
}

function locateBlock(source: string, block: Origin, shape: Shape, limit: number): void {
  const { node, parent } = block;
  block.line = lineStart(source, block.start);
  const lead = source.slice(block.line, block.start);
  if (/^[ \t>]*$/.test(lead)) block.margin = lead.endsWith(">") ? `${lead} ` : lead;
  const ended = block.end > block.start && lineStart(source, block.end) === block.end;
  const rest = ended ? 0 : (matchAt(REST_OF_LINE, source, block.end)?.[0].length ?? 0);
  block.next = Math.min(block.end + rest, limit);
  block.end = block.next - (source.startsWith("\r\n", block.next - 2) ? 2 : 1);

  block.inner = block.margin;
  if (node.type === "blockquote") block.inner += "> ";
  if (node.type === "footnoteDefinition") block.inner += "    ";
  if (node.type === "listItem") readMarker(source, block);
  if (node.type === "paragraph" && block.index === 0 && parent && field(parent.node, "checked")) {
    // The paragraph's position leaves the box out only if plain text follows it.
    const afterMarker = source.slice(parent.start + parent.marker.length, block.start);
    if (!afterMarker.includes("[")) block.start += matchAt(BOX, source, block.start)?.[0].length ?? 0;
  }

  if (holdsBlocks(shape)) locateBlocks(source, block, shape);
  else if (node.type === "tableRow") locateCells(source, block, shape);
  else locateInlines(source, block, shape);
  const last = block.children.at(-1);
  if (last && !isStandard(node)) block.inner = last.margin;
  if (last && OPEN_ENDED.has(node.type)) [block.end, block.next] = [last.end, last.next];
}

function readMarker(source: string, item: Origin): void {
  const [whole = "", marker = "", space = ""] = matchAt(MARKER, source, item.start) ?? [];
  const width = columns(item.margin + whole) - columns(item.margin + marker);
  const empty = /[\r\n]/.test(source[item.start + whole.length] ?? "\n");
  item.marker = marker;
  item.padding = empty || width > 4 ? " " : space;
  item.inner = itemMargin(item.margin, marker, item.padding);
}

/** A cell's span becomes what lies between its pipes. */
function locateCells(source: string, row: Origin, shape: Shape): void {
  row.children = shape.children.map((child, index) => {
    const cell = create(child, row, index);
    if (source[cell.start] === "|") cell.start++;
    const closed = /^((?:\\.|[^\\|])*)\|[ \t]*$/.exec(source.slice(cell.start, cell.end));
    if (closed) cell.end = cell.start + (closed[1] ?? "").length;
    locateInlines(source, cell, child);
    return cell;
  });
}

/** Inline siblings come to touch: the margin after a line break goes with that break. */
function locateInlines(source: string, parent: Origin, shape: Shape): void {
  const inlines: Origin[] = [];
  for (const [index, child] of shape.children.entries()) {
    const inline = create(child, parent, index);
    const previous = inlines.at(-1);
    if (inline.start < 0 && !search(source, inline, child, previous?.end ?? parent.start)) return;
    if (previous && inline.node.type === "text" && /^[\r\n]/.test(inline.node.value)) {
      inline.start = previous.end;
    } else if (previous) previous.end = inline.start;
    locateInlines(source, inline, child);
    inlines.push(inline);
  }
  parent.children = inlines;
}

/** GFM finds some bare URLs after parsing. They and the text around them have no position. */
function search(source: string, inline: Origin, shape: Shape, from: number): boolean {
  const { node } = shape.children[0] ?? shape;
  if (node.type !== "text") return false;
  const marks = matchAt(/[ \t>#*_~]*/y, source, from)?.[0].length ?? 0;
  for (let start = from; start <= from + marks; start++) {
    const end = spell(source, start, field(node, "value"), inline.margin)?.at(-1);
    if (end === undefined) continue;
    [inline.start, inline.end] = [start, end];
    return true;
  }
  return false;
}

/** `origin` and all below it, in the order of the source. */
export function everyOrigin(origin: Origin, found: Origin[] = []): Origin[] {
  found.push(origin);
  for (const child of origin.children) everyOrigin(child, found);
  return found;
}
