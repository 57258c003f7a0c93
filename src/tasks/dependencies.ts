// What a task waits for, and cycles among dependencies.
import type { Entry } from "./entries.ts";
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

/** Yields a path for each edge that closes a cycle, from the node that the edge leads back to. */
export function* cycles<Node>(
  starts: Iterable<Node>,
  edges: (node: Node) => readonly Node[],
): Generator<Node[]> {
  // For each node seen, its place on the path, or -1 once it has been left. A chain can be too long to recurse.
  const places = new Map<Node, number>();
  const path: { node: Node; pending: Node[] }[] = [];
  const enter = (node: Node): void => {
    places.set(node, path.length);
    path.push({ node, pending: [...edges(node)] });
  };
  for (const start of starts) {
    if (!places.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.pending.pop();
      const place = next === undefined ? undefined : places.get(next);
      if (next === undefined) {
        places.set(top.node, -1);
        path.pop();
      } else if (place === undefined) enter(next);
      else if (place >= 0) yield path.slice(place).map(({ node }) => node);
    }
  }
}
