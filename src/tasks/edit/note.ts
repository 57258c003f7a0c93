// Adds, changes and removes notes. A new one is a plain bullet after the task's other notes, and if possible above its subtasks.

import type { CheckedEdit } from "../../markdown/checked-edit.ts";
import { escapeStart } from "../../markdown/escape.ts";
import type { InsertionSlot } from "../../markdown/insert.ts";
import { type ItemWriter, newItem } from "../../markdown/item-prefix.ts";
import { removeLines, replaceLeaf } from "../../markdown/leaf.ts";
import { removeItem } from "../../markdown/remove.ts";
import { childItems, itemsBetween } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { changedRanges } from "../../text/match.ts";
import { oneLine } from "../../text/one-line.ts";
import { quote } from "../../text/plain.ts";
import type { Entry } from "../view/entries.ts";
import { followingText, type Note, noteBlocks, noteLines, notesOf } from "../view/notes.ts";
import type { View } from "../view/view.ts";
import { type Draft, refuseLooseEnd, type TaskRef, unsafeEditError } from "./draft.ts";
import { longNote } from "./long-note.ts";
import { insertAll } from "./place.ts";
import { checkNote } from "./request.ts";

function noteSlot(view: View, entry: Entry): InsertionSlot {
  const text = followingText(view, entry);
  if (text) {
    const bullet = itemsBetween(view.structure, text.first, text.last).findLast(({ parent }) => !parent);
    const isLast = bullet !== undefined && bullet.last >= text.last;
    return isLast
      ? { type: "after", item: bullet, bullet: true }
      : { type: "below", line: text.last, path: [], titles: [] };
  }
  const last = noteLines(view, entry).at(-1) ?? entry.item.line;
  const item = childItems(view.structure, entry.item).find((child) => child.last >= last);
  if (!item) return { type: "inside", item: entry.item };
  return { type: item.line <= last ? "after" : "before", item, bullet: true };
}

export function noteItem(note: string): ItemWriter {
  return note.includes("\n") ? longNote(note) : newItem(escapeStart(note));
}

/** Refuses unless the task's notes end in `notes`, which have just been written. One of several lines may read as several. */
export function checkNotes({ view }: Draft, entry: Entry, given: readonly string[]): void {
  const notes = given.slice(given.findLastIndex((note) => note.includes("\n")) + 1);
  const written = notes.length > 0 ? notesOf(view, entry).slice(-notes.length) : [];
  const misread = notes.find((note, at) => note !== written[at]);
  if (misread === undefined) return;
  throw new TaskError(
    "invalid-text",
    `The note ${quote(misread)} would not read back as it is. Start it with a word.`,
  );
}

/** Without `text` the note is removed, and with it a bullet that held nothing else. */
function changeNote(draft: Draft, ref: TaskRef, note: Note, text: string | undefined): void {
  const { blocks, structure } = draft.view;
  const bullet = itemsBetween(structure, note.first, note.first).at(-1);
  if (text === undefined && bullet && bullet.last > note.last) {
    const reason = `The note ${quote(note.text)} has more under it. Remove or move that first.`;
    throw new TaskError("unsafe-edit", reason);
  }
  const action = `change a note of ${draft.quoted(draft.entry(ref))}`;
  refuseLooseEnd(blocks, note, action);
  const remove = (): CheckedEdit | undefined =>
    bullet ? removeItem(blocks, bullet, false) : removeLines(blocks, note);
  const line = text === undefined ? text : oneLine(text, "note", "Remove the old note, and add the new one.");
  const step = line === undefined ? remove() : replaceLeaf(blocks, note, escapeStart(line));
  if (!step) throw unsafeEditError(action, note.first);
  draft.commit(step);
}

/** A new note can stand last, or in front of one that is a bullet. */
function insertNote(draft: Draft, ref: TaskRef, next: Note | undefined, text: string): void {
  const item = next && itemsBetween(draft.view.structure, next.first, next.first).at(-1);
  if (next && !item) {
    const reason = `A new note is a bullet, and cannot stand before ${quote(next.text)}, which is none. Put it last.`;
    throw new TaskError("invalid-place", reason);
  }
  const entry = draft.entry(ref);
  const slot: InsertionSlot = item ? { type: "before", item, bullet: true } : noteSlot(draft.view, entry);
  const items = [{ write: noteItem(checkNote(text)) }];
  insertAll(draft, [{ slot, items }], `add a note to ${draft.quoted(entry)}`);
}

export function addNote(draft: Draft, ref: TaskRef, note: string): void {
  insertNote(draft, ref, undefined, note);
  checkNotes(draft, draft.entry(ref), [note]);
}

/** Gives a task these notes, and touches none that it keeps. It works upwards, so that the earlier ones keep their numbers. */
export function setNotes(draft: Draft, ref: TaskRef, wanted: readonly string[]): void {
  draft.readAgain();
  const noteAt = (index: number): Note | undefined => noteBlocks(draft.view, draft.entry(ref))[index];
  const old = notesOf(draft.view, draft.entry(ref));
  for (const { oldStart, oldEnd, newStart, newEnd } of changedRanges(old, wanted).reverse()) {
    const texts = wanted.slice(newStart, newEnd);
    for (const text of texts.slice(oldEnd - oldStart).reverse()) insertNote(draft, ref, noteAt(oldEnd), text);
    for (let index = oldEnd - 1; index >= oldStart; index--)
      changeNote(draft, ref, noteAt(index) as Note, texts[index - oldStart]);
  }
  checkNotes(
    draft,
    draft.entry(ref),
    wanted.map((text) => (old.includes(text) ? text : text.trim())),
  );
}
