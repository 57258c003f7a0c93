// Changes the fields of one task, with all that follows from a new status or a new name.
import { constructAtLineEnd } from "../../markdown/wrapping.ts";
import { quote } from "../../text/plain.ts";
import { fullDescriptionOf } from "../description.ts";
import { type Entry, subtree } from "../entries.ts";
import { mayBeLabel, type TaskLine } from "../line.ts";
import { mentions } from "../mention.ts";
import { notesOf } from "../notes.ts";
import type { LineChanges } from "../rewrite.ts";
import { isFinished } from "../status.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { dependencyValue, specValue } from "./links.ts";
import { addNote, setNotes } from "./note.ts";
import { recur, updateNextInstance } from "./recur.ts";
import { removeTask } from "./remove.ts";
import type { CheckedFields } from "./request.ts";
import { withStatus } from "./stamps.ts";

function warnOfUnfinished(draft: Draft, entry: Entry, what: string, others: readonly Entry[]): void {
  const unfinished = others.filter((other) => !isFinished(draft.status(other)));
  if (unfinished.length > 0)
    draft.warnings.push(
      `${draft.quoted(entry)} has unfinished ${what}: ${mentions(unfinished.map(draft.named))}.`,
    );
}

/** Names the tasks that may now be free. Whether they are is decided when the change is complete. */
function recordFinishing(draft: Draft, entry: Entry): void {
  const { links } = draft;
  warnOfUnfinished(draft, entry, "dependencies", links.dependenciesOf(entry));
  warnOfUnfinished(draft, entry, "subtasks", subtree(entry).slice(1));
  if (entry.parent) draft.record("finishable", draft.refOf(entry.parent));
  for (const other of draft.view.entries.dependents) {
    if (links.dependenciesOf(other).includes(entry)) draft.record("unblocked", draft.refOf(other));
  }
}

function deleteOnCompletion(draft: Draft, ref: TaskRef): void {
  const entry = draft.entry(ref);
  if (draft.lineOf(entry).values.onCompletion !== "delete") return;
  const held = entry.children.length > 0 ? "subtasks" : notesOf(draft.view, entry).length > 0 && "notes";
  if (held)
    draft.warnings.push(`${draft.quoted(entry)} was not deleted on completion, because it has ${held}.`);
  else removeTask(draft, ref);
}

/**
 * Tags among the fields look like fields, so a rename keeps them. A description that is the old one without some
 * of them can only be meant to drop those.
 */
function withTagsKept({ text, head, tailTags }: TaskLine, description: string): string {
  const tags = tailTags.map(({ start, end }) => text.slice(start, end));
  const words = description.split(/\s+/);
  const withoutTags = words.filter((word) => !tags.includes(word)).join(" ");
  if (withoutTags === text.slice(head.start, head.end).replace(/\s+/g, " ")) return description;
  return [description, ...tags.filter((tag) => !words.includes(tag))].join(" ");
}

function warnOfWrappedText(draft: Draft, entry: Entry): void {
  const { view } = draft;
  const rest = fullDescriptionOf(view, entry).slice(view.lineOf(entry).description.length).trim();
  if (rest) draft.warnings.push(`Only the first line was renamed. The text below it stays: ${quote(rest)}.`);
}

export function editTask(draft: Draft, ref: TaskRef, fields: CheckedFields): void {
  const { status, note, notes, dependsOn, spec } = fields;
  const old = draft.lineOf(draft.entry(ref));
  const oldStatus = draft.dialect.statusOf(old);
  // A box such as `[P]` reads as open only because its letter is unknown, so asking for open does rewrite it.
  const newStatus = status === oldStatus && !mayBeLabel(old) ? undefined : status;
  // Stamps are the dates that are written unasked: ✅, ❌ and 🖊️. A plain line gets none. Nor does one that has no safe
  // place for them, since a stamp is no reason to refuse an edit.
  const takesStamps =
    old.annotations.length > 0 && !constructAtLineEnd(draft.view.blocks, draft.entry(ref).item);

  const values = { ...fields.values };
  if (dependsOn) values.dependsOn = dependencyValue(draft, ref, dependsOn);
  if (spec !== undefined) values.spec = spec ? specValue(draft, ref) : null;
  const changes: LineChanges = newStatus ? withStatus(draft, newStatus, !takesStamps, values) : { values };
  const description = fields.description && withTagsKept(old, fields.description);
  if (description && description !== old.description) warnOfWrappedText(draft, draft.entry(ref));
  draft.write(ref, { ...changes, description });

  const line = draft.lineOf(draft.entry(ref));
  const tracksChanges = takesStamps && old.hasPiId && draft.dialect.stampsModified;
  const hasNewNotes =
    notes && JSON.stringify(notes) !== JSON.stringify(notesOf(draft.view, draft.entry(ref)));
  const isChanged = line.text !== old.text || note !== undefined || hasNewNotes;
  if (tracksChanges && isChanged && values.modified === undefined && line.values.created !== draft.today) {
    draft.write(ref, { values: { modified: draft.today } });
  }
  if (hasNewNotes) setNotes(draft, ref, notes);
  if (note !== undefined) addNote(draft, ref, note);
  if (!isFinished(oldStatus) || (newStatus && !isFinished(newStatus))) updateNextInstance(draft, ref, old);

  const entry = draft.entry(ref);
  if (status === "in-progress") {
    draft.record(newStatus ? "started" : "alreadyStarted", ref);
    if (newStatus) warnOfUnfinished(draft, entry, "dependencies", draft.links.dependenciesOf(entry));
    else draft.warnings.push(`${draft.quoted(entry)} was already in progress.`);
  }
  if (newStatus && isFinished(newStatus) && !isFinished(oldStatus)) recordFinishing(draft, entry);
  if (newStatus === "done") {
    recur(draft, ref);
    deleteOnCompletion(draft, ref);
  }
}
