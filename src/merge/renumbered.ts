// A dependency names its task by a label. If the other side renumbered, that label names another task in the result.
import { setDependencies } from "./content.ts";
import { describeNode, type MergeNode } from "./nodes.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, mapVersions, otherSide, SIDES } from "./sides.ts";

/** The names that a side added to a task's dependencies, or dropped from them. */
function changedDependencies(node: MergeNode, side: MergeSide): string[] {
  if (!node[side]) return [];
  const [before, after] = [new Set(node.base?.task?.dependsOn), new Set(node[side].task?.dependsOn)];
  return [...before, ...after].filter((name) => before.has(name) !== after.has(name));
}

/** Each resolution gives the task the dependencies that its side meant, under the labels that they have in the result. */
export function settleRenumberedDependencies(resolution: Resolution): void {
  const { tree, contents, favoured } = resolution;
  const holders = mapVersions(
    { base: "base", ours: "ours", theirs: "theirs" } as const,
    (version) => new Map(tree.all.map((node) => [node[version]?.label, node])),
  );
  const hasNewMeaning = (label: string, side: MergeSide): boolean => {
    const [old, now] = [holders.base.get(label), holders[side].get(label)];
    if (!old || old === now) return old?.doubted?.includes(side) ?? false;
    // A label that went with its deleted task names nothing, which gets a warning instead.
    return (now ?? old[side]) !== undefined;
  };
  const labelInResult = (name: string): string => {
    const meant = holders[favoured].get(name);
    return (meant && contents.get(meant)?.task?.label?.name) ?? name;
  };

  for (const [node, content] of contents) {
    for (const author of SIDES) {
      const other = otherSide(author);
      const stale = changedDependencies(node, author).filter(
        (name) => hasNewMeaning(name, other) && !hasNewMeaning(name, author),
      );
      if (stale.length === 0) continue;
      const own = node[favoured]?.task?.dependsOn.map(labelInResult);
      const rest = content.task?.dependsOn.filter((name) => !stale.includes(name));
      setDependencies(content, own ?? rest ?? [], tree.dialect);
      const message = `In ${author}, ${describeNode(node)} got or lost a dependency on ${stale.join(", ")}, and in ${other} that task was renumbered or replaced.`;
      resolution.conflict(node, "field", message);
    }
  }
}
