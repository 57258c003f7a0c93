// If we add `(depends on T002)` while they renumber T002 to T003, the dependency would name another task.
import { setDependencies } from "./content.ts";
import { describeNode, isGuessed, type MergeNode } from "./nodes.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, otherSide, SIDES } from "./sides.ts";

/** The names that a side added to a task's dependencies, or dropped from them. */
function changedDependencies(node: MergeNode, side: MergeSide): string[] {
  if (!node[side]) return [];
  const [before, after] = [new Set(node.base?.task?.dependsOn), new Set(node[side].task?.dependsOn)];
  return [...before, ...after].filter((name) => before.has(name) !== after.has(name));
}

/** Each resolution gives the task the dependencies that its side meant, under the labels that they have in the result. */
export function settleRenumberedDependencies(resolution: Resolution): void {
  const { tree, contents, favoured } = resolution;
  const hasNewMeaning = (label: string, side: MergeSide): boolean => {
    const [old, now] = [tree.byName.base.get(label), tree.byName[side].get(label)];
    if (old?.base?.label !== label) return false;
    if (old === now) return isGuessed(tree, old, side);
    // A label that went with its deleted task names nothing, which gets a warning instead.
    return (now ?? old[side]) !== undefined;
  };
  const labelInResult = (name: string): string => {
    const meant = tree.byName[favoured].get(name);
    return (meant?.[favoured]?.label === name && contents.get(meant)?.task?.label?.name) || name;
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
