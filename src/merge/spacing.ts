// The blank lines between two neighbours in the result. They are copied from a version that has the same two neighbours.
import { anyPart, type MergeNode } from "./nodes.ts";
import { type MergePart, type PartLine, siblingPart } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { VERSION_NAMES, winningValue } from "./sides.ts";

/** Blank lines to copy, or one that is new. */
type BlankLines = readonly PartLine[] | "blank";

/** What matters about a neighbour for the space beside it: its kind, and how many quotes lie around it. */
function shapeOf(part: MergePart | undefined): string {
  const quotes = part?.head?.between.length ?? part?.lines[0]?.row.path.length;
  return `${part?.kind} ${part?.kind === "text" ? (quotes ?? 0) - part.margin.path.length : quotes}`;
}

export function gapText(gap: readonly PartLine[]): string {
  return gap.map(({ inner }) => `${inner}\n`).join("");
}

function exactGapText(gap: readonly PartLine[]): string {
  return gap.map(({ row }) => `${row.text}\n`).join("");
}

/** `previous` is the sibling above `node`, if it has one. */
export function blankLinesBetween(
  previous: MergeNode | undefined,
  node: MergeNode,
  resolution: Resolution,
): BlankLines {
  const parent = resolution.parents.get(node) as MergeNode;
  const [ours, theirs, base] = VERSION_NAMES.map((version) => {
    const part = node[version];
    const hasSameNeighbour =
      part &&
      resolution.tree.parentIn(version, node) === parent &&
      resolution.tree.nodeOf(siblingPart(part, -1)) === previous;
    return hasSameNeighbour ? part.gap : undefined;
  });
  if (ours && theirs) {
    // A change to the spaces on a blank line counts only if neither side changed the lines themselves.
    const textOf = gapText(ours) === gapText(theirs) ? exactGapText : gapText;
    const texts = { base: base && textOf(base), ours: textOf(ours), theirs: textOf(theirs) };
    return winningValue(texts) === texts.ours ? ours : theirs;
  }
  const known = ours ?? theirs;
  if (known) return known;

  // No side has these two next to each other. Copy the space that one of them has to a neighbour that is shaped
  // like the other. Failing that, items of one list get none, and anything else gets a blank line.
  const [own, above] = [shapeOf(anyPart(node)), shapeOf(previous && anyPart(previous))];
  const parts = (each: MergeNode): MergePart[] => VERSION_NAMES.flatMap((version) => each[version] ?? []);
  const followers = previous
    ? parts(previous).map((part) => siblingPart(part, 1))
    : parts(parent).map(({ children }) => children[0]);
  const others = [...followers, ...parts(node), ...(previous ? parts(previous) : [])];
  const example = others.find(
    (part) => part && shapeOf(part) === own && shapeOf(siblingPart(part, -1)) === above,
  );
  if (example) return example.gap;
  const isTight = anyPart(node).head && (previous ? own === above : anyPart(parent).head);
  return isTight || (!previous && parent === resolution.tree.root) ? [] : "blank";
}
