// A task's relatives in its document, and how far along some tasks are.

import { isFinished } from "../line/status.ts";
import { linksIn } from "../ready/dependencies.ts";
import { ancestorsIn } from "../ready/graph.ts";
import type { Task, TaskDocument } from "../types.ts";

export interface Progress {
  /** Done or cancelled. */
  readonly finished: number;
  readonly total: number;
}

export function parentOf(doc: TaskDocument, task: Task): Task | undefined {
  return linksIn(doc).parentOf(task);
}

/** The nearest first. */
export function ancestorsOf(doc: TaskDocument, task: Task): Task[] {
  return ancestorsIn(linksIn(doc), task);
}

export function childrenOf(doc: TaskDocument, task: Task): readonly Task[] {
  return linksIn(doc).childrenOf(task);
}

/** In file order. */
export function descendantsOf(doc: TaskDocument, task: Task): Task[] {
  return childrenOf(doc, task).flatMap((child) => [child, ...descendantsOf(doc, child)]);
}

export function progressOf(tasks: readonly Task[]): Progress {
  return { finished: tasks.filter((task) => isFinished(task.status)).length, total: tasks.length };
}
