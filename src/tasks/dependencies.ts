// What a task waits for, and cycles among dependencies.
import type { Entry } from "./entries.ts";
import type { TaskLinks } from "./graph.ts";
import { findEntry, label, type Named } from "./lookup.ts";
import { isFinished } from "./status.ts";
import type { Task, TaskDocument } from "./types.ts";
import type { View } from "./view.ts";

function isWithin(inner: Task, { position }: Task): boolean {
  return inner.position.start.line >= position.start.line && inner.position.end.line <= position.end.line;
}

/**
 * The unfinished dependencies of a task and of its ancestors. An unknown id does not block. Nor does an
 * ancestor's dependency on its own subtasks hold those back, since then none of them could ever start.
 */
export function waitingOn(doc: TaskDocument, task: Task): Task[] {
  const found = new Set<Task>();
  for (
    let holder: Task | undefined = task;
    holder;
    holder = holder.parent ? doc.get(holder.parent) : undefined
  ) {
    for (const id of holder.dependsOn) {
      const dependency = doc.get(id);
      if (!dependency || isFinished(dependency.status)) continue;
      if (holder === task || !isWithin(dependency, holder)) found.add(dependency);
    }
  }
  return [...found];
}

/** The tasks that a task names as its dependencies. */
export function dependenciesOf(view: View, entry: Entry): Entry[] {
  return view.lineOf(entry).dependsOn.flatMap((id) => findEntry(view.entries, id) ?? []);
}

export function describeCycle(path: readonly Named[]): string {
  const shown = path.length > 8 ? [...path.slice(0, 7).map(label), "…"] : path.map(label);
  return [...shown, path[0]?.id].join(" → ");
}

/** The links among the tasks of a view, for the graph. */
export function linksOf(view: View): TaskLinks<Entry> {
  return {
    parentOf: ({ parent }) => parent,
    childrenOf: ({ children }) => children,
    dependenciesOf: (entry) => dependenciesOf(view, entry),
  };
}
