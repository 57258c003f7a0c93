// Joins the parts of the three versions into nodes: one for each thing, however many versions have it.
import type { DialectRules } from "../tasks/dialects/rules.ts";
import { joinAdditions } from "./additions.ts";
import { flattenIntroductions } from "./introductions.ts";
import { matchParts } from "./match.ts";
import type { MergeNode, MergeTree, NodesByPart } from "./nodes.ts";
import type { MergePart } from "./parts.ts";
import { type MergeSide, mapVersions, SIDES, type ThreeVersions } from "./sides.ts";

function nodesByName(parts: readonly MergePart[], nodes: NodesByPart): Map<string, MergeNode> {
  const byName = new Map<string, MergeNode>();
  for (const part of parts) {
    for (const name of [part.label, part.id]) if (name) byName.set(name, nodes.get(part) as MergeNode);
  }
  return byName;
}

export function joinVersions(
  parts: ThreeVersions<readonly [MergePart, ...MergePart[]]>,
  dialect: DialectRules,
  otherPlans: readonly MergeSide[],
): MergeTree {
  const nodes = new Map(parts.base.map((base): [MergePart, MergeNode] => [base, { base }]));
  const pairings = { ours: matchParts(parts.base, parts.ours), theirs: matchParts(parts.base, parts.theirs) };
  for (const side of SIDES) {
    for (const part of parts[side]) {
      const origin = pairings[side].origins.get(part);
      const node = (origin && nodes.get(origin)) ?? {};
      node[side] = part;
      nodes.set(part, node);
    }
  }
  flattenIntroductions(nodes);
  joinAdditions(parts, nodes, dialect);
  const nodeOf: MergeTree["nodeOf"] = (part) => part && nodes.get(part);
  return {
    root: nodes.get(parts.base[0]) as MergeNode,
    all: [...new Set(nodes.values())],
    dialect,
    pairings,
    otherPlans,
    byName: mapVersions(parts, (version) => nodesByName(version, nodes)),
    nodeOf,
    parentIn: (version, node) => nodeOf(node[version]?.parent),
  };
}
