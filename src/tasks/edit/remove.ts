// Removes a task with all that is under it, and the dependencies on what went.
import { copyDefinitions, definitionsInUse } from "../../markdown/definitions.ts";
import { removeItem, removeTogether } from "../../markdown/remove.ts";
import { type Item, itemsBetween } from "../../markdown/structure.ts";
import { constructAtLineEnd } from "../../markdown/wrapping.ts";
import { TaskError } from "../../text/error.ts";
import { findEntry } from "../names/lookup.ts";
import { mentions } from "../names/mention.ts";
import { type Entry, subtree, withFlatSubtasks } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import { type Draft, type TaskRef, unsafeEditError } from "./draft.ts";
import { cutFollowingText } from "./following-text.ts";
import { halves } from "./halves.ts";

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

/** An item that is to be removed. */
interface LeavingItem {
  readonly line: number;
  /** Unindented text under it is prose that stays where it is. */
  readonly leavesProse: boolean;
}

/**
 * Removes items, if possible in one step. Otherwise it removes each half separately, the
 * lower one first so that the line numbers of the upper one still hold.
 */
export function removeItems(draft: Draft, given: readonly LeavingItem[], action: string): void {
  const leaving = given.toSorted((a, b) => a.line - b.line);
  const { blocks, structure } = draft.view;
  const items = leaving.map(({ line }) => itemsBetween(structure, line, line).at(-1) as Item);
  const [{ line, leavesProse }] = leaving as [LeavingItem];
  const isPlain = leaving.every((each) => each.leavesProse);
  const step =
    items.length === 1
      ? removeItem(blocks, items[0] as Item, leavesProse)
      : isPlain && removeTogether(blocks, items);
  if (step) draft.commit(step);
  else if (items.length === 1) throw unsafeEditError(action, line);
  else for (const half of halves(leaving).reverse()) removeItems(draft, half, action);
}

const commentMarks = ({ blocks }: View): number => blocks.source.split("%%").length - 1;

const touchesComment = ({ hidden }: View, item: Item): boolean =>
  hidden.some(({ first, last }) => first <= item.last + 1 && last >= item.line);

/** Refuses a removal that has taken one end of a comment, and left the other. `item` is in the view `before`. */
function refuseCutComment(draft: Draft, before: View, item: Item): void {
  if (!touchesComment(before, item) || (commentMarks(before) - commentMarks(draft.view)) % 2 === 0) return;
  const reason = `That would take away one end of a comment near line ${item.line + 1}, and change what lies between %% marks. Remove the comment by hand first.`;
  throw new TaskError("unsafe-edit", reason);
}

/** What becomes of a definition or a comment depends on which other tasks are still there. */
function mustGoAlone(view: View, entry: Entry): boolean {
  return withFlatSubtasks(entry).some(
    ({ item }) => touchesComment(view, item) || definitionsInUse(view.blocks, item).length > 0,
  );
}

/** For a task that moves. Text that completes a link of its first line is its own, however it is indented. */
export function leavesProseBehind({ dialect, blocks }: View, item: Item): boolean {
  return !dialect.notesFollow && !constructAtLineEnd(blocks, item);
}

/** No task may be under another. With `isMove` they go on in another file, so what points at them stays. */
export function removeTasks(draft: Draft, refs: readonly TaskRef[], isMove = false): void {
  const [first] = refs;
  if (first === undefined) return;
  draft.readAgain();
  const [before, { item }] = [draft.view, draft.entry(first)];
  const entries = refs.map((ref) => draft.entry(ref));
  if (refs.length > 1 && entries.some((entry) => mustGoAlone(before, entry))) {
    for (const half of halves(refs)) removeTasks(draft, half, isMove);
    return;
  }
  const gone = entries.flatMap(subtree);
  const items = entries.flatMap(withFlatSubtasks).map((entry) => draft.refOf(entry));
  const specs = gone.flatMap((entry) => draft.recordRemoval(entry).spec ?? []);
  if (!isMove) dropDependencies(draft, new Set(gone));
  if (!isMove && specs.length > 0) draft.warnings.push(`Spec files were left in place: ${specs.join(", ")}.`);
  for (const each of items) {
    cutFollowingText(draft, each);
    keepDefinitions(draft, draft.entry(each));
  }
  const leaving = items
    .map((each) => draft.entry(each).item)
    .map((each) => ({
      line: each.line,
      leavesProse: isMove ? leavesProseBehind(draft.view, each) : !before.dialect.notesFollow,
    }));
  removeItems(draft, leaving, `remove ${draft.quoted(draft.entry(first))}`);
  refuseCutComment(draft, before, item);
}
