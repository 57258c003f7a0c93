// The tree as it was parsed, with the exact place and margin of each node in the source. The positions in mdast
// are not enough to cut the source by: some are missing, and some start or end in a neighbour.

import { widthOf } from "../markdown/prefix.ts";
import { matchAt } from "../text/search.ts";
import { isModuleCode, labelOf } from "./kinds.ts";
import { itemMargin } from "./margin.ts";
import { fieldText, holdsBlocks, isStandardNode, type NormalNode } from "./normalize.ts";
import { spelledOffsets } from "./spelling.ts";

/** A node as it was parsed. Offsets count from the start of the source, without a byte order mark. */
export interface SourceNode extends NormalNode {
  /** Empty if they could not be found in the source. */
  children: readonly SourceNode[];
  readonly parent: SourceNode | undefined;
  readonly index: number;
  start: number;
  /** A block ends at the end of its last line, before the line ending. */
  end: number;
  /** For a block, where its first line starts. */
  lineStart: number;
  /** For a block, where the line after it starts. If it does not end its line, this is its `end`. */
  nextLineStart: number;
  /** False for a block that follows another on its line, or an extension's opening: the `<B />` of `<A><B /></A>`. */
  startsLine: boolean;
  /** False for a block that is followed on its line by another, or by an extension's closing. */
  endsLine: boolean;
  /** The quote marks and indentation that open each line of this node after its first. */
  margin: string;
  /** The same for the lines of this node's children. */
  childMargin: string;
  /** For a list item, its bullet, or its number with the sign after it. */
  marker: string;
  /** For a list item, the white space after its marker. */
  padding: string;
}

const GFM_BOX = /\[[ \txX]\][ \t]?/y;
const ITEM_MARKER = /([-+*]|\d+[.)])([ \t]*)/y;
const REST_OF_LINE = /[^\r\n]*(?:\r\n?|\n)?/y;
const AFTER_MARGIN = /(?<=^[ \t>]*)/my;
/** These end with their last child. Their own positions can reach into the line after it. */
const OPEN_ENDED = new Set(["list", "listItem", "footnoteDefinition"]);

/** `source` has no byte order mark and ends with a line ending. */
export function buildSourceTree(source: string, tree: NormalNode): SourceNode {
  const root = create(tree, undefined, 0);
  root.start = 0;
  root.end = root.nextLineStart = source.length;
  locateBlocks(source, root, tree);
  return root;
}

function create(
  { node, ownMeaning, meaning }: NormalNode,
  parent: SourceNode | undefined,
  index: number,
): SourceNode {
  const [start, end] = [node.position?.start.offset ?? -1, node.position?.end.offset ?? -1];
  const margin = parent?.childMargin ?? "";
  const rest = { lineStart: start, nextLineStart: end, margin, childMargin: margin, marker: "", padding: "" };
  const lines = { startsLine: true, endsLine: true };
  return { node, ownMeaning, meaning, children: [], parent, index, start, end, ...lines, ...rest };
}

function startOfLine(source: string, offset: number): number {
  let start = offset;
  while (start > 0 && source[start - 1] !== "\n" && source[start - 1] !== "\r") start--;
  return start;
}

function locateBlocks(source: string, parent: SourceNode, normal: NormalNode): void {
  const blocks = normal.children.map((child, index) => create(child, parent, index));
  if (blocks.some((block) => block.start < 0)) return;
  for (const [index, block] of blocks.entries()) {
    const previous = blocks[index - 1];
    // The position of an underlined heading takes in any definitions directly above it. It starts after them.
    if (previous && block.node.type === "heading" && block.start < previous.end) {
      block.start =
        previous.end + (matchAt(/[^\r\n]*[\r\n]+[ \t>]*/y, source, previous.end)?.[0].length ?? 0);
      previous.nextLineStart = previous.end;
    }
  }
  const labels = labelOf(normal) ? 1 : 0;
  for (const [index, block] of blocks.entries()) {
    const child = normal.children[index] as NormalNode;
    if (index < labels) locateLabel(source, block, child);
    else {
      findFirstLine(source, block, index > labels ? blocks[index - 1] : undefined);
      findLastLine(source, block, blocks[index + 1]);
      locateContent(source, block, child);
    }
  }
  if (blocks.every((block) => block.start <= block.end)) parent.children = blocks;
}

/** The position of a directive's label takes in its brackets. Here it is narrowed to what lies between them. */
function locateLabel(source: string, label: SourceNode, normal: NormalNode): void {
  label.lineStart = ++label.start;
  label.nextLineStart = --label.end;
  label.startsLine = label.endsLine = false;
  locateInlines(source, label, normal);
}

const quoteMarks = (margin: string): number => margin.split(">").length - 1;

function findFirstLine(source: string, block: SourceNode, previous: SourceNode | undefined): void {
  if (previous && !previous.endsLine) {
    [block.startsLine, block.margin] = [false, previous.margin];
    return;
  }
  const parent = block.parent as SourceNode;
  block.lineStart = startOfLine(source, block.start);
  const lead = source.slice(block.lineStart, block.start);
  const isMargin = /^[ \t>]*$/.test(lead);
  if (!previous && !isStandardNode(parent.node)) {
    // A `>` may also be the end of a tag, unless the container is itself written as a quote.
    const quotes = quoteMarks(parent.margin) + Number(source[parent.start] === ">");
    block.startsLine = isMargin && quoteMarks(lead) <= quotes;
  }
  if (isMargin && block.startsLine) block.margin = lead.endsWith(">") ? `${lead} ` : lead;
}

