import { nextText } from "../../markdown/rows.ts";
import type { Section, TaskDocument } from "../types.ts";
import { viewOf } from "./of-document.ts";

/** A Kanban board's lanes, in their order. Any other file has none. */
export function lanesOf(doc: TaskDocument): Section[] {
  const lines = new Set(viewOf(doc).laneLayout?.lanes.map(({ line }) => line + 1));
  return doc.sections.filter(({ line }) => lines.has(line));
}

/** Those with nothing at all under them, and the lanes with no card. A heading over prose is no place for tasks. */
export function emptySections(doc: TaskDocument): Section[] {
  const { blocks, structure, laneLayout } = viewOf(doc);
  if (laneLayout) {
    const used = new Set(doc.tasks.map((task) => doc.sectionOf(task)));
    return lanesOf(doc).filter((lane) => !used.has(lane));
  }
  const lines = new Set(
    structure.headings.flatMap((heading, at, all) => {
      const next = nextText(blocks.rows, heading.last, 1);
      const following = all[at + 1];
      const isEmpty = following
        ? following.line === next && following.parent !== heading
        : next === blocks.rows.length;
      return isEmpty ? heading.line + 1 : [];
    }),
  );
  return doc.sections.filter(({ line }) => lines.has(line));
}
