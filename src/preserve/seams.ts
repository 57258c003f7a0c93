// Decides the blank lines between blocks: the source's where it has some to offer, and always enough.
import { type Draft, Level, wereAdjacent } from "./draft.ts";
import { shiftLines } from "./margin.ts";
import type { Origin } from "./origin.ts";
import { near, type Page } from "./page.ts";
import { spreadOf } from "./shape.ts";

/** The blank lines before each child of `parent` but the first. `inner` is the children's margin. */
export function seams(page: Page, parent: Draft, inner: string): string[] {
  const { children, origin, node } = parent;
  const blankAfter = (block: Draft): string => inner.trimEnd() + near(page, block).ending;
  const isList = node.type === "list";
  const spread = spreadOf(parent);
  const oldSpread = origin && spreadOf(origin);
  const respaced = parent.level >= Level.shell || (spread !== undefined && spread !== (oldSpread ?? spread));
  const loose = spread ?? (isList || node.type === "listItem" ? (oldSpread ?? false) : true);

  const used = new Set<Origin>();
  const gapBefore = (block: Origin | undefined): string | undefined => {
    const above = block?.parent?.children[block.index - 1];
    if (!block?.parent || !above) return undefined;
    return shiftLines(page.source.slice(above.next, block.line), block.parent.inner, inner);
  };

  const gaps = children.slice(1).map((right, index) => {
    const left = children[index] as Draft;
    const trusted = !respaced && left.level === Level.keep && right.level === Level.keep;
    const sameKindOfParent = right.origin?.parent?.node.type === node.type;
    const together = wereAdjacent(left, right) && sameKindOfParent ? gapBefore(right.origin) : undefined;
    const atHome = right.origin?.parent === origin ? together : undefined;
    if (trusted && atHome !== undefined) return atHome;
    const mustPart = !isList && page.writer.mustPart(left.node, right.node);
    const oneSided = left.level === Level.keep || right.level === Level.keep;
    if (!respaced && oneSided && !mustPart && atHome !== undefined) return atHome;
    if (!loose && !mustPart) return "";
    if (together && !respaced) return together;
    const definitions = left.node.type === "definition" && right.node.type === "definition";
    if (definitions && page.writer.options.tightDefinitions) return "";
    if (!trusted) return blankAfter(left);

    const belowLeft = left.stayed && left.origin ? origin?.children[left.origin.index + 1] : undefined;
    const offers = [belowLeft, right.stayed ? right.origin : undefined].filter(
      (block): block is Origin => gapBefore(block) !== undefined,
    );
    const offer = offers.find((block) => gapBefore(block) && !used.has(block));
    if (offer) used.add(offer);
    const wasTight = offers.length > 0 && offers.every((block) => gapBefore(block) === "");
    const staysTight = wasTight && (isList || (left.stayed && right.stayed && !mustPart));
    return gapBefore(offer) ?? (staysTight ? "" : blankAfter(left));
  });

  // One blank line makes a list loose, and its only one may have gone with a removed item.
  if (spread && !gaps.some(Boolean)) {
    const seam = gaps.findIndex((_, index) => !wereAdjacent(children[index], children[index + 1]));
    const index = Math.max(0, seam);
    gaps[index] = blankAfter(children[index] as Draft);
  }
  return gaps;
}
