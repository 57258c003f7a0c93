// Which tasks still have work in them. One that has none is never offered, so it must not hold others back.

import { DIALECTS } from "../dialects/index.ts";
import { isBlankDescription, isStruckThrough } from "../line/description.ts";
import { isFinished } from "../line/status.ts";
import type { Task, TaskDocument } from "../types.ts";
import { ancestorsOf, childrenOf } from "../view/family.ts";
import { isClosedByHeading, isGroup, isParentsCriterion } from "./standing.ts";

/** Whether a task is finished or struck through. */
export function isOver(task: Task): boolean {
  return isFinished(task.status) || isStruckThrough(task.fullDescription);
}

const isTicked = (task: Task): boolean => task.status === "done" && !isStruckThrough(task.fullDescription);

/**
 * Whether a task above it is over, which ends this one too. A parent that is merely done does not end an optional
 * task, nor any task of a plan: the plan's own tool still counts that as work.
 */
export function isLeftBehind(doc: TaskDocument, task: Task): boolean {
  const outlives = (above: Task): boolean =>
    isTicked(above) && (DIALECTS[doc.dialect].subtasksOutliveParent || above.optional !== task.optional);
  return ancestorsOf(doc, task).some((above) => isOver(above) && !outlives(above));
}

/** Whether the work can go on without a task. Such a task is offered last, and a plan's order does not wait for it. */
export function canBeSkipped(doc: TaskDocument, task: Task): boolean {
  const isJudged = ({ id }: Task): boolean =>
    [task, ...ancestorsOf(doc, task)].some((each) => each.parent === id && isParentsCriterion(doc, each));
  const leavesWork = (above: Task): boolean => isGroup(doc, above) || isJudged(above);
  const ends = (above: Task): boolean => isOver(above) && !(isTicked(above) && leavesWork(above));
  return task.optional || ancestorsOf(doc, task).some(ends);
}

export function hasWorkLeft(doc: TaskDocument, task: Task): boolean {
  if (isClosedByHeading(doc, task)) return false;
  if (isGroup(doc, task) && (isTicked(task) || !isOver(task))) {
    // A program that counts boxes would go on for ever over one that is left open.
    const isLeftover = !isOver(task) && DIALECTS[doc.dialect].boxCounter !== undefined;
    return isLeftover || childrenOf(doc, task).some((child) => isWorkOf(doc, task, child));
  }
  if (isOver(task)) return false;
  return (
    !isBlankDescription(task.fullDescription, DIALECTS[doc.dialect].numbersAreLabels) ||
    workUnder(doc, task).length > 0
  );
}

export function isOpenWork(doc: TaskDocument, task: Task): boolean {
  return hasWorkLeft(doc, task) && !isLeftBehind(doc, task);
}

export function hasOpenWork(doc: TaskDocument): boolean {
  return doc.tasks.some((task) => isOpenWork(doc, task));
}

function isWorkOf(doc: TaskDocument, parent: Task, child: Task): boolean {
  return child.optional === parent.optional && !isParentsCriterion(doc, child) && hasWorkLeft(doc, child);
}

/** The subtasks that a task waits for. */
export function workUnder(doc: TaskDocument, task: Task): Task[] {
  return childrenOf(doc, task).filter((child) => isWorkOf(doc, task, child));
}
