// Dependencies and moves that are sound on each side, but together make tasks wait for each other.

import type { TaskLine } from "../tasks/line/line.ts";
import { splitOwnId } from "../tasks/line/own-ids.ts";
import { deadlocks, deadlockThrough, type TaskLinks } from "../tasks/ready/graph.ts";
import { groupBy } from "../text/group.ts";
import { mergeContents, setDependencies } from "./content.ts";
import { describeNode, type MergeNode } from "./nodes.ts";
import { mendTree } from "./parents.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, SIDES } from "./sides.ts";

interface LinkedTasks extends TaskLinks<MergeNode> {
  /** The tasks that have dependencies. */
  readonly dependents: readonly MergeNode[];
}

/** What a dependency can call a task. */
function namesOf(task: TaskLine | undefined): string[] {
  return [task?.label?.name, splitOwnId(task?.description ?? "")?.id, task?.values.id].filter(
    (name) => name !== undefined,
  );
}

/** `containerOf` gives a node's parent, which may be a plain bullet or a caption that lies between two tasks. */
function linkTasks(
  nodes: Iterable<MergeNode>,
  taskOf: (node: MergeNode) => TaskLine | undefined,
  containerOf: (node: MergeNode) => MergeNode | undefined,
): LinkedTasks {
  const parentOf = (node: MergeNode): MergeNode | undefined => {
    const container = containerOf(node);
    return !container || taskOf(container) ? container : parentOf(container);
  };
  const tasks = [...nodes].filter(taskOf);
  const children = groupBy(tasks, parentOf);
  const byId = new Map(tasks.flatMap((node) => namesOf(taskOf(node)).map((name) => [name, node] as const)));
  return {
    dependents: tasks.filter((node) => taskOf(node)?.dependsOn.length),
    parentOf,
    childrenOf: (node) => children.get(node) ?? [],
    dependenciesOf: (node) => taskOf(node)?.dependsOn.flatMap((id) => byId.get(id) ?? []) ?? [],
  };
}

function linksInResult({ contents, parents }: Resolution): LinkedTasks {
  return linkTasks(
    contents.keys(),
    (node) => contents.get(node)?.task,
    (node) => parents.get(node),
  );
}

function linksOnSide({ tree }: Resolution, side: MergeSide): LinkedTasks {
  return linkTasks(
    tree.all,
    (node) => node[side]?.task,
    (node) => tree.parentIn(side, node),
  );
}

/** The deadlocks that neither side has on its own. One that a side has already is not the merge's doing. */
function* newDeadlocks(merged: LinkedTasks, sides: readonly LinkedTasks[]): Generator<MergeNode[]> {
  for (const holder of merged.dependents) {
    for (const dependency of merged.dependenciesOf(holder)) {
      const isOld = (links: LinkedTasks): boolean =>
        links.dependenciesOf(holder).includes(dependency) &&
        deadlockThrough(links, holder, dependency) !== undefined;
      const path = deadlockThrough(merged, holder, dependency);
      if (path && !sides.some(isOld)) yield path;
    }
  }
}

/**
 * Breaks a deadlock by leaving out what the side that is not favoured did: the dependencies that it added, or if
 * there are none, its moves. Gives the nodes that were changed.
 */
function breakDeadlock(
  resolution: Resolution,
  path: readonly MergeNode[],
  merged: LinkedTasks,
  own: LinkedTasks,
): MergeNode[] {
  const { contents, parents, favoured, tree } = resolution;
  // A task inherits dependencies, so its ancestors' dependencies can be part of the deadlock too.
  const involved = new Set(path);
  for (const node of involved) involved.add(parents.get(node) ?? node);
  const ids = new Set(path.flatMap((node) => namesOf(contents.get(node)?.task)));

  const changed: MergeNode[] = [];
  for (const node of involved) {
    const content = contents.get(node);
    const all = content?.task?.dependsOn ?? [];
    const ownIds = own.dependenciesOf(node).flatMap((each) => namesOf(contents.get(each)?.task));
    const kept = all.filter((id) => !ids.has(id) || ownIds.includes(id));
    if (!content || kept.length === all.length) continue;
    setDependencies(content, kept, tree.dialect);
    changed.push(node);
  }
  if (changed.length > 0) return changed;

  const moved = [...involved].filter(
    (node) =>
      parents.get(node) !== tree.parentIn(favoured, node) && merged.parentOf(node) !== own.parentOf(node),
  );
  for (const node of moved) resolution.takeFavouredPlace(node);
  mendTree(resolution);
  mergeContents(resolution);
  return moved;
}

/** Breaks one deadlock, and says whether there was any to break. */
function settleOneDeadlock(resolution: Resolution): boolean {
  const merged = linksInResult(resolution);
  if (deadlocks(merged, merged.dependents.flatMap(merged.dependenciesOf)).next().done) return false;
  const sides = { ours: linksOnSide(resolution, "ours"), theirs: linksOnSide(resolution, "theirs") };
  for (const path of newDeadlocks(merged, Object.values(sides))) {
    const [changed] = breakDeadlock(resolution, path, merged, sides[resolution.favoured]);
    if (!changed) continue;
    const names = path.slice(0, 4).map(describeNode).join(" and ");
    const wait = path.length > 1 ? "wait for each other" : "wait for itself";
    resolution.conflict(changed, "cycle", `Together, the changes would make ${names} ${wait}.`);
    return true;
  }
  return false;
}

export function settleDeadlocks(resolution: Resolution): void {
  while (settleOneDeadlock(resolution));
}

/** A dependency on a deleted task blocks nothing, so it stays in the file for `lint` to report. */
export function warnOfDeletedDependencies({ contents, tree, warnings }: Resolution): void {
  const idsInResult = new Set([...contents.values()].flatMap(({ task }) => namesOf(task)));
  for (const [node, { task }] of contents) {
    for (const id of task?.dependsOn ?? []) {
      const author = SIDES.find(
        (side) => node[side]?.task?.dependsOn.includes(id) && tree.byName[side].has(id),
      );
      const gone = author && tree.byName[author].get(id);
      if (!gone || idsInResult.has(id) || contents.has(gone)) continue;
      warnings.push(
        `${describeNode(node)} depends on ${describeNode(gone)} (${id}), which the other side deleted.`,
      );
    }
  }
}
