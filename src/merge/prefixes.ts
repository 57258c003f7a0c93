// Chooses the indent and marker of each item in the result, and the margin in front of every other line. An item
// keeps its own wherever it can, and changes them only to match neighbours that the other side added or restyled.

import { keepingTabs } from "../markdown/item-prefix.ts";
import { type ContainerPath, followPath, prefixOf, QUOTE, samePath, widthOf } from "../markdown/prefix.ts";
import { contentColumn } from "../markdown/rows.ts";
import { isNumbered } from "../markdown/structure.ts";
import { nextMarker } from "../markdown/style.ts";
import type { MergeNode } from "./nodes.ts";
import { type ItemHead, type MergePart, type PartLine, type PartMargin, siblingPart } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, SIDES, winningSide } from "./sides.ts";

/** What stands before an item's text. */
export interface ItemPrefix {
  readonly node: MergeNode;
  /** The version that it comes from. */
  readonly version: MergeSide;
  readonly head: ItemHead;
  indent: string;
  marker: string;
}

/** A line as it must be written inside `margin`. Its own bytes stay wherever they give the same columns. */
export function lineInMargin({ row, margin: old, inner }: PartLine, margin: PartMargin): string {
  if (samePath(old.path, margin.path)) return row.text;
  return keepingTabs(row, old.indent, margin.indent, {
    text: prefixOf(margin.path) + inner,
    path: margin.path,
  });
}

/** Whether two paths have quotes and items in the same order, however wide each is. */
export function sameNesting(a: ContainerPath, b: ContainerPath): boolean {
  return a.length === b.length && a.every((width, at) => (width === QUOTE) === (b[at] === QUOTE));
}

/** The space between an item's marker and its text. */
const spaceAfterMarker = ({ row, opener }: ItemHead): string =>
  row.text.slice(opener.start + opener.marker.length, opener.content);

/**
 * The item's prefix on the side that gave it its merged parent. If both sides did, on the side that changed the
 * prefix.
 */
function ownPrefix(node: MergeNode, margin: PartMargin, resolution: Resolution): ItemPrefix | undefined {
  const parent = resolution.parents.get(node);
  const [base, ours, theirs] = (["base", "ours", "theirs"] as const).map((version) =>
    resolution.tree.parentIn(version, node) === parent ? node[version]?.head : undefined,
  );
  const changed = (textOf: (head: ItemHead) => string): MergeSide | undefined => {
    const texts = {
      base: base && textOf(base),
      ours: ours && textOf(ours),
      theirs: theirs && textOf(theirs),
    };
    return texts.ours === texts.theirs ? undefined : winningSide(texts);
  };
  const version =
    ours && theirs
      ? (changed(
          (head) => head.between.length + head.indent.inner + head.opener.marker + spaceAfterMarker(head),
        ) ??
        changed(({ indent }) => `${indent.margin.path} ${indent.row.text}`) ??
        "ours")
      : ours
        ? "ours"
        : "theirs";
  const head = node[version]?.head;
  return (
    head && { node, version, head, indent: lineInMargin(head.indent, margin), marker: head.opener.marker }
  );
}

/**
 * Fits an item that is new in its list to `model`, its neighbour there. For example, our new `- c` becomes `* c`
 * if they changed the list's bullets, and our `3. c` becomes `4. c` below their new third item.
 */
function fitToNeighbour(prefix: ItemPrefix, model: ItemPrefix, resolution: Resolution): void {
  const known = model.node[prefix.version];
  // The neighbour as the item's author saw it, if the two were in one list on that side.
  const seen = known?.parent === prefix.node[prefix.version]?.parent ? known?.head : undefined;
  const isAlike = (a: string, b: string): boolean => a.at(-1) === b.at(-1);
  if (seen?.indent.row.text !== model.indent) prefix.indent = model.indent;
  const isRestyled = seen
    ? isAlike(seen.opener.marker, prefix.marker) && !isAlike(seen.opener.marker, model.marker)
    : isNumbered(prefix) === isNumbered(model) && !isAlike(prefix.marker, model.marker);
  if (isRestyled) prefix.marker = model.marker;

  const part = prefix.node[prefix.version] as MergePart;
  const before = siblingPart(part, -1);
  const isUndisturbed = resolution.tree.nodeOf(before) === model.node && seen?.opener.marker === model.marker;
  // A list that is numbered all `1.` stays so.
  const repeatsNumber = before?.head?.opener.marker === prefix.head.opener.marker;
  if (isNumbered(prefix) && isAlike(prefix.marker, model.marker) && !isUndisturbed && !repeatsNumber) {
    prefix.marker = nextMarker(model.marker);
  }
}

