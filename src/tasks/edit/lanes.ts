// What is particular to edits of a Kanban board: lanes that tick their cards, and the board's own archive.
import { headingAt, type InsertionSlot } from "../../markdown/insert.ts";
import { itemsBetween } from "../../markdown/structure.ts";
import { isFinished } from "../line/status.ts";
import { isArchiveTitle } from "../names/section-roles.ts";
import { matchTitles } from "../names/titles.ts";
import type { Place, Status } from "../types.ts";
import { type Entry, subtree } from "../view/entries.ts";
import { taskOf } from "../view/task.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { moveTasks } from "./move.ts";
import { parentAt, slotFor } from "./place.ts";
import { belowHeading, endOfList, newListIn } from "./sections.ts";

export function isInCompleteLane({ view }: Draft, slot: InsertionSlot): boolean {
  return view.laneLayout?.completeLanes.has(headingAt(view.structure, slot)) ?? false;
}

/** As in the plugin, a card is ticked when it enters a complete lane, and unticked when it leaves for another. */
export function statusForLane(draft: Draft, card: Entry, place: Place): Status | undefined {
  const { laneLayout } = draft.view;
  if (!laneLayout || parentAt(draft, place)) return undefined;
  const wasComplete = !card.parent && laneLayout.completeLanes.has(card.item.heading);
  if (isInCompleteLane(draft, slotFor(draft, place, card)) === wasComplete) return undefined;
  if (wasComplete) return draft.status(card) === "done" ? "open" : undefined;
  return isFinished(draft.status(card)) ? undefined : "done";
}

/** A lane may be called Archive too, and is then meant. */
export function namesBoardArchive({ view: { laneLayout } }: Draft, { section, ...others }: Place): boolean {
  if (!laneLayout || typeof section !== "string" || Object.values(others).some(Boolean)) return false;
  const isArchive =
    isArchiveTitle(section) || section === (laneLayout.archive?.title ?? laneLayout.archiveTitle);
  return isArchive && matchTitles(laneLayout.lanes, section).length === 0;
}

function archiveSlot({ view }: Draft): InsertionSlot {
  const { archive, archiveTitle, archiveEnd = 0 } = view.laneLayout ?? {};
  if (archive) {
    const [first] = itemsBetween(view.structure, archive.line, archiveEnd - 1);
    return first ? endOfList(first) : belowHeading(archive);
  }
  return newListIn(view, undefined, [
    { text: "***", leaf: "rule" },
    { text: `## ${archiveTitle}`, leaf: "heading" },
  ]);
}

/** `refs` are in file order. */
export function archiveCards(draft: Draft, refs: readonly TaskRef[]): void {
  if (refs.length === 0) return;
  const entries = refs.flatMap((ref) => subtree(draft.entry(ref)));
  const last = entries.map((entry) => [draft.refOf(entry), taskOf(draft.view, entry)] as const);
  moveTasks(draft, [{ lists: [{ refs }], findSlot: () => archiveSlot(draft) }]);
  for (const [ref, task] of last) draft.archived.set(ref, task);
}
