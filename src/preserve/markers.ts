// Chooses the bullets and numbers of lists, so that items keep theirs wherever the meaning allows.
import type { List } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import type { Options } from "mdast-util-to-markdown";
import { applySplices } from "../text/splice.ts";
import type { PrintContext } from "./context.ts";
import { type EditedNode, Rewrite } from "./edited-tree.ts";
import { fieldText } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";
import { realNode } from "./writer.ts";

const SIGN = /[^\d\s]/;

/** The bullet that a list had, or the sign after its numbers. Undefined if it has gained or lost its numbers. */
export function originalSign({ node, origin }: EditedNode): string | undefined {
  const sameKind = origin && fieldText(origin.node, "ordered") === fieldText(node, "ordered");
  return sameKind ? origin.children[0]?.marker.at(-1) : undefined;
}

/** The sign of a list from `verbatim`. */
function givenSign({ node }: EditedNode): string | undefined {
  return realNode(node) !== node ? SIGN.exec(fieldText(node, "value"))?.[0] : undefined;
}

/** The Markdown of a list from `verbatim`, with `sign` on each of its own items. */
export function givenWithSign(list: EditedNode, sign: string): string {
  const markdown = fieldText(list.node, "value");
  if (givenSign(list) === sign) return markdown;
  const splices = (fromMarkdown(markdown).children[0] as List).children.map(({ position }) => {
    const offset = position?.start.offset ?? 0;
    const start = offset + markdown.slice(offset).search(SIGN);
    return { start, end: start + 1, text: sign };
  });
  return applySplices(markdown, splices);
}

/**
 * The sign of each list among `blocks`: its bullet, or what follows its numbers. Two lists in a row with the same
 * sign would be read as one, so the list that is new, moved or shorter gets another.
 */
export function listSigns(blocks: readonly EditedNode[], options: Options): Map<EditedNode, string> {
  const signs = new Map<EditedNode, string>();
  const lists = blocks.filter((block) => realNode(block.node).type === "list");
  // A list from `verbatim` gives way only to one that has source.
  const rank = (list: EditedNode): number => (givenSign(list) ? 1 : list.stayed ? 3 : list.origin ? 2 : 0);
  lists.sort((a, b) => rank(b) - rank(a) || b.children.length - a.children.length);
  for (const list of lists) {
    const taken = [-1, 1].map((step) => {
      const neighbour = blocks[list.index + step];
      return neighbour && signs.get(neighbour);
    });
    // `* ***` and `- ---` are read as one long rule, and not as an item that holds a rule. A `+` is always safe.
    const { children, ordered } = realNode(list.node) as List;
    const holdsRule = children.some(
      (item) => item.children[0] && realNode(item.children[0]).type === "thematicBreak",
    );
    const choices = ordered
      ? [options.bulletOrdered, ".", ")"]
      : [holdsRule && "+", options.bullet, options.bulletOther, "*", "-", "+"];
    const free = [givenSign(list) ?? originalSign(list), ...choices].find(
      (sign) => sign && !taken.includes(sign),
    );
    signs.set(list, free || ".");
  }
  return signs;
}

function isInSequence({ children }: SourceNode): boolean {
  const numbers = children.map(({ marker }) => Number.parseInt(marker, 10));
  return numbers.every((number, index) => number - index === numbers[0]);
}

/**
 * The marker of each item. Only the first number has a meaning, so the others stay through an insertion,
 * a removal or a move. A list that was sorted or given another start is numbered afresh, and with `renumber` so is
 * any that was in sequence.
 */
export function itemMarkers(
  { writer: { options }, style }: PrintContext,
  list: EditedNode,
  sign: string,
): string[] {
  const { node, origin, children } = list;
  if (!(node as List).ordered) return children.map(() => sign);
  const start = fieldText(node, "start");
  const [first, second] = originalSign(list) ? (origin?.children ?? []) : [];
  // Some lists give every item the same number.
  const countsUp = first && second ? first.marker !== second.marker : options.incrementListMarker !== false;
  const moved = children.filter((item) => item.origin?.parent === origin && !item.stayed);
  const afresh =
    !origin ||
    fieldText(origin.node, "start") !== start ||
    moved.length > 1 ||
    (style.renumber && isInSequence(origin)) ||
    list.rewrite >= Rewrite.ownSyntax;

  // A list that starts at `01.` has all its numbers at that width.
  const digits = /^0\d+/.exec(first?.marker ?? "")?.[0].length ?? 0;
  let number = Number(start);
  return children.map((item, index) => {
    const own = !afresh && item.origin?.parent === origin ? item.origin.marker.slice(0, -1) : undefined;
    if (index > 0) number = own ? Number(own) : number + Number(countsUp);
    return (own && Number(own) === number ? own : String(number).padStart(digits, "0")) + sign;
  });
}
