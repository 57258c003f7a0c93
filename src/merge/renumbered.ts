// If we add `(depends on T002)` while they renumber T002 to T003, the dependency would name another task.
import { setDependencies } from "./content.ts";
import { doubtAbout } from "./disputes.ts";
import { describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, otherSide, SIDES, type VersionName } from "./sides.ts";

const dependenciesIn = (version: VersionName, node: MergeNode): readonly string[] =>
  node[version]?.task?.dependsOn ?? [];

function taskLabelled({ byName }: MergeTree, version: VersionName, label: string): MergeNode | undefined {
  const node = byName[version].get(label);
  return node?.[version]?.label === label ? node : undefined;
}

/** The labels that the author added to a task's dependencies or dropped, and that may mean other work on the other side. */
function staleDependencies(tree: MergeTree, node: MergeNode, author: MergeSide): string[] {
  if (!node[author]) return [];
  const other = otherSide(author);
  const [before, after] = [dependenciesIn("base", node), dependenciesIn(author, node)];
  const hasNewMeaning = (label: string, side: MergeSide): boolean => {
    const [old, now] = [taskLabelled(tree, "base", label), taskLabelled(tree, side, label)];
    // A label that went with its deleted task names nothing, which gets a warning instead.
    return old !== undefined && old !== now && (now ?? old[side]) !== undefined;
  };
  const isNewAndDoubtful = (label: string): boolean => {
    const meant = taskLabelled(tree, author, label);
    if (!meant?.base?.label || !meant[other] || before.includes(meant.base.label)) return false;
    return doubtAbout(tree, meant, author) !== undefined;
  };
  const renumbered = [...before, ...after]
    .filter((name) => before.includes(name) !== after.includes(name))
    .filter((name) => hasNewMeaning(name, other) && !hasNewMeaning(name, author));
  return [...new Set([...renumbered, ...after.filter(isNewAndDoubtful)])];
}

/** Gives each task the dependencies that were meant, under the labels and ids that they have in the result. */
export function settleRenumberedDependencies(resolution: Resolution): void {
  const { tree, contents, favoured } = resolution;
  const nameInResult = (name: string, side: MergeSide): string => {
    const meant = tree.byName[side].get(name);
    const task = meant && contents.get(meant)?.task;
    return (meant?.[side]?.label === name ? task?.label?.name : task?.values.id) ?? name;
  };

  for (const [node, content] of contents) {
    const merged = content.task?.dependsOn ?? [];
    let names = merged.flatMap((name) =>
      SIDES.filter((side) => dependenciesIn(side, node).includes(name)).map((side) => {
        const [meant, now] = [taskLabelled(tree, side, name), nameInResult(name, side)];
        // Where the other side renumbered the task itself, what it wrote about the dependency stands.
        return meant?.base && meant[otherSide(side)]?.label === now ? name : now;
      }),
    );
    for (const author of SIDES) {
      const stale = staleDependencies(tree, node, author);
      if (stale.length === 0) continue;
      const side = node[favoured] ? favoured : author;
      names = dependenciesIn(side, node)
        .filter((name) => side === favoured || !stale.includes(name))
        .map((name) => nameInResult(name, side));
      const message = `In ${author}, ${describeNode(node)} got or lost a dependency on ${stale.join(", ")}, and in ${otherSide(author)} that task was renumbered, or may now be other work.`;
      resolution.conflict(node, "field", message);
    }
    const meant = [...new Set(names)];
    if (meant.join() !== [...new Set(merged)].join()) setDependencies(content, meant, tree.dialect);
  }
}
