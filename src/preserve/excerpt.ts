// Checking the output costs a parse. Long stretches far from any change need none, so the check leaves them out.
import type { Nodes } from "mdast";
import { splicesBetween } from "../text/match.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { type Draft, intact, isSettled, lineage } from "./draft.ts";
import type { Origin } from "./origin.ts";
import { isStandard, type Shape } from "./shape.ts";

/** Siblings to leave out, between two that stay in to show that nothing reaches into the stretch. */
interface Stretch {
  readonly above: Draft;
  readonly nodes: readonly Draft[];
  readonly below: Draft;
}

export interface Excerpt {
  readonly text: string;
  readonly omitted: ReadonlySet<Draft>;
  /** Whether a fault at `node` could come from the cuts and not from the output. */
  atCut(node: Draft): boolean;
}

/** What bears on text anywhere in the file: the labels that are defined, and whatever an extension adds. */
function reachOf(shape: Shape, found: string[] = []): string[] {
  const { node } = shape;
  if (node.type === "definition" || node.type === "footnoteDefinition") {
    found.push(`${node.type} ${node.label || node.identifier}`);
  } else if (!isStandard(node)) found.push(shape.own);
  for (const child of shape.children) reachOf(child, found);
  return found;
}

/** Gives a function from an output to its excerpt, if it has one. Neither text has a byte order mark. */
export function createExcerpter(
  source: string,
  before: Shape,
  root: Draft,
): (output: string) => Excerpt | undefined {
  const sameReach = reachOf(before).sort().join("\n") === reachOf(root).sort().join("\n");
  const stretches = sameReach ? stretchesIn(root) : [];
  return (output) => {
    if (stretches.length === 0) return undefined;
    const splices = splicesBetween(source, output);
    const untouched = stretches.filter(({ above, below }) =>
      splices.every(({ start, end }) => end <= spanOf(above).line || start >= spanOf(below).next),
    );
    if (untouched.length === 0) return undefined;
    const cuts: Splice[] = untouched.map(({ above, nodes }) => ({
      start: spanOf(above).next,
      end: spanOf(nodes.at(-1) as Draft).next,
      text: "",
    }));
    const edges = new Set(untouched.flatMap(({ above, below }) => [above, below]));
    const holders = new Set([...edges].flatMap(lineage));
    return {
      text: applySplices(
        source,
        [...splices, ...cuts].sort((a, b) => a.start - b.start),
      ),
      omitted: new Set(untouched.flatMap(({ nodes }) => nodes)),
      atCut: (node) => holders.has(node) || lineage(node).some((at) => edges.has(at)),
    };
  };
}

const spanOf = (node: Draft): Origin => node.origin as Origin;

function stretchesIn(parent: Draft): Stretch[] {
  const found: Stretch[] = [];
  let quiet: Draft[] = [];
  const close = (): void => {
    const above = quiet[0];
    // `below` will follow `above`, so it should have followed a node of that type before.
    const last = quiet.findLastIndex(
      (node, at) => at < quiet.length - 1 && node.node.type === above?.node.type,
    );
    const below = quiet[last + 1];
    if (above && below && last > 0) found.push({ above, nodes: quiet.slice(1, last + 1), below });
    quiet = [];
  };
  if (!["root", "list", "listItem", "blockquote"].includes(parent.node.type) || !parent.stayed) return [];
  for (const child of parent.children) {
    if (intact(child) && isSettled(child) && reachOf(child).length === 0) quiet.push(child);
    else close();
  }
  close();
  const omitted = new Set(found.flatMap(({ nodes }) => nodes));
  return [...found, ...parent.children.flatMap((child) => (omitted.has(child) ? [] : stretchesIn(child)))];
}

/** The changed tree without the nodes that an excerpt leaves out. */
export function treeWithout({ node, children }: Draft, omitted: ReadonlySet<Draft>): Nodes {
  if (children.length === 0) return node;
  const kept = children.filter((child) => !omitted.has(child));
  return { ...node, children: kept.map((child) => treeWithout(child, omitted)) } as Nodes;
}