/** Whether a side already has the item with this prefix, below this same neighbour. If so, the prefix stays. */
function isAsWritten(
  prefix: ItemPrefix,
  previous: ItemPrefix | undefined,
  above: MergeNode | undefined,
  resolution: Resolution,
): boolean {
  const matches = (own: ItemPrefix | undefined, part: MergePart | undefined): boolean =>
    own?.marker === part?.head?.opener.marker && own?.head.indent.inner === part?.head?.indent.inner;
  return SIDES.some((side) => {
    const part = prefix.node[side];
    const before = part && siblingPart(part, -1);
    const isMoved = previous && previous.indent !== before?.head?.indent.row.text;
    return (
      resolution.tree.nodeOf(before) === above &&
      !isMoved &&
      matches(prefix, part) &&
      matches(previous, before)
    );
  });
}

/** The marker that starts the list that an item was in. */
function firstMarker(part: MergePart): string | undefined {
  const kind = part.head?.opener.marker.at(-1);
  let first = part;
  for (let above = siblingPart(part, -1); above; above = siblingPart(above, -1)) {
    if (above.head?.opener.marker.at(-1) !== kind) break;
    first = above;
  }
  return first.head?.opener.marker;
}

/** An item's first line with `body` as its text, and the margin that this gives to the lines inside the item. */
export function writeItemLine(
  prefix: ItemPrefix,
  body: string,
  around: PartMargin,
): { text: string; margin: PartMargin } {
  const { head, indent, marker, node, version } = prefix;
  const start = indent + marker + (spaceAfterMarker(head) || (body && " "));
  const text = start + body;
  if (text === head.row.text && samePath(head.indent.margin.path, around.path)) {
    return { text, margin: (node[version] as MergePart).margin };
  }
  const column = contentColumn(text, { type: "item", marker, start: indent.length, content: start.length });
  const path = [...around.path, ...head.between];
  return { text, margin: { path: [...path, column - followPath(text, path).column], indent } };
}

/** The prefix of each of `siblings`, or undefined for one that is no item. */
export function choosePrefixes(
  siblings: readonly MergeNode[],
  margin: PartMargin,
  resolution: Resolution,
): (ItemPrefix | undefined)[] {
  const prefixes = siblings.map((node) => ownPrefix(node, margin, resolution));
  const isNewcomer = ({ node }: ItemPrefix): boolean =>
    resolution.tree.parentIn("base", node) !== resolution.parents.get(node);
  // An indent that holds a marker, as in `- - a`, cannot be copied.
  const isBeside = (prefix: ItemPrefix, other: ItemPrefix | undefined): other is ItemPrefix =>
    other !== undefined &&
    sameNesting(prefix.head.between, other.head.between) &&
    /^[\s>]*$/.test(other.indent);

  for (const [at, prefix] of prefixes.entries()) {
    if (!prefix) continue;
    const previous = prefixes[at - 1];
    if (isBeside(prefix, previous)) {
      if (isNewcomer(prefix)) fitToNeighbour(prefix, previous, resolution);
      if (isAsWritten(prefix, previous, siblings[at - 1], resolution)) continue;
      // Siblings that were indented unevenly could now fall under the item above.
      const depth = widthOf(previous.indent + previous.marker + (spaceAfterMarker(previous.head) || " "));
      if (widthOf(prefix.indent) >= depth) prefix.indent = previous.indent;
      if (isNumbered(previous) || !isNumbered(prefix)) continue;
    } else if (isNewcomer(prefix)) {
      // At the start of a list, the model is the first item below that was there before.
      let next = at + 1;
      while (prefixes[next] && isNewcomer(prefixes[next] as ItemPrefix)) next++;
      const model = prefixes[next];
      if (isBeside(prefix, model)) {
        const { marker } = prefix;
        fitToNeighbour(prefix, model, resolution);
        if (isNumbered({ marker }) && marker.at(-1) === prefix.marker.at(-1)) prefix.marker = marker;
      }
    }
    if (isAsWritten(prefix, previous, siblings[at - 1], resolution)) continue;
    // As in an edit, a list's new first item takes the old first number.
    const first = isNumbered(prefix) ? firstMarker(prefix.node[prefix.version] as MergePart) : undefined;
    if (first?.at(-1) === prefix.marker.at(-1) && first) prefix.marker = first;
  }
  return prefixes;
}
