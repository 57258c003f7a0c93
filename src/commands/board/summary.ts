// Says in words what happened between two versions of a todo's file.
import { parseTodo } from "../../board/todo.ts";
import { tellEvents } from "../../merge/summary.ts";
import { printable, quote } from "../../text/plain.ts";

/** The text of a file that is not there is empty. The result is empty if the todo is the same, or cannot be read. */
export function summarizeTodo(id: string, before: string, after: string): string {
  const [old, now] = [parseTodo(id, before), parseTodo(id, after)];
  if (before === "" && !now.problem) return `added ${quote(now.title)}`;
  if (after === "" && !old.problem) return `deleted ${quote(old.title)}`;
  if (old.problem || now.problem) return "";
  const verbs = [
    old.status !== now.status && `set status to ${printable(now.status)} on`,
    old.title !== now.title && `renamed ${quote(old.title)} to`,
    old.assignedTo !== now.assignedTo && (now.assignedTo ? "claimed" : "released"),
    String(old.tags) !== String(now.tags) && "changed the tags of",
    old.body !== now.body && "changed the body of",
  ];
  return tellEvents(verbs.flatMap((verb) => (verb ? { verb, name: now.title } : [])));
}