/** Whether another block, or the closing of an extension's container, follows a block on its last line. */
function isFollowedOnLine(source: string, block: SourceNode, following: SourceNode | undefined): boolean {
  const parent = block.parent as SourceNode;
  const inExtension = !isStandardNode(parent.node);
  if (isStandardNode(block.node) && !(inExtension && block.node.type === "paragraph")) return false;
  // The position of a block that nothing closed can reach into the margin of the next line.
  if (matchAt(AFTER_MARGIN, source, block.end)) return false;
  const space = matchAt(/[ \t]*(?=\S)/y, source, block.end)?.[0];
  if (space === undefined) return false;
  const next = block.end + space.length;
  return following ? following.start === next : inExtension && next < parent.end;
}

function findLastLine(source: string, block: SourceNode, following: SourceNode | undefined): void {
  const parent = block.parent as SourceNode;
  block.endsLine = !isFollowedOnLine(source, block, following);
  if (!block.endsLine) return;
  // A block cannot reach into the line of the next one.
  const limit = following ? startOfLine(source, following.start) : parent.nextLineStart;
  const ended = block.end > block.start && startOfLine(source, block.end) === block.end;
  const rest = ended ? 0 : (matchAt(REST_OF_LINE, source, block.end)?.[0].length ?? 0);
  block.nextLineStart = Math.min(block.end + rest, limit);
  block.end = block.nextLineStart - (source.startsWith("\r\n", block.nextLineStart - 2) ? 2 : 1);
}

function locateContent(source: string, block: SourceNode, normal: NormalNode): void {
  const { node, parent } = block;
  block.childMargin = block.margin;
  if (node.type === "blockquote") block.childMargin += "> ";
  if (node.type === "footnoteDefinition") block.childMargin += "    ";
  if (node.type === "listItem") readMarker(source, block);
  if (node.type === "paragraph" && block.index === 0 && parent && fieldText(parent.node, "checked")) {
    // The box belongs to the item. The paragraph's position leaves it out only if plain text follows it.
    const afterMarker = source.slice(parent.start + parent.marker.length, block.start);
    if (!afterMarker.includes("[")) block.start += matchAt(GFM_BOX, source, block.start)?.[0].length ?? 0;
  }

  if (holdsBlocks(normal)) locateBlocks(source, block, normal);
  else if (node.type === "tableRow") locateCells(source, block, normal);
  else locateInlines(source, block, normal);
  const last = block.children.at(-1);
  if (!isStandardNode(node)) {
    const model = block.children.find((child) => child.startsLine && !isModuleCode(child.node));
    block.childMargin = model?.margin ?? block.margin;
  }
  if (last && OPEN_ENDED.has(node.type)) [block.end, block.nextLineStart] = [last.end, last.nextLineStart];
}

function readMarker(source: string, item: SourceNode): void {
  const [whole = "", marker = "", space = ""] = matchAt(ITEM_MARKER, source, item.start) ?? [];
  const width = widthOf(item.margin + whole) - widthOf(item.margin + marker);
  const empty = /[\r\n]/.test(source[item.start + whole.length] ?? "\n");
  item.marker = marker;
  // With more than four columns of space, the item holds indented code, and only the first space is padding.
  // MDX has no indented code, so there all of the space is.
  const holdsCode = width > 4 && "children" in item.node && item.node.children[0]?.type === "code";
  item.padding = empty || holdsCode ? " " : space;
  item.childMargin = itemMargin(item.margin, marker, item.padding);
}

/** The position of a cell takes in pipes. Here it is narrowed to what lies between them. */
function locateCells(source: string, row: SourceNode, normal: NormalNode): void {
  row.children = normal.children.map((child, index) => {
    const cell = create(child, row, index);
    if (source[cell.start] === "|") cell.start++;
    const closed = /^((?:\\.|[^\\|])*)\|[ \t]*$/.exec(source.slice(cell.start, cell.end));
    if (closed) cell.end = cell.start + (closed[1] ?? "").length;
    locateInlines(source, cell, child);
    return cell;
  });
}

/** Inline siblings are made to touch, so that no source is lost between them. A margin goes with its line break. */
function locateInlines(source: string, parent: SourceNode, normal: NormalNode): void {
  const inlines: SourceNode[] = [];
  for (const [index, child] of normal.children.entries()) {
    const inline = create(child, parent, index);
    const previous = inlines.at(-1);
    if (inline.start < 0 && !findByText(source, inline, child, previous?.end ?? parent.start)) return;
    if (previous && inline.node.type === "text" && /^[\r\n]/.test(inline.node.value)) {
      inline.start = previous.end;
    } else if (previous) previous.end = inline.start;
    locateInlines(source, inline, child);
    inlines.push(inline);
  }
  parent.children = inlines;
}

/**
 * Looks for the text of a node that has no position, and tells whether it was found. GFM makes links of some bare
 * URLs after parsing, and gives no position to them or to the text around them.
 */
function findByText(source: string, inline: SourceNode, normal: NormalNode, from: number): boolean {
  const { node } = normal.children[0] ?? normal;
  if (node.type !== "text") return false;
  const marks = matchAt(/[ \t>#*_~]*/y, source, from)?.[0].length ?? 0;
  for (let start = from; start <= from + marks; start++) {
    const end = spelledOffsets(source, start, fieldText(node, "value"), inline.margin)?.at(-1);
    if (end === undefined) continue;
    [inline.start, inline.end] = [start, end];
    return true;
  }
  return false;
}

/** Whether the children of a node were found in the source. It is true of a node that has none. */
export function hasAllChildren({ node, children }: SourceNode): boolean {
  return children.length === ("children" in node ? node.children.length : 0);
}

/** A node and all below it, in the order of the source. */
export function allSourceNodes(origin: SourceNode, found: SourceNode[] = []): SourceNode[] {
  found.push(origin);
  for (const child of origin.children) allSourceNodes(child, found);
  return found;
}
