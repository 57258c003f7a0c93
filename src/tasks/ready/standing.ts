// What a task's place in its plan makes of it, for those who have a document and not its view.

import { DIALECTS } from "../dialects/index.ts";
import { closesItsBoxes } from "../plan/closed.ts";
import { onlyGroups } from "../plan/groups.ts";
import { judgesItsParent, titlesOver } from "../plan/roles.ts";
import { type UnboxedWork, unboxedWorkBefore, unboxedWorkIn } from "../plan/unboxed.ts";
import type { Task, TaskDocument } from "../types.ts";
import type { Entry } from "../view/entries.ts";
import { ancestorsOf } from "../view/family.ts";
import { viewOf } from "../view/of-document.ts";

export function entryBehind(doc: TaskDocument, { id }: Task): Entry {
  return viewOf(doc).entries.byId.get(id) as Entry;
}

/** Whether it is under a heading that is marked done. */
export function isClosedByHeading(doc: TaskDocument, task: Task): boolean {
  return (
    DIALECTS[doc.dialect].headingsClose && closesItsBoxes(viewOf(doc), entryBehind(doc, task).item.heading)
  );
}

export function isGroup(doc: TaskDocument, task: Task): boolean {
  return task.children.length > 0 && onlyGroups(viewOf(doc), entryBehind(doc, task));
}

export function isParentsCriterion(doc: TaskDocument, task: Task): boolean {
  return (
    task.parent !== undefined &&
    DIALECTS[doc.dialect].order !== undefined &&
    judgesItsParent(viewOf(doc), entryBehind(doc, task))
  );
}

export function unboxedBefore(doc: TaskDocument, task: Task): UnboxedWork | undefined {
  return DIALECTS[doc.dialect].mayLackBoxes
    ? unboxedWorkBefore(viewOf(doc), entryBehind(doc, task))
    : undefined;
}

/** Whether a text, of any dialect, has unfinished work with no boxes. */
export function hasUnboxedWork(doc: TaskDocument): boolean {
  return unboxedWorkIn(viewOf(doc)).some(({ isOver }) => !isOver);
}

/** Whether a plan can be finished without the task. */
export function isExtra(doc: TaskDocument, task: Task): boolean {
  return task.optional && DIALECTS[doc.dialect].order !== undefined;
}

/** A task with the tag `#human` is a person's, as is one that its plan's tool leaves to a person, and all under those. */
export function isPersons(doc: TaskDocument, task: Task): boolean {
  const { isForPerson } = DIALECTS[doc.dialect];
  return [task, ...ancestorsOf(doc, task)].some(
    (each) =>
      each.tags.some((tag) => /^#human(?:\/|$)/i.test(tag)) ||
      isForPerson?.(each, titlesOver(viewOf(doc), entryBehind(doc, each))),
  );
}
