// Finds a task by its id, and says what to try when that fails.
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import type { Entries, Entry } from "./entries.ts";
import type { View } from "./view.ts";

export interface Named {
  readonly id: string;
  readonly description: string;
}

/** How a task is named in a message. */
export function label({ id, description }: Named): string {
  return `${id} ${quote(description)}`;
}

/** The first few labels, and a count of the rest. */
export function labels(tasks: readonly Named[], most = 5): string {
  const rest = tasks.length > most ? ` and ${tasks.length - most} more` : "";
  return tasks.slice(0, most).map(label).join(", ") + rest;
}

export function findEntry({ all, byId, shared }: Entries, id: string): Entry | undefined {
  if (typeof id !== "string" || shared.has(id)) return undefined;
  const exact = byId.get(id);
  if (exact) return exact;
  const lower = id.toLowerCase();
  const alike = all.filter((entry) => entry.id.length === id.length && entry.id.toLowerCase() === lower);
  return alike.length === 1 ? alike[0] : undefined;
}

/** A description that holds the text comes first, since it is often sent in place of an id; then a mistyped id. */
function likeness({ id, description }: Named, wanted: string): number {
  if (wanted.length > 2 && description.toLowerCase().includes(wanted)) return 100;
  const lower = id.toLowerCase();
  return [...lower].filter((character, at) => wanted.slice(Math.max(0, at - 1), at + 2).includes(character))
    .length;
}

export function requireEntry({ entries, named }: View, id: string): Entry {
  const entry = findEntry(entries, id);
  if (entry) return entry;
  const holders = entries.shared.get(id);
  if (holders) {
    const reason = `The id ${id} is on ${holders.length} tasks. Use the handle of the one you mean: ${labels(holders.map(named), 20)}.`;
    throw new TaskError("ambiguous", reason);
  }
  const wanted = String(id).toLowerCase();
  const nearest = entries.all
    .map(named)
    .map((candidate) => ({ candidate, score: likeness(candidate, wanted) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
  const hint =
    nearest.length > 0
      ? `Nearest: ${labels(nearest)}. List the tasks for their current ids.`
      : "There are no tasks yet.";
  throw new TaskError("not-found", `No task has the id ${quote(String(id))}. ${hint}`);
}
