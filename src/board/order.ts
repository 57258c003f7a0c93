// The board's groups, the order of its todos, and the choice of some of them.
import type { Todo } from "./types.ts";

export const GROUPS = ["assigned", "open", "unreadable", "closed"] as const;
export type Group = (typeof GROUPS)[number];

export interface TodoFilter {
  /** `open` and `closed` stand for every status of that kind. */
  status?: string | undefined;
  /** A todo must have all of them. */
  tags?: readonly string[] | undefined;
}

export function groupOf({ problem, closed, assignedTo }: Todo): Group {
  if (problem) return "unreadable";
  return closed ? "closed" : assignedTo ? "assigned" : "open";
}

/** Sorts by group, and then puts the oldest first. Todos of the same age keep the order given. */
export function sortTodos(todos: readonly Todo[]): Todo[] {
  return todos
    .map((todo) => ({ todo, rank: GROUPS.indexOf(groupOf(todo)), time: Date.parse(todo.createdAt) || 0 }))
    .sort((a, b) => a.rank - b.rank || a.time - b.time)
    .map(({ todo }) => todo);
}

/** A status or a tag as it is compared: letter case and a leading `#` do not count. */
const comparable = (text: string): string => text.trim().toLowerCase().replace(/^#/, "");

export function selectTodos(todos: readonly Todo[], { status, tags = [] }: TodoFilter): Todo[] {
  const wanted = status && comparable(status);
  return todos.filter(
    (todo) =>
      (!wanted || wanted === comparable(todo.status) || wanted === (todo.closed ? "closed" : "open")) &&
      tags.every((tag) => todo.tags.some((own) => comparable(own) === comparable(tag))),
  );
}
