// Removes a task with all that is under it, and the dependencies on what went.
import { copyDefinitions, definitionsInUse } from "../../markdown/definitions.ts";
import { removeItem } from "../../markdown/remove.ts";
import { type Entry, subtree, withFlatSubtasks } from "../entries.ts";
import { findEntry } from "../lookup.ts";
import { mentions } from "../mention.ts";
import { type Draft, type TaskRef, unsafeEditError } from "./draft.ts";
import { cutFollowingText } from "./following-text.ts";

function dropDependencies(draft: Draft, gone: ReadonlySet<Entry | undefined>): void {
  const { entries } = draft.view;
  const changed: Entry[] = [];
  for (const entry of entries.dependents) {
    const { dependsOn } = draft.lineOf(entry);
    const kept = dependsOn.filter((id) => !gone.has(findEntry(entries, id)));
    if (gone.has(entry) || kept.length === dependsOn.length) continue;
    draft.write(draft.refOf(entry), { values: { dependsOn: kept.join(",") || null } });
    changed.push(entry);
  }
  if (changed.length > 0)
    draft.warnings.push(`Removed from the dependencies of ${mentions(changed.map(draft.named))}.`);
  draft.readAgain();
}

function keepDefinitions(draft: Draft, entry: Entry): void {
  const { blocks } = draft.view;
  const definitions = definitionsInUse(blocks, entry.item);
  if (definitions.length === 0) return;
  const step = copyDefinitions(blocks, entry.item, definitions);
  if (!step)
    throw unsafeEditError(`remove ${draft.quoted(entry)} and keep its link definitions`, entry.item.last);
  draft.commit(step);
  const names = definitions.map(({ name }) => name).join(", ");
  draft.warnings.push(`Other text uses ${names}, so that definition was kept, below the list.`);
}

function removeOwnItem(draft: Draft, ref: TaskRef): void {
  cutFollowingText(draft, ref);
  keepDefinitions(draft, draft.entry(ref));
  const entry = draft.entry(ref);
  const step = removeItem(draft.view.blocks, entry.item, true);
  if (!step) throw unsafeEditError(`remove ${draft.quoted(entry)}`, entry.item.line);
  draft.commit(step);
}

export function removeTask(draft: Draft, ref: TaskRef): void {
  draft.readAgain();
  const gone = subtree(draft.entry(ref));
  const items = withFlatSubtasks(draft.entry(ref)).map((entry) => draft.refOf(entry));
  const specs = gone.flatMap((entry) => draft.recordRemoval(entry).spec ?? []);
  dropDependencies(draft, new Set(gone));
  if (specs.length > 0) draft.warnings.push(`Spec files were left in place: ${specs.join(", ")}.`);
  for (const each of items.reverse()) removeOwnItem(draft, each);
}
