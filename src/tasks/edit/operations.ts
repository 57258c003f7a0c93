// Carries out an operation on a draft.
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { NewFields, Operation, Place } from "../types.ts";
import { addTasks, newNote } from "./add.ts";
import { Bulk, isCompletion } from "./bulk.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { editTask } from "./edit.ts";
import { archiveCards, isInCompleteLane, namesBoardArchive, statusForLane } from "./lanes.ts";
import { moveTask } from "./move.ts";
import { readOutline } from "./outline.ts";
import { parentAt, slotFor } from "./place.ts";
import { checkFields } from "./request.ts";

function add(draft: Draft, { outline, ...given }: NewFields, place: Place): TaskRef {
  if (namesBoardArchive(draft, place))
    throw new TaskError("invalid-place", "A board's archive holds no live cards. Choose a lane.");
  const slot = slotFor(draft, place);
  const parent = parentAt(draft, place);
  const isComplete = !parent && isInCompleteLane(draft, slot);
  const fields = checkFields(
    { ...given, status: given.status ?? (isComplete ? "done" : undefined) },
    draft.dialect,
  );
  const children = outline === undefined || outline === null ? [] : readOutline(outline, draft.dialect);
  if (children.length === 0 || fields.description !== undefined) {
    const notes = [fields.notes ?? [], fields.note ?? []].flat().map(newNote);
    return addTasks(draft, [{ fields, children: [...notes, ...children] }], slot, parent);
  }
  const [name] = Object.entries(given).find(([, value]) => value !== undefined) ?? [];
  if (name === undefined) return addTasks(draft, children, slot, parent);
  const reason = `With an outline and no description there is no one task for ${name}. Annotate the outline's items instead.`;
  throw new TaskError("invalid-argument", reason);
}

/** On a Kanban board, the lane decides a card's status. That changes first, so that a next instance stays in the old lane. */
function move(draft: Draft, ref: TaskRef, place: Place): void {
  if (namesBoardArchive(draft, place)) archiveCards(draft, [ref]);
  else {
    const status = statusForLane(draft, draft.entry(ref), place);
    if (status) editTask(draft, ref, checkFields({ status }, draft.dialect));
    draft.readAgain();
    if (draft.locate(ref)) moveTask(draft, ref, place);
  }
}

/** Gives the task that the operation acted on. */
function perform(draft: Draft, operation: Operation, bulk: Bulk): TaskRef {
  const { type } = operation;
  if (type === "remove") return bulk.add("remove", operation.id);
  if (type === "edit" && isCompletion(operation.fields ?? {})) return bulk.add("complete", operation.id);
  bulk.finish();
  // A place is found in the text as it now is. Only an edit of fields can do without reading it again.
  if (type !== "edit") draft.readAgain();
  if (type === "add") return add(draft, operation.fields ?? {}, operation.place ?? {});
  if (type !== "edit" && type !== "move") {
    throw new TaskError(
      "invalid-argument",
      `${quote(String(type))} is not an operation. Use add, edit, move or remove.`,
    );
  }
  const ref = draft.find(operation.id);
  if (type === "edit") editTask(draft, ref, checkFields(operation.fields ?? {}, draft.dialect));
  else move(draft, ref, operation.place ?? {});
  return ref;
}

/** Gives the task that the last operation acted on. */
export function performOperations(draft: Draft, operations: readonly Operation[]): TaskRef | undefined {
  const bulk = new Bulk(draft);
  const subjects = [...operations].map((operation) => perform(draft, operation, bulk));
  bulk.finish();
  return subjects.at(-1);
}
