// Decides the blank lines between blocks. They come from the source where possible, and there are always enough
// to keep the blocks apart.

import { type PrintContext, withEndingOf } from "./context.ts";
import { type EditedNode, Rewrite, wereAdjacent } from "./edited-tree.ts";
import { layoutOf } from "./extensions/frame.ts";
import { givenBlankLines } from "./given.ts";
import { bodyOf } from "./kinds.ts";
import { shiftLines } from "./margin.ts";
import { holdsBlocks, isStandardNode, spreadOf } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";
import { realNode } from "./writer.ts";

/** Whether a block is an extension's container, which cannot run into its neighbours. */
const hasOwnEnds = (block: EditedNode): boolean => !isStandardNode(block.node) && holdsBlocks(block);

/** The blank lines before each block of `parent` but the first. `inner` is the children's margin. */
export function gapsBetweenBlocks(context: PrintContext, parent: EditedNode, inner: string): string[] {
  const { origin, node } = parent;
  const children = bodyOf(parent);
  const blankAfter = (block: EditedNode): string => inner.trimEnd() + withEndingOf(context, block).ending;
  const isList = node.type === "list";
  const spread = spreadOf(parent);
  const oldSpread = origin && spreadOf(origin);
  // A list that was made loose or tight cannot keep any of its old gaps.
  const respaced =
    parent.rewrite >= Rewrite.ownSyntax || (spread !== undefined && spread !== (oldSpread ?? spread));
  const loose = spread ?? (isList || node.type === "listItem" ? (oldSpread ?? false) : true);

  const used = new Set<SourceNode>();
  const gapBefore = (block: SourceNode | undefined): string | undefined => {
    const above = block?.parent?.children[block.index - 1];
    if (!block?.parent || !above?.endsLine) return undefined;
    return shiftLines(
      context.source.slice(above.nextLineStart, block.lineStart),
      block.parent.childMargin,
      inner,
    );
  };

  // The tabs of `<Tabs>` often have no blank lines between them, and then a new one has none either.
  const isPacked =
    !!origin &&
    !isStandardNode(node) &&
    layoutOf(context.source, origin)?.blankAbove === false &&
    !origin.children.some(gapBefore);

  const gaps = children.slice(1).map((right, index) => {
    const left = children[index] as EditedNode;
    const given = givenBlankLines(realNode(left.node), realNode(right.node));
    if (given !== undefined) return blankAfter(left).repeat(given);
    const keepsEdges = !respaced && left.rewrite === Rewrite.nothing && right.rewrite === Rewrite.nothing;
    const sameKindOfParent = right.origin?.parent?.node.type === node.type;
    // The gap that the two had if they were neighbours, and the same if that was under this very parent.
    const oldGap = wereAdjacent(left, right) && sameKindOfParent ? gapBefore(right.origin) : undefined;
    const oldGapHere = right.origin?.parent === origin ? oldGap : undefined;
    if (keepsEdges && oldGapHere !== undefined) return oldGapHere;
    const needsBlankLine = !isList && context.writer.needsBlankLine(left.node, right.node);
    const oneKeepsEdges = left.rewrite === Rewrite.nothing || right.rewrite === Rewrite.nothing;
    if (!respaced && oneKeepsEdges && !needsBlankLine && oldGapHere !== undefined) return oldGapHere;
    if (!loose && !needsBlankLine) return "";
    if (oldGap && !respaced) return oldGap;
    const definitions = left.node.type === "definition" && right.node.type === "definition";
    if (definitions && context.writer.options.tightDefinitions) return "";
    if (!keepsEdges) return blankAfter(left);
    if (isPacked && [left, right].every(hasOwnEnds)) return "";

    // They are new neighbours. They take the gap that was below the left one or above the right one, and each such
    // gap is given out only once.
    const belowLeft = left.stayed && left.origin ? origin?.children[left.origin.index + 1] : undefined;
    const offers = [belowLeft, right.stayed ? right.origin : undefined].filter(
      (block): block is SourceNode => gapBefore(block) !== undefined,
    );
    const offer = offers.find((block) => gapBefore(block) && !used.has(block));
    if (offer) used.add(offer);
    const wasTight = offers.length > 0 && offers.every((block) => gapBefore(block) === "");
    const staysTight = wasTight && (isList || (left.stayed && right.stayed && !needsBlankLine));
    return gapBefore(offer) ?? (staysTight ? "" : blankAfter(left));
  });

  // A list needs one blank line to stay loose, and its only one may have gone with a removed item.
  // To the parser, an item is also loose if an extension's container in it has one.
  const isLooseInside = !respaced && !!oldSpread && !origin?.children.some(gapBefore);
  if (spread && !isLooseInside && !gaps.some(Boolean)) {
    const firstNew = gaps.findIndex((_, index) => !wereAdjacent(children[index], children[index + 1]));
    const index = Math.max(0, firstNew);
    gaps[index] = blankAfter(children[index] as EditedNode);
  }
  return gaps;
}
