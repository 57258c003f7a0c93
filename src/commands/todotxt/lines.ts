// A todo.txt list and its changes as lines of text.
import { clip, printable } from "../../text/plain.ts";
import type { TodoTxtChange, TodoTxtTask } from "../../todotxt/types.ts";

/** Where a line is cut in a list for a model, and on screen. */
export const LONGEST_TODO_TXT_LINE = 400;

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
