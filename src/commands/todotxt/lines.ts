// A todo.txt list and its changes as lines of text.
import { clip, printable } from "../../text/plain.ts";
import type { TodoTxtChange, TodoTxtTask } from "../../todotxt/types.ts";
import { fromOffset, nextPageHint, PAGE_LIMIT, rowsWithin } from "../paging.ts";

/** Where a line is cut in a list for a model, and on screen. */
export const LONGEST_TODO_TXT_LINE = 400;

/** What a model is given of a list at a time, leaving room for a line above and below. */
const PAGE = PAGE_LIMIT - 200;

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
  const shown = rowsWithin(fromOffset(tasks, offset, "task"), lineOf, PAGE).map((task) => ({
    task,
    line: lineOf(task),
  }));
  return { shown, foot: nextPageHint(offset + shown.length, tasks.length) };
}

/** What `change` did, as the words that go before its task's line. */
export function todoTxtVerb({ splices, operations }: TodoTxtChange): string {
  const operation = operations.at(-1);
  if (!operation || operation.type === "add") return "Created";
  if (operation.type === "remove") return "Deleted";
  const { done } = operation.fields;
  if (splices.length === 0) return done === undefined ? "Unchanged:" : `Already ${done ? "done" : "open"}:`;
  const onlyTicks =
    done !== undefined && Object.values(operation.fields).filter((value) => value !== undefined).length === 1;
  return onlyTicks ? (done ? "Completed" : "Reopened") : "Updated";
}
