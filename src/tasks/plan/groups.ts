// A plan's parent with required subtasks and no notes of its own only groups them. It has no work but theirs.
import { onceForEach } from "../../text/once.ts";
import { fullDescriptionOf, isBlankDescription } from "../line/description.ts";
import type { Entry } from "../view/entries.ts";
import { notesOf } from "../view/notes.ts";
import { isOptional } from "../view/task.ts";
import type { View } from "../view/view.ts";
import { judgesItsParent } from "./roles.ts";

function findGroup(view: View, entry: Entry): Entry[] {
  const line = view.lineOf(entry);
  // The lines that a long description wraps onto are listed as its first note.
  const wraps = fullDescriptionOf(view, entry) !== line.description;
  if (line.values.recurrence || notesOf(view, entry).length > Number(wraps)) return [];
  return entry.children.filter(
    (child) =>
      isOptional(view, child) === isOptional(view, entry) &&
      !judgesItsParent(view, child) &&
      (child.children.length > 0 || !isBlankDescription(fullDescriptionOf(view, child), true)),
  );
}

/** Each subtask asks this of its ancestors, and one of those may have thousands. */
const groupFinder = onceForEach((view: View) => onceForEach((entry: Entry) => findGroup(view, entry)));

/** The required subtasks of a task that only groups them. Any other task has none. */
export function groupedBy(view: View, entry: Entry): readonly Entry[] {
  return entry.children.length > 0 && view.dialect.order ? groupFinder(view)(entry) : [];
}

export function onlyGroups(view: View, entry: Entry): boolean {
  return groupedBy(view, entry).length > 0;
}
