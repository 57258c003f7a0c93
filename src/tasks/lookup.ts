// Finds a task by its id, and says what to try when that fails.
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import type { Entries, Entry } from "./entries.ts";
import { type MentionedTask, mentions } from "./mention.ts";
import type { View } from "./view.ts";

/** By id in lower case. It is made on the first miss, since a file can hold thousands of unknown ids. */
const caseless = new WeakMap<Entries, Map<string, Entry | undefined>>();

export function findEntry(entries: Entries, id: string): Entry | undefined {
  if (typeof id !== "string" || entries.shared.has(id)) return undefined;
  const exact = entries.byId.get(id);
  if (exact) return exact;
  let byLower = caseless.get(entries);
  if (!byLower) {
    byLower = new Map();
    for (const entry of entries.all)
      byLower.set(entry.id.toLowerCase(), byLower.has(entry.id.toLowerCase()) ? undefined : entry);
    caseless.set(entries, byLower);
  }
  return byLower.get(id.toLowerCase());
}

/** A description that holds the text comes first, since it is often sent in place of an id; then a mistyped id. */
function likeness({ id, description }: MentionedTask, wanted: string): number {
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
    const reason = `The id ${id} is on ${holders.length} tasks. Use the handle of the one you mean: ${mentions(holders.map(named), 20)}.`;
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
      ? `Nearest: ${mentions(nearest)}. List the tasks for their current ids.`
      : "There are no tasks yet.";
  throw new TaskError("not-found", `No task has the id ${quote(String(id))}. ${hint}`);
}
