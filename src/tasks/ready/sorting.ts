// The orders that a list of tasks can be in. Tasks that an order does not tell apart stay as they were given.
import { PRIORITIES } from "../line/fields.ts";
import type { Task, TaskDocument } from "../types.ts";
import { withInherited } from "./readiness.ts";
import { canBeSkipped } from "./work.ts";

export type TaskSort = "due" | "priority" | "file";

/** A task with the document that it is in. */
export interface SelectedTask {
  readonly document: TaskDocument;
  readonly task: Task;
}

/** 0 for what is due or scheduled by today, 2 for what is scheduled for later, and 1 for the rest. */
function urgencyGroup({ due, scheduled }: Task, today: string): number {
  if ((due && due <= today) || (scheduled && scheduled <= today)) return 0;
  return scheduled ? 2 : 1;
}

const highestFirst = ({ priority }: Task): number =>
  PRIORITIES.length - PRIORITIES.indexOf(priority ?? "normal");
const earliestFirst = ({ due }: Task): string => due ?? "never";

/** Each gives a text that sorts as its task should. */
const KEYS: Readonly<Record<TaskSort | "urgency", (task: Task, doc: TaskDocument) => string>> = {
  file: () => "",
  due: (task) => `${earliestFirst(task)} ${highestFirst(task)}`,
  priority: (task) => `${highestFirst(task)} ${earliestFirst(task)}`,
  urgency: (task, doc) =>
    `${Number(canBeSkipped(doc, task))} ${urgencyGroup(task, doc.today)} ${KEYS.priority(task, doc)}`,
};

export const TASK_SORTS: readonly TaskSort[] = ["due", "priority", "file"];

/** With `inherits`, a task that has no due date or priority goes by its nearest ancestor's. */
export function sortTasks(
  selected: readonly SelectedTask[],
  sort: TaskSort | "urgency",
  inherits: boolean,
): SelectedTask[] {
  return selected
    .map((each) => {
      const { document, task } = each;
      return { each, key: KEYS[sort](inherits ? withInherited(document, task) : task, document) };
    })
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ each }) => each);
}
