// Checking an output means parsing it, which is slow for a long file. Runs of blocks that are far from any change
// cannot have gone wrong, so they are cut out of the text that is checked.
import type { Nodes } from "mdast";
import { withAncestors } from "../text/ancestors.ts";
import { splicesBetween } from "../text/match.ts";
import { firstIndex } from "../text/search.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { type EditedNode, hasSameNeighbours, reusableOrigin } from "./edited-tree.ts";
import { BLOCK_HOLDERS, BLOCK_TYPES, INLINE_TYPES, isModuleCode } from "./kinds.ts";
import { fieldText, isStandardNode, type NormalNode } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";
import { realNode } from "./writer.ts";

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

/** Whether a node is known to have no say in how the rest of the file is read. */
function staysLocal(node: Nodes): boolean {
  const real = realNode(node);
  const mayDefine = real !== node && fieldText(node, "value").includes("]:");
  const isKnown = isStandardNode(real) || BLOCK_TYPES.has(real.type) || INLINE_TYPES.has(real.type);
  return isKnown && !mayDefine && !isModuleCode(real);
}

/** What can change how text is read anywhere in the file: the labels that are defined, and unknown syntax. */
function documentWideParts(normal: NormalNode, found: string[] = []): string[] {
  const { node } = normal;
  if (node.type === "definition" || node.type === "footnoteDefinition") {
    found.push(`${node.type} ${node.label || node.identifier}`);
  } else if (!staysLocal(node)) found.push(normal.ownMeaning);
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
    const untouched = stretches.filter(({ above, below }) => {
      const next = splices[firstIndex(splices, ({ end }) => end > spanOf(above).lineStart)];
      return !next || next.start >= spanOf(below).nextLineStart;
    });
    if (untouched.length === 0) return undefined;
    const cuts: Splice[] = untouched.map(({ above, nodes }) => ({
      start: spanOf(above).nextLineStart,
      end: spanOf(nodes.at(-1) as EditedNode).nextLineStart,
      text: "",
    }));
    const edges = new Set(untouched.flatMap(({ above, below }) => [above, below]));
    const holders = new Set([...edges].flatMap(withAncestors));
    return {
      text: applySplices(
        source,
        [...splices, ...cuts].sort((a, b) => a.start - b.start),
      ),
      omitted: new Set(untouched.flatMap(({ nodes }) => nodes)),
      atCut: (node) => holders.has(node) || withAncestors(node).some((at) => edges.has(at)),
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
  if (!BLOCK_HOLDERS.has(parent.node.type) || parent.node.type === "table" || !parent.stayed) return [];
  for (const child of parent.children) {
    if (reusableOrigin(child)?.endsLine && hasSameNeighbours(child) && documentWideParts(child).length === 0)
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
