// What can be started now, and in which order. What a task waits for comes from the graph.
import { linksIn } from "./dependencies.ts";
import { isBlankDescription, isStruckThrough } from "./description.ts";
import { ancestorsOf, childrenOf } from "./family.ts";
import { PRIORITIES } from "./fields.ts";
import { prerequisitesOf } from "./graph.ts";
import { isFinished } from "./status.ts";
import type { Task, TaskDocument } from "./types.ts";

/** Whether a task, and so all that is under it, is over: finished, or struck through. */
function isOver(task: Task): boolean {
  return isFinished(task.status) || isStruckThrough(task.fullDescription);
}

/** Whether a task still has work in it. One that has none is never offered, so it must not hold others back. */
function hasWorkLeft(doc: TaskDocument, task: Task): boolean {
  return !isOver(task) && (!isBlankDescription(task.fullDescription) || hasWorkUnder(doc, task));
}

export function hasWorkUnder(doc: TaskDocument, task: Task): boolean {
  return childrenOf(doc, task).some((child) => hasWorkLeft(doc, child));
}

/** What an unfinished task waits for: the dependencies, its own and its ancestors', that have work left. */
export function blockersOf(doc: TaskDocument, task: Task): Task[] {
  if (isFinished(task.status)) return [];
  return prerequisitesOf(linksIn(doc), task).filter((dependency) => hasWorkLeft(doc, dependency));
}

/** The task with the start date, due date and priority of its nearest ancestor, for each of those that it lacks. */
export function withInherited(doc: TaskDocument, task: Task): Task {
  if (task.parent === undefined) return task;
  const line = [task, ...ancestorsOf(doc, task)];
  const nearest = <Name extends keyof Task>(name: Name): Task[Name] | undefined =>
    line.find((each) => each[name] !== undefined)?.[name];
  return { ...task, start: nearest("start"), due: nearest("due"), priority: nearest("priority") };
}

export function isOverdue(task: Task, today: string): boolean {
  return !isFinished(task.status) && task.due !== undefined && task.due < today;
}

export function startsLater(task: Task, today: string): boolean {
  return task.start !== undefined && task.start > today;
}

function isFree(doc: TaskDocument, task: Task): boolean {
  return (
    task.status === "open" &&
    !hasWorkUnder(doc, task) &&
    hasWorkLeft(doc, task) &&
    !ancestorsOf(doc, task).some(isOver) &&
    blockersOf(doc, task).length === 0
  );
}

/** 0 for what is due or scheduled by today, 2 for what is scheduled for later, and 1 for the rest. */
function urgencyGroup({ due, scheduled }: Task, today: string): number {
  if ((due && due <= today) || (scheduled && scheduled <= today)) return 0;
  return scheduled ? 2 : 1;
}

/** Those of `tasks` that can be started now: by urgency, then priority, then due date, then as they were given. */
export function readyAmong(doc: TaskDocument, tasks: readonly Task[]): Task[] {
  const { today } = doc;
  const candidates = tasks.flatMap((task) => {
    const inheriting = isFree(doc, task) && withInherited(doc, task);
    if (!inheriting || startsLater(inheriting, today)) return [];
    const { priority = "normal", due = "never" } = inheriting;
    return { task, group: urgencyGroup(inheriting, today), rank: PRIORITIES.indexOf(priority), due };
  });
  return candidates
    .sort((a, b) => a.group - b.group || b.rank - a.rank || Number(a.due > b.due) - Number(a.due < b.due))
    .map(({ task }) => task);
}
