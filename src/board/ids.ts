// A todo's id: bare hex in file names and data, and `TODO-<hex>` wherever it is shown.
import { looseId } from "../tasks/names/loose.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";

export function isTodoId(id: string): boolean {
  return /^[0-9a-f]{8}$/.test(id);
}

/** The id as people see it. A file that is not named for an id is shown by its file name. */
export function shownId(id: string): string {
  return isTodoId(id) ? `TODO-${id}` : `${id}.md`;
}

/** The id that `TODO-<hex>`, `<hex>` or `#<hex>` spells. Nothing else passes, so an id never becomes a path. */
export function todoId(spelling: string): string {
  const given = String(spelling);
  const id = looseId(given)
    .toLowerCase()
    .replace(/^todo-/, "");
  if (isTodoId(id)) return id;
  throw new TaskError(
    "invalid-argument",
    `${quote(given)} is not a todo id. Give TODO- and 8 hex digits, as a list shows them.`,
  );
}
