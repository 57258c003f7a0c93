// A todo.txt list and its changes as lines of text, for the tool, the pane and the command line alike.
import { continuation, fitting, fromOffset, PAGE_LIMIT } from "../text/page.ts";
import { clip, count, printable } from "../text/plain.ts";
import { isTodoTxtTaskReady } from "./ready.ts";
import type { TodoTxtChange, TodoTxtDocument, TodoTxtOperation, TodoTxtTask } from "./types.ts";

/** What a model is given of a list at a time, leaving room for a line above and below. */
const PAGE = PAGE_LIMIT - 200;

export interface TodoTxtFilter {
  /** Words that must all be in the line, in any letter case. `+project` and `@context` must match whole. */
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
  const wanted = query?.normalize().toLowerCase().match(/\S+/g) ?? [];
  const matches = ({ raw }: TodoTxtTask): boolean => {
    const line = raw.normalize().toLowerCase();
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

/** The id, then the line as it is in the file, safe to print. */
export function todoTxtLine({ id, raw }: TodoTxtTask, longest = Infinity): string {
  return `${id} ${clip(printable(raw), longest)}`;
}

/** "3 open, 1 done", or "no tasks". */
export function todoTxtCounts(tasks: readonly TodoTxtTask[]): string {
  const done = tasks.filter((task) => task.done).length;
  return tasks.length === 0 ? "no tasks" : `${tasks.length - done} open, ${done} done`;
}

/** The whole list under a line that counts it. */
export function todoTxtList(name: string, tasks: readonly TodoTxtTask[]): string {
  return [`${name}: ${todoTxtCounts(tasks)}.`, ...tasks.map((task) => todoTxtLine(task))].join("\n");
}

/** The tasks from `offset` on that fit on a page, and a line that says what was left out. */
export function todoTxtPage(
  tasks: readonly TodoTxtTask[],
  offset: number,
  longest: number,
): { shown: { task: TodoTxtTask; line: string }[]; foot: string[] } {
  const lineOf = (task: TodoTxtTask): string => todoTxtLine(task, Math.min(longest, PAGE - 10));
  const shown = fitting(fromOffset(tasks, offset, "task"), lineOf, PAGE).map((task) => ({
    task,
    line: lineOf(task),
  }));
  return { shown, foot: continuation(offset + shown.length, tasks.length) };
}

/** The lines that follow the one about the task itself: each next instance, and then the warnings. */
export function todoTxtNotes({ recurred, warnings }: TodoTxtChange, longest = Infinity): string[] {
  return [...recurred.map((task) => `Next: ${todoTxtLine(task, longest)}`), ...warnings];
}

/** What `change` did, as the words that go before its task's line. `operation` is the last that it carried out. */
export function todoTxtVerb({ splices, removed }: TodoTxtChange, operation: TodoTxtOperation): string {
  if (operation.type === "add") return "Created";
  if (operation.type === "remove") {
    return removed.length > 1 ? `Deleted ${count(removed.length, "task")}, the last being` : "Deleted";
  }
  const { done } = operation.fields;
  if (splices.length === 0) return done === undefined ? "Unchanged:" : `Already ${done ? "done" : "open"}:`;
  const onlyTicks =
    done !== undefined && Object.values(operation.fields).filter((value) => value !== undefined).length === 1;
  return onlyTicks ? (done ? "Completed" : "Reopened") : "Updated";
}
