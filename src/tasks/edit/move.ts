// Moves tasks with all that is under them. The copies go in first, while the lists still show their style.
import type { InsertionSlot } from "../../markdown/insert.ts";
import { existingItem, type ItemWriter } from "../../markdown/item-prefix.ts";
import type { Item } from "../../markdown/structure.ts";
import { constructAtLineEnd, unindentedLines } from "../../markdown/wrapping.ts";
import { linksOf } from "../dependencies.ts";
import { type Entry, isFlatSubtask, subtree, withFlatSubtasks } from "../entries.ts";
import { deadlockAt, deadlocks } from "../graph.ts";
import type { Place } from "../types.ts";
import type { View } from "../view.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { cutFollowingText, ownsUnindentedText, pastFollowingText } from "./following-text.ts";
import { surroundingsOf, warnOfLeavingGroup } from "./labelling.ts";
import { deadlockRefusal } from "./links.ts";
import { insertAt, slotFor } from "./place.ts";
import { removeItems } from "./remove.ts";

function isAlreadyAt(view: View, { item }: Entry, slot: InsertionSlot): boolean {
  if (slot.type === "below") {
    const own = pastFollowingText(view, { type: "after", item });
    return own.type === "below" && own.line === slot.line && slot.titles.length === 0;
  }
  if (slot.type === "after") return slot.item === item || slot.item === item.previous;
  return slot.type === "before" && slot.item === item.next;
}

function moveItems(draft: Draft, refs: readonly TaskRef[], slot: InsertionSlot): void {
  const { blocks } = draft.view;
  const entries = refs.flatMap((ref) => withFlatSubtasks(draft.entry(ref))).sort((a, b) => a.index - b.index);
  const action = `move ${draft.quoted(entries[0] as Entry)}`;
  const copies = entries.map(({ item }) => {
    // Text that completes a link of the first line is the task's own, however it is indented.
    const leavesProse = !ownsUnindentedText(draft.view) && !constructAtLineEnd(blocks, item);
    const prose = new Set<number | undefined>(leavesProse ? unindentedLines(blocks, item) : []);
    const write: ItemWriter = (prefix) =>
      existingItem(blocks, item)(prefix).filter(({ origin }) => !prose.has(origin));
    return { item, write, leavesProse };
  });
  insertAt(draft, slot, copies, `${action} there`);
  const growth = draft.view.blocks.rows.length - blocks.rows.length;
  const isPushedDown = ({ line }: Item): boolean => {
    if (slot.type === "below") return slot.line < line;
    return slot.type === "before" ? slot.item.line <= line : slot.item.last < line;
  };
  const originals = copies.map(({ item, leavesProse }) => ({
    line: item.line + (isPushedDown(item) ? growth : 0),
    leavesProse,
  }));
  removeItems(draft, originals, action);
}

/**
 * Moves tasks, given in file order and none under another, to one place. The text that follows a step is taken out
 * first, which can move that place, so the place is asked for afterwards.
 */
export function moveTasks(draft: Draft, refs: readonly TaskRef[], findSlot: () => InsertionSlot): void {
  const putTextsBack = refs.flatMap((ref) => cutFollowingText(draft, ref) ?? []);
  moveItems(draft, refs, findSlot());
  for (const putBack of putTextsBack) putBack();
  for (const ref of refs) draft.record("moved", ref);
}

/** A new parent waits for the task, which inherits its dependencies. Either can close a circle. */
function refuseNewDeadlock(draft: Draft, ref: TaskRef, before: View, old: Entry): void {
  const { links } = draft;
  const family = subtree(draft.entry(ref));
  if (draft.view.entries.dependents.length === 0 || deadlocks(links, family).next().done) return;
  const oldFamily = subtree(old);
  for (const [at, entry] of family.entries()) {
    const path = deadlockAt(links, entry);
    const was = oldFamily[at];
    if (path && !(was && deadlockAt(linksOf(before), was))) throw deadlockRefusal(draft, path);
  }
}

export function moveTask(draft: Draft, ref: TaskRef, place: Place): void {
  const [before, old] = [draft.view, draft.entry(ref)];
  const slot = slotFor(draft, place, old);
  if (isAlreadyAt(before, old, slot)) return;
  moveTasks(draft, [ref], () => (draft.view === before ? slot : slotFor(draft, place, draft.entry(ref))));
  refuseNewDeadlock(draft, ref, before, old);
  if (draft.dialect.plan || isFlatSubtask(old))
    warnOfLeavingGroup(draft, draft.entry(ref), surroundingsOf(before, old));
}
