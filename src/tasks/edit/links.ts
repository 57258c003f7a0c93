// What points at a task, and so needs its id written down: dependencies and spec files.
import { TaskError } from "../../text/error.ts";
import { dependenciesOf, describeCycle } from "../dependencies.ts";
import type { Entry } from "../entries.ts";
import { cycles } from "../graph.ts";
import type { Draft, Mark } from "./draft.ts";

function refuseCycle(draft: Draft, mark: Mark, added: readonly Mark[]): void {
  const task = draft.entry(mark);
  const edges = (entry: Entry): Entry[] =>
    entry === task ? added.map((other) => draft.entry(other)) : dependenciesOf(draft.view, entry);
  for (const path of cycles([task], edges)) {
    if (path[0] !== task) continue;
    const reason = `That would be a circular dependency: ${describeCycle(path.map(draft.view.named))}. Remove one of these dependencies first.`;
    throw new TaskError("cycle", reason);
  }
}

/** No cycle of dependencies, but a parent is not ready before its subtasks are finished. */
function warnOfAncestors(draft: Draft, mark: Mark, targets: readonly (Mark | string)[]): void {
  const task = draft.entry(mark);
  for (let above = task.parent; above; above = above.parent) {
    if (!targets.includes(draft.markOf(above))) continue;
    draft.warnings.push(
      `${draft.quoted(task)} depends on ${draft.quoted(above)}, which it is part of, so neither will be ready. Remove that dependency, or move the task out.`,
    );
  }
}

/** The value that makes a task depend on `ids`. What is on its line already may stay, whatever it names. */
export function dependencyValue(draft: Draft, mark: Mark, ids: readonly string[]): string | null {
  const present = draft.view.lineOf(draft.entry(mark)).dependsOn;
  const targets = ids.map((id) => (present.includes(id) ? id : draft.find(id)));
  refuseCycle(
    draft,
    mark,
    targets.filter((target) => typeof target === "number"),
  );
  warnOfAncestors(draft, mark, targets);
  const written = targets.map((target) => (typeof target === "number" ? draft.pin(target) : target));
  return [...new Set(written)].join(",") || null;
}

/** The value that links a task's spec file. */
export function specValue(draft: Draft, mark: Mark): string {
  draft.record("specified", mark);
  return draft.view.lineOf(draft.entry(mark)).values.spec ?? `task-${draft.pin(mark)}.md`;
}
