// Moves finished work out of the way.
import { subtree } from "../entries.ts";
import { isFinished } from "../status.ts";
import type { Draft } from "./draft.ts";
import { moveTask } from "./move.ts";
import { sectionSlot, sectionsTitled } from "./sections.ts";

export function archive(draft: Draft): undefined {
  const { base } = draft;
  const archived = sectionsTitled(base, /^archive/);
  const title = [...archived.values()][0]?.title ?? "Archive";
  const finished = base.entries.all.filter(
    (entry) =>
      !entry.parent &&
      !archived.has(entry.item.heading) &&
      subtree(entry).every((task) => isFinished(draft.status(task))),
  );
  let previous: number | undefined;
  for (const { index } of finished) {
    const slot =
      previous === undefined
        ? sectionSlot(draft, title)
        : ({ type: "after", item: draft.entry(previous).item } as const);
    // Nobody chose these tasks one by one, and a line such as `**Phase 2**` under one is no part of it.
    moveTask(draft, index, slot, { leaveUnindented: true });
    previous = index;
  }
}
