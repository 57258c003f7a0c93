// What can be started now, and what holds the rest back. What a task waits for comes from the graph.

import { onceForEach } from "../../text/once.ts";
import { isFinished } from "../line/status.ts";
import type { Task, TaskDocument } from "../types.ts";
import { ancestorsOf } from "../view/family.ts";
import { linksIn } from "./dependencies.ts";
import { prerequisitesOf } from "./graph.ts";
import { predecessorOf } from "./plan-order.ts";
import { questionsOn } from "./questions.ts";
import { unboxedBefore } from "./standing.ts";
import { hasWorkLeft, isLeftBehind, isOver, workUnder } from "./work.ts";

/** What an unfinished task waits for, apart from its own subtasks. */
export interface Blockers {
  /** Its dependencies and its ancestors' that have work left. They may be in other notes. */
  readonly dependencies: readonly Task[];
  /** In a plan, the task whose turn comes first. */
  readonly after: Task | undefined;
}

/** The dependencies of a task that its own text does not have. Each subtask asks this of its ancestors. */
const idsElsewhere = onceForEach((doc: TaskDocument) =>
  onceForEach(({ dependsOn }: Task) => dependsOn.filter((id) => !doc.get(id))),
);

export function whyBlocked(doc: TaskDocument, task: Task): Blockers {
  if (isFinished(task.status)) return { dependencies: [], after: undefined };
  if (task.parent === undefined && task.dependsOn.length === 0)
    return { dependencies: [], after: predecessorOf(doc, task) };
  const here = prerequisitesOf(linksIn(doc), task).filter((dependency) => hasWorkLeft(doc, dependency));
  const ids = [task, ...ancestorsOf(doc, task)].flatMap(idsElsewhere(doc));
  const elsewhere = [...new Set(ids)]
    .flatMap((id) => doc.dependency(id) ?? [])
    .filter((other) => !isOver(other));
  const after = predecessorOf(doc, task);
  return { dependencies: [...here, ...elsewhere], after: after && !here.includes(after) ? after : undefined };
}

/** The same, as one list. */
export function blockersOf(doc: TaskDocument, task: Task): Task[] {
  const { dependencies, after } = whyBlocked(doc, task);
  return after ? [...dependencies, after] : [...dependencies];
}

export function isBlocked(doc: TaskDocument, task: Task): boolean {
  return (
    blockersOf(doc, task).length > 0 || (hasWorkLeft(doc, task) && unboxedBefore(doc, task) !== undefined)
  );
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

/**
 * Whether there is work in a task that could be done now, whatever its box says of who is doing it. With `anyOrder`, it
 * need not be its turn in its plan.
 */
export function canGoAhead(doc: TaskDocument, task: Task, anyOrder = false): boolean {
  if (workUnder(doc, task).length > 0 || !hasWorkLeft(doc, task) || isLeftBehind(doc, task)) return false;
  const { dependencies, after } = whyBlocked(doc, task);
  const hasItsTurn = anyOrder || (!after && !unboxedBefore(doc, task));
  return dependencies.length === 0 && hasItsTurn && !startsLater(withInherited(doc, task), doc.today);
}

/** As far as one document can tell. */
export function isReady(doc: TaskDocument, task: Task, anyOrder = false): boolean {
  const isAsked = (each: Task): boolean =>
    !isOver(each) && questionsOn(doc, each).some(({ isAnswered }) => !isAnswered);
  return (
    task.status === "open" &&
    canGoAhead(doc, task, anyOrder) &&
    ![task, ...ancestorsOf(doc, task)].some(isAsked)
  );
}
