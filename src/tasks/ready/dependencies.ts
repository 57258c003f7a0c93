// Connects the tasks of a text to the graph: as the entries of a view, and as the Tasks of a document.

import { onceForEach } from "../../text/once.ts";
import type { TaskLine } from "../line/line.ts";
import { findElsewhere, findEntry } from "../names/lookup.ts";
import { type MentionedTask, mention } from "../names/mention.ts";
import type { OtherNotes, Task, TaskDocument } from "../types.ts";
import type { Entry } from "../view/entries.ts";
import { dependencyNames } from "../view/notes.ts";
import type { View } from "../view/view.ts";
import { type TaskLinks, waitPath } from "./graph.ts";

/** `lineOf` is for a caller who has rewritten lines that the view does not have yet. */
export function linksOf(
  view: View,
  lineOf: (entry: Entry) => TaskLine = (entry) => view.lineOf(entry),
): TaskLinks<Entry> {
  return {
    parentOf: ({ parent }) => parent,
    childrenOf: ({ children }) => children,
    dependenciesOf: (entry) =>
      dependencyNames(view, entry, lineOf(entry)).flatMap((id) => findEntry(view.entries, id) ?? []),
  };
}

export const linksIn = onceForEach((doc: TaskDocument): TaskLinks<Task> => {
  const tasksWith = (ids: readonly string[]): Task[] => ids.flatMap((id) => doc.get(id) ?? []);
  return {
    parentOf: ({ parent }) => (parent === undefined ? undefined : doc.get(parent)),
    childrenOf: ({ children }) => tasksWith(children),
    dependenciesOf: ({ dependsOn }) => tasksWith(dependsOn),
  };
});

/**
 * If `dependency` leads back to the task `holder` by way of another note: the ids on the way, starting with the holder.
 * Across notes only dependencies are followed, and not subtasks.
 */
export function cycleAcrossNotes(
  view: View,
  otherNotes: OtherNotes | undefined,
  holder: string,
  dependency: string,
): string[] | undefined {
  const elsewhere = (id: string): Task | undefined => findElsewhere(view.entries, id, otherNotes);
  const dependenciesOf = (id: string): readonly string[] => {
    const entry = findEntry(view.entries, id);
    return (entry ? view.lineOf(entry) : elsewhere(id))?.dependsOn ?? [];
  };
  const path =
    otherNotes &&
    waitPath({ parentOf: () => undefined, childrenOf: () => [], dependenciesOf }, dependency, holder);
  return path?.some(elsewhere) ? [holder, ...path] : undefined;
}

export function describeCycle(path: readonly MentionedTask[]): string {
  const shown = path.length > 8 ? [...path.slice(0, 7).map(mention), "…"] : path.map(mention);
  return [...shown, path[0]?.name ?? path[0]?.id].join(" → ");
}
