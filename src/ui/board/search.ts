// The pane's search: every word must fuzzy-match one of a todo's fields.
import { fuzzyMatch } from "@mariozechner/pi-tui";
import { shownId } from "../../board/ids.ts";
import type { Todo } from "../../board/types.ts";

/** Lower is better, and no match is infinite. Fields are tried apart: joined, they would match almost anything. */
function scoreOf({ id, title, tags, status, assignedTo = "" }: Todo, words: readonly string[]): number {
  const fields = [title, shownId(id), `#${id}`, status, assignedTo, ...tags.map((tag) => `#${tag}`)];
  const best = (word: string): number =>
    fields
      .map((field) => fuzzyMatch(word, field))
      .reduce((least, { matches, score }) => (matches ? Math.min(least, score) : least), Infinity);
  return words.reduce((sum, word) => sum + best(word), 0);
}

/** The best match first, and closed todos after the rest. */
export function searchTodos(todos: readonly Todo[], search: string): Todo[] {
  const words = search.split(/\s+/).filter(Boolean);
  return todos
    .map((todo) => ({ todo, score: scoreOf(todo, words) }))
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => Number(a.todo.closed) - Number(b.todo.closed) || a.score - b.score)
    .map(({ todo }) => todo);
}
