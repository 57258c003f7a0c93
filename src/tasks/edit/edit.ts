// Changes the fields of one task, with all that follows from a new status or a new name.

import { constructAtLineEnd } from "../../markdown/wrapping.ts";
import { dateInDescription, mayBeMarker } from "../line/line.ts";
import type { LineChanges } from "../line/rewrite.ts";
import { isFinished } from "../line/status.ts";
import { findEntry } from "../names/lookup.ts";
import { mentions } from "../names/mention.ts";
import { judgesItsParent } from "../plan/roles.ts";
import { type Entry, subtree } from "../view/entries.ts";
import { dependentsIn, notesOf } from "../view/notes.ts";
import { isOptional } from "../view/task.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { isOverInDraft, statusOfGroupOver, warnOfReopenedGroup } from "./groups.ts";
import { followRelabelling } from "./labelling.ts";
import { LineIndex } from "./line-index.ts";
import { dependencyValue, refuseDeadlock, specValue, warnOfDroppedDependencies } from "./links.ts";
import { addNote, setNotes } from "./note.ts";
import { recur, updateNextInstance } from "./recur.ts";
import { removeTasks } from "./remove.ts";
import { renamed } from "./rename.ts";
import { type CheckedFields, checkFields } from "./request.ts";
import { refuseSecondField } from "./second-field.ts";
import { withStatus } from "./stamps.ts";

function warnOfUnfinished(draft: Draft, entry: Entry, what: string, others: readonly Entry[]): void {
  const unfinished = others.filter(
    (other) => !isFinished(draft.status(other)) && !isOverInDraft(draft, other),
  );
  if (unfinished.length > 0)
    draft.warnings.push(
      `${draft.quoted(entry)} has unfinished ${what}: ${mentions(unfinished.map(draft.named))}.`,
    );
}

function dependencies({ view, links }: Draft): LineIndex {
  return new LineIndex(dependentsIn(view), links.dependenciesOf);
}

/** Names the tasks that may now be free. Whether they are is decided when the change is complete. */
function recordFinishing(draft: Draft, entry: Entry): void {
  const { links, view } = draft;
  draft.hasFinishedTask = true;
  const required = entry.children
    .filter((child) => !judgesItsParent(view, child))
    .flatMap((child) => subtree(child))
    .filter((each) => isOptional(view, each) === isOptional(view, entry));
  warnOfUnfinished(draft, entry, "dependencies", links.dependenciesOf(entry));
  warnOfUnfinished(draft, entry, "subtasks", required);
  if (entry.parent) draft.record("finishable", draft.refOf(entry.parent));
  for (const other of draft.indexBy(dependencies).find(entry)) draft.record("unblocked", draft.refOf(other));
}

function isDeletedOnCompletion(draft: Draft, entry: Entry): boolean {
  if (draft.lineOf(entry).values.onCompletion !== "delete") return false;
  const held = entry.children.length > 0 ? "subtasks" : notesOf(draft.view, entry).length > 0 && "notes";
  if (held)
    draft.warnings.push(`${draft.quoted(entry)} was not deleted on completion, because it has ${held}.`);
  return !held;
}

/** Adds and removes the lines that completing some tasks calls for. */
export function followCompletions(draft: Draft, refs: readonly TaskRef[]): void {
  recur(draft, refs);
  removeTasks(
    draft,
    refs.filter((ref) => isDeletedOnCompletion(draft, draft.entry(ref))),
  );
}

/** Says whether that completed the task, in which case `followCompletions` is still to be called. */
export function changeFields(draft: Draft, ref: TaskRef, fields: CheckedFields): boolean {
  const { status, note, notes, dependsOn, spec } = fields;
  if (fields.id) draft.writeId(ref);
  const old = draft.lineOf(draft.entry(ref));
  const oldStatus = draft.status(draft.entry(ref));
  // A box such as `[P]` reads as open only because its letter is unknown, so asking for open does rewrite it.
  const isUnknownBox = mayBeMarker(old) && !draft.dialect.declaredBoxes?.has(old.symbol);
  const newStatus = status === oldStatus && !isUnknownBox ? undefined : status;
  // Stamps are the dates that are written unasked: ✅, ❌ and 🖊️. A plain line gets none, and neither does a
  // plan. Nor does a line that has no safe place for them, since a stamp is no reason to refuse an edit.
  const takesStamps =
    draft.dialect.writesStamps &&
    (draft.dialect.stampedStatuses?.includes(status ?? oldStatus) ??
      old.annotations.some(({ form }) => form !== "card-date")) &&
    !constructAtLineEnd(draft.view.blocks, draft.entry(ref).item);

  const values = { ...fields.values };
  const description = fields.description && renamed(draft, draft.entry(ref), fields.description);
  // A card keeps a date that stood among its old words.
  if (
    description &&
    dateInDescription(old) &&
    !old.cardDates?.tokensIn(` ${description}`).length &&
    values.due === undefined
  )
    values.due = old.values.due;
  if (dependsOn) values.dependsOn = dependencyValue(draft, ref, dependsOn, description ?? old.description);
  if (spec !== undefined) values.spec = spec ? specValue(draft, ref) : null;
  const changes: LineChanges = newStatus ? withStatus(draft, newStatus, !takesStamps, values) : { values };
  const { label } = draft.entry(ref);
  draft.write(ref, { ...changes, description, blockId: fields.blockId });
  if (newStatus) draft.held.delete(ref);
  followRelabelling(draft, ref, label);

  const line = draft.lineOf(draft.entry(ref));
  refuseSecondField(line, old);
  warnOfDroppedDependencies(draft, draft.entry(ref), old);
  // A new description can bring dependencies of its own, in a phrase.
  const typed = description ? line.dependsOn.filter((id) => !old.dependsOn.includes(id)) : [];
  refuseDeadlock(
    draft,
    draft.entry(ref),
    typed.flatMap((id) => findEntry(draft.view.entries, id) ?? []),
  );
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
  const cancelWarning = newStatus === "cancelled" && draft.dialect.cancelWarning;
  if (cancelWarning && !draft.warnings.includes(cancelWarning)) draft.warnings.push(cancelWarning);
  if (newStatus && isFinished(newStatus) && !isFinished(oldStatus)) recordFinishing(draft, entry);
  if (newStatus === "open" && isFinished(oldStatus)) warnOfReopenedGroup(draft, entry);
  const ofGroup = newStatus && entry.parent && statusOfGroupOver(draft, entry, entry.parent);
  if (ofGroup)
    changeFields(draft, draft.refOf(entry.parent), checkFields({ status: ofGroup }, draft.dialect));
  return newStatus === "done";
}

export function editTask(draft: Draft, ref: TaskRef, fields: CheckedFields): void {
  if (changeFields(draft, ref, fields)) followCompletions(draft, [ref]);
}
