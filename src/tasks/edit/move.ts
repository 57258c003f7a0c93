// Moves a task with all that is under it. The copy goes in first, while the lists still show their style.
import type { Slot } from "../../markdown/insert.ts";
import { type Cargo, existingItem } from "../../markdown/lead.ts";
import { removeItem, unindentedLines } from "../../markdown/remove.ts";
import { type Item, itemsBetween } from "../../markdown/structure.ts";
import { type Draft, type Mark, unsafe } from "./draft.ts";
import { put } from "./place.ts";

function isAlreadyAt(item: Item, slot: Slot): boolean {
  if (slot.type === "after") return slot.item === item || slot.item === item.previous;
  return slot.type === "before" && slot.item === item.next;
}

export function moveTask(draft: Draft, mark: Mark, slot: Slot, { leaveUnindented = false } = {}): void {
  const entry = draft.entry(mark);
  const { item } = entry;
  if (isAlreadyAt(item, slot)) return;

  const action = `move ${draft.quoted(entry)}`;
  const { blocks } = draft.view;
  const left = new Set<number | undefined>(leaveUnindented ? unindentedLines(blocks, item) : []);
  const cargo: Cargo = (lead) => existingItem(blocks, item)(lead).filter(({ origin }) => !left.has(origin));
  const copy = put(draft, slot, cargo, `${action} there`);
  const isAbove = slot.type === "before" ? slot.item.line <= item.line : copy <= item.line;
  const line = item.line + (isAbove ? draft.view.blocks.rows.length - blocks.rows.length : 0);
  const original = itemsBetween(draft.view.structure, line, line).at(-1);
  const step = original && removeItem(draft.view.blocks, original, leaveUnindented);
  if (!step) throw unsafe(action, item.line);
  draft.commit(step);
  draft.record("moved", mark);
}
