// Which task a plan's order makes each task wait for. The order only holds back what is offered: it refuses no edit.

import { withAncestors } from "../../text/ancestors.ts";
import { groupBy } from "../../text/group.ts";
import { onceForEach } from "../../text/once.ts";
import { DIALECTS } from "../dialects/index.ts";
import type { Stage } from "../dialects/order.ts";
import { isCriterion, sectionJudgedBy } from "../plan/roles.ts";
import type { Task, TaskDocument } from "../types.ts";
import { childrenOf, descendantsOf } from "../view/family.ts";
import { viewOf } from "../view/of-document.ts";
import { linksIn } from "./dependencies.ts";
import { cycles, prerequisitesOf } from "./graph.ts";
import { entryBehind, isParentsCriterion } from "./standing.ts";
import { canBeSkipped, hasWorkLeft, workUnder } from "./work.ts";

/** For each task that has to wait, by its id: the first task with work left in the nearest stage before its own. */
function waitsIn(doc: TaskDocument, stages: readonly Stage<Task>[]): Map<string, Task> {
  const holds = (task: Task): boolean => hasWorkLeft(doc, task) && !canBeSkipped(doc, task);
  const holders = new Map<Stage<Task>, Task | undefined>();
  const waits = new Map<string, Task>();
  for (const stage of stages) {
    const earlier = stage.after.map((each) => holders.get(each)).find(Boolean);
    holders.set(stage, stage.holding.find(holds) ?? earlier);
    if (earlier) for (const task of stage.waiting) if (hasWorkLeft(doc, task)) waits.set(task.id, earlier);
  }
  return waits;
}

/**
 * What is written beats the order. Where the two together would make tasks wait for each other, the task that is
 * depended on goes ahead of its turn.
 */
function releaseDeadlocks(doc: TaskDocument, waits: Map<string, Task>): void {
  const links = linksIn(doc);
  const written = (task: Task): Task[] => [
    ...workUnder(doc, task),
    ...prerequisitesOf(links, task).filter((dependency) => hasWorkLeft(doc, dependency)),
  ];
  const edges = (task: Task): Task[] => [...written(task), ...[waits.get(task.id) ?? []].flat()];
  /** Of the tasks in a deadlock that only the order ties into it, and that others in it depend on: the first in the file. */
  const firstAwaited = (path: readonly Task[]): Task[] => {
    const awaited = new Set(path.flatMap(written));
    return path
      .filter((task, at) => awaited.has(task) && waits.get(task.id) === path[(at + 1) % path.length])
      .sort((a, b) => a.position.start.line - b.position.start.line)
      .slice(0, 1);
  };
  for (let before = Infinity; waits.size < before; ) {
    before = waits.size;
    const waiting = doc.tasks.filter(({ id }) => waits.has(id));
    for (const task of [...cycles(waiting, edges)].flatMap(firstAwaited)) waits.delete(task.id);
  }
}

function withSubtasks(doc: TaskDocument, tasks: readonly Task[]): Task[] {
  return tasks.flatMap((task) => [task, ...descendantsOf(doc, task)]);
}

/** The top-level tasks, with each criterion moved behind the work that it judges, and the stages that make it wait for that. */
function withCriteriaLast(doc: TaskDocument): { tasks: Task[]; stages: Stage<Task>[] } {
  const view = viewOf(doc);
  const top = doc.tasks.filter(({ parent }) => parent === undefined);
  const criteria = new Set(top.filter((task) => isCriterion(view, entryBehind(doc, task))));
  const work = top.filter((task) => !criteria.has(task));
  const lines = new Map<Task, number>();
  const lineOf = (task: Task): number => lines.get(task) ?? task.position.start.line;
  const bySection = groupBy(criteria, (task) => sectionJudgedBy(view, entryBehind(doc, task)) ?? null);
  const stages = [...bySection].flatMap(([section, judges]) => {
    const judged = work.filter(
      (task) => !section || withAncestors(entryBehind(doc, task).item.heading).includes(section),
    );
    const end = (judged.findLast((task) => !task.optional)?.position.start.line ?? 0) + 0.5;
    for (const task of judges) lines.set(task, Math.max(lineOf(task), end));
    const before = { waiting: [], holding: judged, after: [] };
    return [before, { waiting: withSubtasks(doc, judges), holding: [], after: [before] }];
  });
  return { tasks: top.sort((a, b) => lineOf(a) - lineOf(b)), stages };
}

const waitsOf = onceForEach((doc: TaskDocument): ReadonlyMap<string, Task> | undefined => {
  const { order } = DIALECTS[doc.dialect];
  if (!order) return undefined;
  const { tasks, stages: forCriteria } = withCriteriaLast(doc);
  // A task's own criteria take their turn right after it, and wait for it in a plan with no order too.
  const judgesOf = (task: Task): Task[] =>
    childrenOf(doc, task).filter((child) => isParentsCriterion(doc, child));
  const withJudges = (task: Task): Task[] => (isParentsCriterion(doc, task) ? [] : [task, ...judgesOf(task)]);
  for (const task of doc.tasks) {
    const [waiting, before] = [
      withSubtasks(doc, judgesOf(task)),
      { waiting: [], holding: [task], after: [] },
    ];
    if (waiting.length > 0) forCriteria.push(before, { waiting, holding: [], after: [before] });
  }
  const stages = order({
    source: doc.source,
    tasks: tasks.flatMap(withJudges),
    childrenOf: (parent) => childrenOf(doc, parent).flatMap(withJudges),
    headingOf: (each) => doc.sectionOf(each),
  });
  const waits = waitsIn(doc, [...forCriteria, ...stages]);
  releaseDeadlocks(doc, waits);
  return waits;
});

/** The task whose turn comes before this one's, if the document is a plan and there is one. */
export function predecessorOf(doc: TaskDocument, task: Task): Task | undefined {
  return waitsOf(doc)?.get(task.id);
}
