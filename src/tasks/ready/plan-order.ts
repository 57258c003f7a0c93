// Which task a plan's order makes each task wait for. The order only holds back what is offered: it refuses no edit.
import { onceForEach } from "../../text/once.ts";
import { DIALECTS } from "../dialects/index.ts";
import type { Stage } from "../dialects/order.ts";
import type { Task, TaskDocument } from "../types.ts";
import { childrenOf } from "../view/family.ts";
import { linksIn } from "./dependencies.ts";
import { cycles, prerequisitesOf } from "./graph.ts";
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

const waitsOf = onceForEach((doc: TaskDocument): ReadonlyMap<string, Task> | undefined => {
  const stages = DIALECTS[doc.dialect].order?.({
    source: doc.source,
    tasks: doc.tasks.filter(({ parent }) => parent === undefined),
    childrenOf: (parent) => childrenOf(doc, parent),
    headingOf: (each) => doc.sectionOf(each),
  });
  if (!stages) return undefined;
  const waits = waitsIn(doc, stages);
  releaseDeadlocks(doc, waits);
  return waits;
});

/** The task whose turn comes before this one's, if the document is a plan and there is one. */
export function predecessorOf(doc: TaskDocument, task: Task): Task | undefined {
  return waitsOf(doc)?.get(task.id);
}
