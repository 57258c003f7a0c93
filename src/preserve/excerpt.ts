// Checking an output means parsing it, which is slow for a long file. Runs of blocks that are far from any change
// cannot have gone wrong, so they are cut out of the text that is checked.
import type { Nodes } from "mdast";
import { splicesBetween } from "../text/match.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { type EditedNode, hasSameNeighbours, reusableOrigin, selfAndAncestors } from "./edited-tree.ts";
import { isStandardNode, type NormalNode } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";

/** Unchanged siblings to leave out. `above` and `below` stay in, to show that no change reaches past them. */
interface SkippableSiblings {
  readonly above: EditedNode;
  readonly nodes: readonly EditedNode[];
  readonly below: EditedNode;
}

export interface OutputExcerpt {
  readonly text: string;
  /** The nodes that were cut out of `text`. */
  readonly omitted: ReadonlySet<EditedNode>;
  /** Whether a mismatch at `node` could come from the cuts and not from the output. */
  atCut(node: EditedNode): boolean;
}

/** What can change how text is read anywhere in the file: the labels that are defined, and the nodes of extensions. */
function documentWideParts(normal: NormalNode, found: string[] = []): string[] {
  const { node } = normal;
  if (node.type === "definition" || node.type === "footnoteDefinition") {
    found.push(`${node.type} ${node.label || node.identifier}`);
  } else if (!isStandardNode(node)) found.push(normal.ownMeaning);
  for (const child of normal.children) documentWideParts(child, found);
  return found;
}

/** Gives a function from an output to its excerpt, if it has one. Neither text has a byte order mark. */
export function createExcerpter(
  source: string,
  before: NormalNode,
  root: EditedNode,
): (output: string) => OutputExcerpt | undefined {
  const sameDocumentWideParts =
    documentWideParts(before).sort().join("\n") === documentWideParts(root).sort().join("\n");
  const stretches = sameDocumentWideParts ? skippableIn(root) : [];
  return (output) => {
    if (stretches.length === 0) return undefined;
    const splices = splicesBetween(source, output);
    const untouched = stretches.filter(({ above, below }) =>
      splices.every(
        ({ start, end }) => end <= spanOf(above).lineStart || start >= spanOf(below).nextLineStart,
      ),
    );
    if (untouched.length === 0) return undefined;
    const cuts: Splice[] = untouched.map(({ above, nodes }) => ({
      start: spanOf(above).nextLineStart,
      end: spanOf(nodes.at(-1) as EditedNode).nextLineStart,
      text: "",
    }));
    const edges = new Set(untouched.flatMap(({ above, below }) => [above, below]));
    const holders = new Set([...edges].flatMap(selfAndAncestors));
    return {
      text: applySplices(
        source,
        [...splices, ...cuts].sort((a, b) => a.start - b.start),
      ),
      omitted: new Set(untouched.flatMap(({ nodes }) => nodes)),
      atCut: (node) => holders.has(node) || selfAndAncestors(node).some((at) => edges.has(at)),
    };
  };
}

const spanOf = (node: EditedNode): SourceNode => node.origin as SourceNode;

function skippableIn(parent: EditedNode): SkippableSiblings[] {
  const found: SkippableSiblings[] = [];
  let unchanged: EditedNode[] = [];
  const close = (): void => {
    const above = unchanged[0];
    // After the cut, `below` follows `above`. To be read the same, it must have followed a node of that type before.
    const last = unchanged.findLastIndex(
      (node, at) => at < unchanged.length - 1 && node.node.type === above?.node.type,
    );
    const below = unchanged[last + 1];
    if (above && below && last > 0) found.push({ above, nodes: unchanged.slice(1, last + 1), below });
    unchanged = [];
  };
  if (!["root", "list", "listItem", "blockquote"].includes(parent.node.type) || !parent.stayed) return [];
  for (const child of parent.children) {
    if (reusableOrigin(child) && hasSameNeighbours(child) && documentWideParts(child).length === 0)
      unchanged.push(child);
    else close();
  }
  close();
  const omitted = new Set(found.flatMap(({ nodes }) => nodes));
  return [...found, ...parent.children.flatMap((child) => (omitted.has(child) ? [] : skippableIn(child)))];
}

/** The changed tree without the nodes that an excerpt leaves out. */
export function treeWithout({ node, children }: EditedNode, omitted: ReadonlySet<EditedNode>): Nodes {
  if (children.length === 0) return node;
  const kept = children.filter((child) => !omitted.has(child));
  return { ...node, children: kept.map((child) => treeWithout(child, omitted)) } as Nodes;
}
