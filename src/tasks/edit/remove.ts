// Removes a task with all that is under it, and the dependencies on what went.
import { removeItem } from "../../markdown/remove.ts";
import { type Entry, subtree } from "../entries.ts";
import { findEntry, labels } from "../lookup.ts";
import { type Draft, type Mark, unsafe } from "./draft.ts";

function dropDependencies(draft: Draft, gone: ReadonlySet<Entry | undefined>): void {
  const { view } = draft;
  const changed: Entry[] = [];
  for (const entry of view.entries.dependents) {
    const { dependsOn } = view.lineOf(entry);
    const kept = dependsOn.filter((id) => !gone.has(findEntry(view.entries, id)));
    if (gone.has(entry) || kept.length === dependsOn.length) continue;
    draft.write(draft.markOf(entry), { values: { dependsOn: kept.join(",") || null } });
    changed.push(entry);
  }
  if (changed.length > 0)
    draft.warnings.push(`Removed from the dependencies of ${labels(changed.map(view.named))}.`);
}

export function removeTask(draft: Draft, mark: Mark): void {
  const gone = subtree(draft.entry(mark));
  const specs: string[] = [];
  for (const entry of gone) {
    const task = draft.snapshot(entry);
    draft.removed.set(draft.markOf(entry), task);
    if (task.spec) specs.push(task.spec);
  }
  dropDependencies(draft, new Set(gone));
  if (specs.length > 0) draft.warnings.push(`Spec files were left in place: ${specs.join(", ")}.`);

  const entry = draft.entry(mark);
  const step = removeItem(draft.view.blocks, entry.item, true);
  if (!step) throw unsafe(`remove ${draft.quoted(entry)}`, entry.item.line);
  draft.commit(step);
}
