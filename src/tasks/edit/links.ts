// Dependencies and spec files. Both refer to a task by its id, so the id has to be written into its line. No edit may
// leave tasks waiting for each other.
import { TaskError } from "../../text/error.ts";
import { describeCycle } from "../dependencies.ts";
import type { Entry } from "../entries.ts";
import { deadlockThrough } from "../graph.ts";
import type { Draft, TaskRef } from "./draft.ts";

/** The refusal for `path`, in which each task would wait for the next. */
export function deadlockRefusal(draft: Draft, path: readonly Entry[]): TaskError {
  const isThroughParent = path.some((entry, at) => entry.parent && entry.parent === path.at(at - 1));
  const why = isThroughParent ? " A task always waits for its subtasks." : "";
  const reason = `That would be a circular dependency: ${describeCycle(path.map(draft.named))}.${why} Remove one of these dependencies first.`;
  return new TaskError("cycle", reason);
}

/** Refuses if `holder` and one of `dependencies` would wait for each other. */
export function refuseDeadlock(draft: Draft, holder: Entry, dependencies: readonly Entry[]): void {
  for (const dependency of dependencies) {
    const path = deadlockThrough(draft.links, holder, dependency);
    if (path) throw deadlockRefusal(draft, path);
  }
}

/** The value that makes a task depend on `ids`. What is on its line already may stay, whatever it names. */
export function dependencyValue(draft: Draft, ref: TaskRef, ids: readonly string[]): string | null {
  const present = draft.lineOf(draft.entry(ref)).dependsOn;
  const targets = ids.map((id) => (present.includes(id) ? id : draft.find(id)));
  const added = targets.flatMap((target) => (typeof target === "number" ? draft.entry(target) : []));
  refuseDeadlock(draft, draft.entry(ref), added);
  const written = targets.map((target) => (typeof target === "number" ? draft.writeId(target) : target));
  return [...new Set(written)].join(",") || null;
}

export function specName(id: string): string {
  return `task-${id}.md`;
}

/** The value that links a task's spec file. */
export function specValue(draft: Draft, ref: TaskRef): string {
  draft.record("specified", ref);
  return draft.lineOf(draft.entry(ref)).values.spec ?? specName(draft.writeId(ref));
}
