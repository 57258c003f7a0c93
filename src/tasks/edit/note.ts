// Appends a note: a plain bullet after the task's other notes, and where it can be, above its subtasks.
import { escapeStart } from "../../markdown/escape.ts";
import type { InsertionSlot } from "../../markdown/insert.ts";
import { newItem } from "../../markdown/item-prefix.ts";
import { childItems } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { Entry } from "../entries.ts";
import { noteLines, notesOf } from "../notes.ts";
import type { View } from "../view.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { insertAt } from "./place.ts";

function noteSlot(view: View, entry: Entry): InsertionSlot {
  const last = noteLines(view, entry).at(-1) ?? entry.item.line;
  const item = childItems(view.structure, entry.item).find((child) => child.last >= last);
  if (!item) return { type: "inside", item: entry.item };
  return { type: item.line <= last ? "after" : "before", item, bullet: true };
}

/** Refuses unless the task's notes end in `notes`, which have just been written. */
export function checkNotes({ view }: Draft, entry: Entry, notes: readonly string[]): void {
  const written = notes.length > 0 ? notesOf(view, entry).slice(-notes.length) : [];
  const misread = notes.find((note, at) => note !== written[at]);
  if (misread === undefined) return;
  throw new TaskError(
    "invalid-text",
    `The note ${quote(misread)} would not read back as it is. Start it with a word.`,
  );
}

export function addNote(draft: Draft, ref: TaskRef, note: string): void {
  const entry = draft.entry(ref);
  const item = { write: newItem(escapeStart(note)) };
  insertAt(draft, noteSlot(draft.view, entry), [item], `add a note to ${draft.quoted(entry)}`);
  checkNotes(draft, draft.entry(ref), [note]);
}
