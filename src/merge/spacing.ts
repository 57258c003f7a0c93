// The blank lines between two neighbours in the result. They belong to the pair, not to either of them.
import { anyPart, type Node } from "./nodes.ts";
import { type Part, type Piece, sibling } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { SIDES, settle } from "./sides.ts";

/** Blank lines to copy, or one that is new. */
export type Gap = readonly Piece[] | "blank";

const VERSIONS = [...SIDES, "base"] as const;

/** What matters about a neighbour for the space beside it. */
function shapeOf(part: Part | undefined): string {
  const quotes = part?.head?.between.length ?? part?.lines[0]?.row.path.length;
  return `${part?.kind} ${part?.kind === "text" ? (quotes ?? 0) - part.margin.path.length : quotes}`;
}

export function gapText(gap: readonly Piece[]): string {
  return gap.map(({ inner }) => `${inner}\n`).join("");
}

/** `previous` is the sibling above `node`, if it has one. */
export function gapBetween(previous: Node | undefined, node: Node, run: Resolution): Gap {
  const parent = run.parents.get(node) as Node;
  const [ours, theirs, base] = VERSIONS.map((version) => {
    const part = node[version];
    const isPair =
      part && run.parentIn(version, node) === parent && run.nodes.of(sibling(part, -1)) === previous;
    return isPair ? part.gap : undefined;
  });
  if (ours && theirs) {
    const texts = { base: base && gapText(base), ours: gapText(ours), theirs: gapText(theirs) };
    return settle(texts) === texts.ours ? ours : theirs;
  }
  const known = ours ?? theirs;
  if (known) return known;

  // They meet for the first time, so they are spaced as one of them was from a neighbour like the other.
  const [own, above] = [shapeOf(anyPart(node)), shapeOf(previous && anyPart(previous))];
  const parts = (of: Node): Part[] => VERSIONS.flatMap((version) => of[version] ?? []);
  const followers = previous
    ? parts(previous).map((part) => sibling(part, 1))
    : parts(parent).map(({ children }) => children[0]);
  const others = [...followers, ...parts(node), ...(previous ? parts(previous) : [])];
  const like = others.find((part) => part && shapeOf(part) === own && shapeOf(sibling(part, -1)) === above);
  if (like) return like.gap;
  const isTight = anyPart(node).head && (previous ? own === above : anyPart(parent).head);
  return isTight || (!previous && parent === run.nodes.root) ? [] : "blank";
}
