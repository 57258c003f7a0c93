// Appends a note: a plain bullet after the task's other notes, and where it can be, above its subtasks.
import { escapeStart } from "../../markdown/escape.ts";
import type { Slot } from "../../markdown/insert.ts";
import { newItem } from "../../markdown/lead.ts";
import { childItems } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { Entry } from "../entries.ts";
import { noteLines, notesOf } from "../notes.ts";
import type { View } from "../view.ts";
import type { Draft, Mark } from "./draft.ts";
import { put } from "./place.ts";

function noteSlot(view: View, entry: Entry): Slot {
  const last = noteLines(view, entry).at(-1) ?? entry.item.line;
  const item = childItems(view.structure, entry.item).find((child) => child.last >= last);
  if (!item) return { type: "inside", item: entry.item };
  return { type: item.line <= last ? "after" : "before", item, bullet: true };
}

export function addNote(draft: Draft, mark: Mark, note: string): void {
  const entry = draft.entry(mark);
  put(draft, noteSlot(draft.view, entry), newItem(escapeStart(note)), `add a note to ${draft.quoted(entry)}`);
  if (notesOf(draft.view, draft.entry(mark)).at(-1) !== note) {
    throw new TaskError(
      "invalid-text",
      `The note ${quote(note)} would not read back as it is. Start it with a word.`,
    );
  }
}
