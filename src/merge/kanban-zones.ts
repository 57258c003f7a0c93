// A Kanban board has its lanes, then its archive, then its settings. A merge must keep them in that order.
import type { View } from "../tasks/view/view.ts";

export interface KanbanZones {
  /** The line of the `***` that marks the heading below it as the archive. */
  readonly rule: number | undefined;
  readonly settings: number | undefined;
  /** Counts up from 0 for the lanes. A lane below the archive or the settings is in a zone of its own. */
  zoneAt(line: number): number;
}

/** A file that is no board is all one zone. */
export function kanbanZones({ laneLayout, blocks }: View): KanbanZones {
  if (!laneLayout) return { rule: undefined, settings: undefined, zoneAt: () => 0 };
  const { archive, lanesEnd, archiveEnd, settings } = laneLayout;
  const starts = [lanesEnd, archive ? archiveEnd : settings, settings, settings + 1];
  return {
    rule: archive?.level === 0 && blocks.rows[lanesEnd]?.path.length === 0 ? lanesEnd : undefined,
    settings: blocks.rows[settings]?.leaf === "paragraph" ? settings : undefined,
    zoneAt: (line) => starts.filter((start) => start <= line).length,
  };
}
