// Carries out an operation on a draft.
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { NewFields, Operation, Place } from "../types.ts";
import { addTask } from "./add.ts";
import type { Draft, Mark } from "./draft.ts";
import { editTask } from "./edit.ts";
import { moveTask } from "./move.ts";
import { addOutline } from "./outline.ts";
import { childSlot, slotFor } from "./place.ts";
import { removeTask } from "./remove.ts";
import { readRequest } from "./request.ts";

function add(draft: Draft, { outline, ...fields }: NewFields, place: Place): Mark {
  const request = readRequest(fields, draft.dialect);
  const slot = slotFor(draft, place);
  if (outline === undefined || outline === null) return addTask(draft, request, slot);
  if (request.description === undefined) {
    const [name] = Object.entries(fields).find(([, value]) => value !== undefined) ?? [];
    if (name === undefined) return addOutline(draft, outline, slot);
    const reason = `With an outline and no description there is no one task for ${name}. Annotate the outline's items instead.`;
    throw new TaskError("invalid-argument", reason);
  }
  const parent = addTask(draft, request, slot);
  addOutline(draft, outline, childSlot(draft.view, draft.entry(parent)));
  return parent;
}

/** Gives the task that the operation acted on. */
export function perform(draft: Draft, operation: Operation): Mark {
  const { type } = operation;
  if (type === "add") return add(draft, operation.fields ?? {}, operation.place ?? {});
  if (type !== "edit" && type !== "move" && type !== "remove") {
    throw new TaskError(
      "invalid-argument",
      `${quote(String(type))} is not an operation. Use add, edit, move or remove.`,
    );
  }
  const mark = draft.find(operation.id);
  if (type === "edit") editTask(draft, mark, readRequest(operation.fields ?? {}, draft.dialect));
  else if (type === "move") moveTask(draft, mark, slotFor(draft, operation.place ?? {}, draft.entry(mark)));
  else removeTask(draft, mark);
  return mark;
}
