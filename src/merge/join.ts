// Joins the parts of the three versions into nodes: one for each thing, however many versions have it.
import type { DialectRules } from "../tasks/dialects/rules.ts";
import { rewrite } from "../tasks/rewrite.ts";
import { joinAdditions } from "./additions.ts";
import { flattenIntroductions } from "./introductions.ts";
import { matchParts } from "./match.ts";
import type { MergeNode, MergeTree } from "./nodes.ts";
import type { MergePart } from "./parts.ts";
import { SIDES, type ThreeVersions } from "./sides.ts";

/** Where each side gave the same task an id of its own, ours is used, also in their tasks that depend on it. */
function unifyIds(all: readonly MergeNode[], theirParts: readonly MergePart[], dialect: DialectRules): void {
  const ourIds = new Map<string | undefined, string>();
  for (const { base, ours, theirs } of all) {
    if (!base?.id && ours?.id && theirs?.id && ours.id !== theirs.id) ourIds.set(theirs.id, ours.id);
  }
  if (ourIds.size === 0) return;
  for (const part of theirParts) {
    if (!part.task || ![part.id, ...part.task.dependsOn].some((id) => ourIds.has(id))) continue;
    const dependsOn = part.task.dependsOn.map((id) => ourIds.get(id) ?? id).join(",") || undefined;
    part.task = rewrite(part.task, { values: { id: ourIds.get(part.id), dependsOn } }, dialect).line;
    part.body = part.task.text;
  }
}

export function joinVersions(
  parts: ThreeVersions<readonly [MergePart, ...MergePart[]]>,
  dialect: DialectRules,
): MergeTree {
  const nodes = new Map(parts.base.map((base): [MergePart, MergeNode] => [base, { base }]));
  for (const side of SIDES) {
    const { origins, doubtful } = matchParts(parts.base, parts[side]);
    for (const part of parts[side]) {
      const origin = origins.get(part);
      const node = (origin && nodes.get(origin)) ?? {};
      node[side] = part;
      if (doubtful.has(part)) node.doubted = [...(node.doubted ?? []), side];
      nodes.set(part, node);
    }
  }
  flattenIntroductions(nodes);
  joinAdditions(parts, nodes, dialect);
  const all = [...new Set(nodes.values())];
  unifyIds(all, parts.theirs, dialect);
  const nodeOf: MergeTree["nodeOf"] = (part) => part && nodes.get(part);
  return {
    root: nodes.get(parts.base[0]) as MergeNode,
    all,
    dialect,
    byBaseId: new Map(all.map((node) => [node.base?.id, node])),
    nodeOf,
    parentIn: (version, node) => nodeOf(node[version]?.parent),
  };
}
