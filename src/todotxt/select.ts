// Selects the tasks of a todo.txt that match a filter.
import { foldText } from "../text/fold.ts";
import { isTodoTxtTaskReady } from "./ready.ts";
import type { TodoTxtDocument, TodoTxtTask } from "./types.ts";

export interface TodoTxtFilter {
  /** Words that must all be in the line, whatever their case and accents. `+project` and `@context` must match whole. */
  query?: string | undefined;
  priority?: string | undefined;
  done?: boolean | undefined;
  /** Whether the task can be offered as work: it is open, has no `t:` date still ahead, and has no `h:1`. */
  ready?: boolean | undefined;
}

/** The tasks that match, sorted. */
export function selectTodoTxt(
  doc: TodoTxtDocument,
  { query, priority, done, ready }: TodoTxtFilter = {},
): TodoTxtTask[] {
  const { today } = doc;
  const wanted = foldText(query ?? "").match(/\S+/g) ?? [];
  const matches = ({ raw }: TodoTxtTask): boolean => {
    const line = foldText(raw);
    return wanted.every((word) => (/^[+@]./.test(word) ? line.split(/\s+/) : line).includes(word));
  };
  return doc.sorted.filter(
    (task) =>
      (done === undefined || task.done === done) &&
      (ready === undefined || isTodoTxtTaskReady(task, today) === ready) &&
      (priority === undefined || task.priority === priority.toUpperCase()) &&
      (wanted.length === 0 || matches(task)),
  );
}
