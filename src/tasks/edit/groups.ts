// Keeps the box of a parent that only groups its subtasks in step with theirs.
import { isStruckThrough } from "../line/description.ts";
import { isFinished, type Status } from "../line/status.ts";
import { groupedBy, onlyGroups } from "../plan/groups.ts";
import { judgesItsParent } from "../plan/roles.ts";
import type { Entry } from "../view/entries.ts";
import { isOptional } from "../view/task.ts";
import type { Draft } from "./draft.ts";

/** A group is over when its subtasks are, whatever its box says. A merge may have left that open. */
export function isOverInDraft(draft: Draft, entry: Entry): boolean {
  const status = draft.status(entry);
  if (status === "cancelled" || isStruckThrough(draft.lineOf(entry).description)) return true;
  return onlyGroups(draft.view, entry) ? areAllOver(draft, entry) : status === "done";
}

/** From the last, since a plan is worked from the top. */
function areAllOver(draft: Draft, group: Entry): boolean {
  return !groupedBy(draft.view, group).findLast((child) => !isOverInDraft(draft, child));
}

/** The new status of `parent`, if that of its subtask `changed` calls for one. */
export function statusOfGroupOver(draft: Draft, changed: Entry, parent: Entry): Status | undefined {
  const { view } = draft;
  if (!onlyGroups(view, parent) || isOptional(view, changed) !== isOptional(view, parent)) return undefined;
  if (judgesItsParent(view, changed)) return undefined;
  const status = draft.status(parent);
  if (!isOverInDraft(draft, changed)) return status === "done" ? "open" : undefined;
  const hasWorkDone = (): boolean => parent.children.some((child) => draft.status(child) === "done");
  return !isFinished(status) && areAllOver(draft, parent) && hasWorkDone() ? "done" : undefined;
}

export function warnOfReopenedGroup(draft: Draft, entry: Entry): void {
  if (!draft.dialect.boxCounter && onlyGroups(draft.view, entry) && areAllOver(draft, entry))
    draft.warnings.push(
      `${draft.quoted(entry)} only groups its subtasks, which are finished, so it is not offered. Reopen one of them, or add one.`,
    );
}
