// Carries out an operation on a draft.
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { NewFields, Operation, Place } from "../types.ts";
import { addTasks } from "./add.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { editTask } from "./edit.ts";
import { moveTask } from "./move.ts";
import { readOutline } from "./outline.ts";
import { slotFor } from "./place.ts";
import { removeTask } from "./remove.ts";
import { checkFields, checkNote } from "./request.ts";

function add(draft: Draft, { outline, ...given }: NewFields, place: Place): TaskRef {
  const fields = checkFields(given, draft.dialect);
  const slot = slotFor(draft, place);
  const children = outline === undefined || outline === null ? [] : readOutline(outline, draft.dialect);
  if (children.length === 0 || fields.description !== undefined) {
    const notes = [fields.notes ?? [], fields.note ?? []].flat().map(checkNote);
    return addTasks(draft, [{ fields, notes, children }], slot);
  }
  const [name] = Object.entries(given).find(([, value]) => value !== undefined) ?? [];
  if (name === undefined) return addTasks(draft, children, slot);
  const reason = `With an outline and no description there is no one task for ${name}. Annotate the outline's items instead.`;
  throw new TaskError("invalid-argument", reason);
}

/** Gives the task that the operation acted on. */
export function perform(draft: Draft, operation: Operation): TaskRef {
  const { type } = operation;
  // A place is found in the text as it now is. Only an edit of fields can do without reading it again.
  if (type !== "edit") draft.readAgain();
  if (type === "add") return add(draft, operation.fields ?? {}, operation.place ?? {});
  if (type !== "edit" && type !== "move" && type !== "remove") {
    throw new TaskError(
      "invalid-argument",
      `${quote(String(type))} is not an operation. Use add, edit, move or remove.`,
    );
  }
  const ref = draft.find(operation.id);
  if (type === "edit") editTask(draft, ref, checkFields(operation.fields ?? {}, draft.dialect));
  else if (type === "move") moveTask(draft, ref, slotFor(draft, operation.place ?? {}, draft.entry(ref)));
  else removeTask(draft, ref);
  return ref;
}
