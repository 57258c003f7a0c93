// Turns a Place into a slot in the markdown, and puts an item there.
import { type Inserted, type Insertion, type InsertionSlot, insertItems } from "../../markdown/insert.ts";
import { childItems, type Item, spanOf } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { labelGroup } from "../line/labels.ts";
import { mention } from "../names/mention.ts";
import { matchTitles } from "../names/titles.ts";
import { ancestorsIn } from "../ready/graph.ts";
import type { Place } from "../types.ts";
import { type Entry, isFlatSubtask, withFlatSubtasks } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import { type Draft, refuseLooseEnd, unsafeEditError } from "./draft.ts";
import { pastFollowingText } from "./following-text.ts";
import { checkNames } from "./request.ts";
import { defaultSlot, endOfList, sectionSlot } from "./sections.ts";

function misplaced(reason: string): TaskError {
  return new TaskError("invalid-place", reason);
}

/** After a task and all that belongs to it. */
export function slotAfter(view: View, entry: Entry): InsertionSlot {
  return pastFollowingText(view, { type: "after", item: (withFlatSubtasks(entry).at(-1) ?? entry).item });
}

/**
 * After the last subtask, which may lie under a plain bullet; else after the plain bullets; else a new list.
 * Subtasks in a flat list are known by their labels, so only a task that has or gets such a label can join them.
 */
function childSlot(view: View, parent: Entry, moving: Entry | undefined): InsertionSlot {
  const { item, children } = parent;
  const hasFittingLabel = moving
    ? labelGroup(moving.label ?? "") === parent.label
    : view.dialect.newLabels === "outline";
  const isFlat = children.length > 0 ? children.some(isFlatSubtask) : view.entries.all.some(isFlatSubtask);
  if (hasFittingLabel && isFlat && /^[\d.]+$/.test(parent.label ?? "")) return slotAfter(view, parent);
  let last: Item | undefined = children.findLast((child) => !isFlatSubtask(child))?.item;
  while (last && last.parent !== item) last = last.parent;
  if (last) return { type: "after", item: last };
  const note = childItems(view.structure, item).at(-1);
  return note ? { type: "after", item: note, bullet: true } : { type: "inside", item };
}

/** The task that a place is under, if any. */
export function parentAt(draft: Draft, { parent, before, after }: Place): Entry | undefined {
  const entryOf = (id: string): Entry => draft.entry(draft.find(id));
  const sibling = after ?? before;
  if (sibling) return entryOf(sibling).parent;
  return parent ? entryOf(parent) : undefined;
}

/** `moving` is the task that is to go there, if it exists already. */
export function slotFor(draft: Draft, place: Place, moving?: Entry): InsertionSlot {
  checkNames(place, ["parent", "before", "after", "section"], "part of a place");
  const name = (entry: Entry): string => mention(draft.named(entry));
  const [parent, before, after] = [place.parent, place.before, place.after].map((id) => {
    if (id === undefined || id === null) return undefined;
    const entry = draft.entry(draft.find(id));
    if (moving && [entry, ...ancestorsIn(draft.links, entry)].includes(moving)) {
      throw misplaced(`${name(moving)} cannot move to a place within itself. Name a task outside it.`);
    }
    return entry;
  });
  const sibling = after ?? before;
  const anchor = sibling ?? parent;
  const section = place.section ?? undefined;

  if (sibling && place.parent !== undefined && sibling.parent !== parent) {
    const actual = sibling.parent ? `under ${name(sibling.parent)}` : "at the top level";
    throw misplaced(
      `${name(sibling)} is ${actual}, not under the parent given. Leave out the parent: a sibling is enough.`,
    );
  }
  if (before && after && (before.parent !== after.parent || before.index <= after.index)) {
    throw misplaced(`No place is both after ${name(after)} and before ${name(before)}. Give one of them.`);
  }
  if (
    anchor &&
    section !== undefined &&
    matchTitles(withAncestors(anchor.item.heading), section).length === 0
  ) {
    throw misplaced(
      `${name(anchor)} is not in the section ${quote(section)}. Give only the task or the section.`,
    );
  }

  const { view } = draft;
  if (after) return slotAfter(view, after);
  if (before) return { type: "before", item: before.item };
  if (parent) return childSlot(view, parent, moving);
  if (section !== undefined) return pastFollowingText(view, sectionSlot(draft, section));
  if (!moving) return pastFollowingText(view, defaultSlot(draft));
  if (place.parent === null) return pastFollowingText(view, endOfList(moving.item));
  throw misplaced("A move needs a place: a parent, a sibling or a section.");
}

/**
 * Makes all insertions in one step. If that does not work, a single one is refused, and `action` completes "Cannot …".
 * With several, nothing is done.
 */
export function insertAll(
  draft: Draft,
  insertions: readonly Insertion[],
  action: string,
): Inserted | undefined {
  // This moves no line, so the slots still hold.
  draft.readAgain();
  for (const { slot } of insertions)
    if (slot.type === "after" || slot.type === "inside")
      refuseLooseEnd(draft.view.blocks, spanOf(slot.item), action);
  const inserted = insertItems(draft.view.blocks, draft.view.structure, insertions);
  const [{ slot }] = insertions as [Insertion];
  if (inserted) draft.commit(inserted.step);
  else if (insertions.length === 1)
    throw unsafeEditError(action, slot.type === "below" ? Math.max(0, slot.line) : slot.item.last);
  return inserted;
}
