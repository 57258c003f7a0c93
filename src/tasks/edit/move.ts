// Moves tasks with all that is under them. The copies go in first, while the lists still show their style.

import type { InsertionSlot, ItemTree, TitleLine } from "../../markdown/insert.ts";
import { existingItem, type ItemWriter } from "../../markdown/item-prefix.ts";
import { outermost } from "../../markdown/structure.ts";
import { unindentedLines } from "../../markdown/wrapping.ts";
import { TaskError } from "../../text/error.ts";
import { linksOf } from "../ready/dependencies.ts";
import { deadlockAt, deadlocks } from "../ready/graph.ts";
import type { Place } from "../types.ts";
import { type Entry, isFlatSubtask, subtree, withFlatSubtasks } from "../view/entries.ts";
import { dependentsIn } from "../view/notes.ts";
import type { View } from "../view/view.ts";
import { warnOfCaption } from "./add.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { cutFollowingText, pastFollowingText } from "./following-text.ts";
import { halves } from "./halves.ts";
import { surroundingsOf, warnOfLeavingGroup } from "./labelling.ts";
import { deadlockRefusal } from "./links.ts";
import { insertAll, parentAt, slotFor } from "./place.ts";
import { leavesProseBehind, removeItems } from "./remove.ts";

function isAlreadyAt(view: View, { item }: Entry, slot: InsertionSlot): boolean {
  if (slot.type === "below") {
    const own = pastFollowingText(view, { type: "after", item });
    return own.type === "below" && own.line === slot.line && slot.titles.length === 0;
  }
  if (slot.type === "after") return slot.item === item || slot.item === item.previous;
  return slot.type === "before" && slot.item === item.next;
}

/** Tasks that go to one place. */
export interface Move {
  /** The tasks of each list are in file order, and none is under another. A list after the first has titles. */
  readonly lists: readonly { readonly refs: readonly TaskRef[]; readonly titles?: readonly TitleLine[] }[];
  /** Tasks that start a new list keep the bullet and spacing of their old one. By default they take the file's. */
  readonly keepsStyle?: boolean;
  /** It is asked late, because taking out the text that follows a step can move the place. */
  findSlot(): InsertionSlot;
}

export interface Copy extends ItemTree {
  readonly entry: Entry;
  readonly leavesProse: boolean;
}

function copyOf(view: View, entry: Entry): Copy {
  const [{ blocks }, { item }] = [view, entry];
  const leavesProse = leavesProseBehind(view, item);
  const prose = new Set<number | undefined>(leavesProse ? unindentedLines(blocks, item) : []);
  const write: ItemWriter = (prefix) =>
    existingItem(blocks, item)(prefix).filter(({ origin }) => !prose.has(origin));
  return { entry, write, leavesProse };
}

/** What to insert for each move. `draft` has the tasks. */
export function insertionsOf(draft: Draft, moves: readonly Move[]): { slot: InsertionSlot; items: Copy[] }[] {
  return moves.map(({ lists, keepsStyle, findSlot }) => ({
    slot: findSlot(),
    items: lists.flatMap(({ refs, titles }) =>
      refs
        .flatMap((ref) => withFlatSubtasks(draft.entry(ref)))
        .sort((a, b) => a.index - b.index)
        .map((entry, at) => ({
          ...copyOf(draft.view, entry),
          ...(at === 0 && { titles, model: keepsStyle ? outermost(entry.item) : undefined }),
        })),
    ),
  }));
}

function moveItems(draft: Draft, moves: readonly Move[]): void {
  const insertions = insertionsOf(draft, moves);
  const copies = insertions.flatMap(({ items }) => items);
  const action = `move ${draft.quoted((copies[0] as Copy).entry)}`;
  const inserted = insertAll(draft, insertions, `${action} there`);
  if (inserted) {
    const originals = copies.map(({ entry, leavesProse }) => ({
      line: inserted.shifted(entry.item.line),
      leavesProse,
    }));
    removeItems(draft, originals, action);
  } else for (const half of halves(moves)) moveItems(draft, half);
}

export function moveTasks(draft: Draft, moves: readonly Move[]): void {
  const refs = moves.flatMap(({ lists }) => lists.flatMap((list) => list.refs));
  const putTextsBack = refs.flatMap((ref) => cutFollowingText(draft, ref) ?? []);
  moveItems(draft, moves);
  for (const putBack of putTextsBack) putBack();
  for (const ref of refs) draft.record("moved", ref);
}

/** A new parent waits for the task, which inherits its dependencies. Either can close a circle. */
export function refuseNewDeadlock(draft: Draft, ref: TaskRef, before: View, old: Entry): void {
  const { links } = draft;
  const family = subtree(draft.entry(ref));
  if (dependentsIn(draft.view).length === 0 || deadlocks(links, family).next().done) return;
  const oldFamily = subtree(old);
  for (const [at, entry] of family.entries()) {
    const path = deadlockAt(links, entry);
    const was = oldFamily[at];
    if (path && !(was && deadlockAt(linksOf(before), was))) throw deadlockRefusal(draft, path);
  }
}

/** In a plan, `1.2` is a subtask of `1` wherever it stands beside it. */
function refuseIfStillSubtask(draft: Draft, { label, parent }: Entry): void {
  if (!parent) return;
  const reason = `The label ${label} keeps the task under ${draft.quoted(parent)}. Give it another label with edit, or move it to another section.`;
  throw new TaskError("invalid-place", reason);
}

/** Whether a task of another family stands between a subtask and its parent. */
function isPartedFromParent({ entries }: View, { index, parent }: Entry): boolean {
  return parent !== undefined && !subtree(parent).includes(entries.all[index - 1] as Entry);
}

export function moveTask(draft: Draft, ref: TaskRef, place: Place): void {
  const [before, old] = [draft.view, draft.entry(ref)];
  const slot = slotFor(draft, place, old);
  const isBesideTopLevel = (place.before ?? place.after) !== undefined && !parentAt(draft, place);
  const staysPut = isAlreadyAt(before, old, slot);
  const findSlot = (): InsertionSlot =>
    draft.view === before ? slot : slotFor(draft, place, draft.entry(ref));
  if (!staysPut) moveTasks(draft, [{ lists: [{ refs: [ref] }], findSlot }]);
  const entry = draft.entry(ref);
  if (place.parent === null || (isBesideTopLevel && isPartedFromParent(draft.view, entry)))
    refuseIfStillSubtask(draft, entry);
  if (staysPut) return;
  refuseNewDeadlock(draft, ref, before, old);
  if (draft.dialect.numbersAreLabels || isFlatSubtask(old))
    warnOfLeavingGroup(draft, draft.entry(ref), surroundingsOf(before, old));
  if (draft.entry(ref).parent) warnOfCaption(draft, draft.entry(ref));
}
