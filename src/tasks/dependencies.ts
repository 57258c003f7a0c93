// Connects the tasks of a text to the graph: as the entries of a view, and as the Tasks of a document.
import type { Entry } from "./entries.ts";
import type { TaskLinks } from "./graph.ts";
import type { TaskLine } from "./line.ts";
import { findEntry } from "./lookup.ts";
import { type MentionedTask, mention } from "./mention.ts";
import type { Task, TaskDocument } from "./types.ts";
import type { View } from "./view.ts";

/** `lineOf` is for a caller who has rewritten lines that the view does not have yet. */
export function linksOf(
  view: View,
  lineOf: (entry: Entry) => TaskLine = (entry) => view.lineOf(entry),
): TaskLinks<Entry> {
  return {
    parentOf: ({ parent }) => parent,
    childrenOf: ({ children }) => children,
    dependenciesOf: (entry) => lineOf(entry).dependsOn.flatMap((id) => findEntry(view.entries, id) ?? []),
  };
}

export function linksIn(doc: TaskDocument): TaskLinks<Task> {
  const tasksWith = (ids: readonly string[]): Task[] => ids.flatMap((id) => doc.get(id) ?? []);
  return {
    parentOf: ({ parent }) => (parent === undefined ? undefined : doc.get(parent)),
    childrenOf: ({ children }) => tasksWith(children),
    dependenciesOf: ({ dependsOn }) => tasksWith(dependsOn),
  };
}

export function describeCycle(path: readonly MentionedTask[]): string {
  const shown = path.length > 8 ? [...path.slice(0, 7).map(mention), "…"] : path.map(mention);
  return [...shown, path[0]?.id].join(" → ");
}
