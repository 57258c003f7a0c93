// Chooses the bullets and numbers of lists, so that items keep theirs wherever the meaning allows.
import type { List } from "mdast";
import type { Options } from "mdast-util-to-markdown";
import { type Draft, Level } from "./draft.ts";
import { field } from "./shape.ts";

/** The origin's bullet, or the sign after its numbers, if the list is still of that kind. */
export function oldSign({ node, origin }: Draft): string | undefined {
  const sameKind = origin && field(origin.node, "ordered") === field(node, "ordered");
  return sameKind ? origin.children[0]?.marker.at(-1) : undefined;
}

/**
 * The sign of each list among `blocks`. Two lists in a row with one sign would be one list,
 * so the one that is new, moved or shorter gives way.
 */
export function listSigns(blocks: readonly Draft[], options: Options): Map<Draft, string> {
  const signs = new Map<Draft, string>();
  const lists = blocks.filter((block) => block.node.type === "list");
  lists.sort((a, b) => Number(b.stayed) - Number(a.stayed) || b.children.length - a.children.length);
  for (const list of lists) {
    const taken = [-1, 1].map((step) => signs.get(blocks[list.index + step] as Draft));
    // A rule behind a bullet of its own character would be one longer rule.
    const holdsRule = list.children.some((item) => item.children[0]?.node.type === "thematicBreak");
    const choices = (list.node as List).ordered
      ? [options.bulletOrdered, ".", ")"]
      : [holdsRule && "+", options.bullet, options.bulletOther, "*", "-", "+"];
    const free = [oldSign(list), ...choices].find((sign) => sign && !taken.includes(sign));
    signs.set(list, free || ".");
  }
  return signs;
}

/**
 * The marker of each item. Only the first number has a meaning, so the others stay through an insertion,
 * a removal or a move. A list that was sorted or given another start is numbered afresh.
 */
export function itemMarkers(list: Draft, sign: string, options: Options): string[] {
  const { node, origin, children } = list;
  if (!(node as List).ordered) return children.map(() => sign);
  const start = field(node, "start");
  const [first, second] = oldSign(list) ? (origin?.children ?? []) : [];
  const counts = first && second ? first.marker !== second.marker : options.incrementListMarker !== false;
  const moved = children.filter((item) => item.origin?.parent === origin && !item.stayed);
  const afresh =
    !origin || field(origin.node, "start") !== start || moved.length > 1 || list.level >= Level.shell;

  let number = Number(start);
  return children.map((item, index) => {
    const own = !afresh && item.origin?.parent === origin ? item.origin.marker.slice(0, -1) : undefined;
    if (index > 0) number = own ? Number(own) : number + Number(counts);
    return (own && Number(own) === number ? own : number) + sign;
  });
}
