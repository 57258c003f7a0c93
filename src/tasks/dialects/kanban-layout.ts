// The parts of an Obsidian Kanban board, from the top: its lanes, its archive below a rule, and its settings.
import type { Blocks } from "../../markdown/blocks.ts";
import { nextText } from "../../markdown/rows.ts";
import type { Heading, Structure } from "../../markdown/structure.ts";

export interface LaneLayout {
  readonly lanes: readonly Heading[];
  /** The lanes that tick the cards which are put there. */
  readonly completeLanes: ReadonlySet<Heading | undefined>;
  /** The line before which a new lane goes: the archive's rule, else the settings, else the end of the file. */
  readonly lanesEnd: number;
  readonly archive: Heading | undefined;
  /** The title that a new archive gets. */
  readonly archiveTitle: string;
  /** The line before which the archive ends. To the plugin a later heading is a lane again, so its cards are work. */
  readonly archiveEnd: number;
  /** The line at which the settings start, or the number of lines if there are none. */
  readonly settings: number;
}

/** The plugin writes its two words in the app's language: the mark of a complete lane, and the archive's title. */
const ARCHIVE_TITLES: ReadonlyMap<string, string> = new Map([
  ["**Complete**", "Archive"],
  ["**Fertiggestellt**", "Archiv"],
  ["**完成**", "归档"],
  ["**完了**", "アーカイブ"],
  ["**완료됨**", "보관됨"],
]);

/** The line at which a board's settings start, or the number of lines if it has none. */
export function settingsLine({ rows }: Blocks): number {
  const line = rows.findLastIndex(({ text }) => text.startsWith("%% kanban:settings"));
  return line < 0 ? rows.length : line;
}

export function kanbanLayout(blocks: Blocks, { headings }: Structure): LaneLayout {
  const { rows } = blocks;
  const titles = [...ARCHIVE_TITLES.values()];
  const archive = headings.find(
    ({ title, line }) => titles.includes(title) && rows[nextText(rows, line, -1)]?.leaf === "rule",
  );
  const settings = settingsLine(blocks);
  const lanesEnd = archive ? nextText(rows, archive.line, -1) : settings;
  const lanes = headings.filter((heading) => heading !== archive && heading.level === 0);
  const archiveEnd =
    [...lanes.map(({ line }) => line), settings].sort((a, b) => a - b).find((line) => line > lanesEnd) ??
    rows.length;
  const titleFor = (lane: Heading): string | undefined =>
    ARCHIVE_TITLES.get(rows[nextText(rows, lane.last, 1)]?.text.trim() ?? "");
  const completeLanes = lanes.filter(titleFor);
  const archiveTitle = (completeLanes[0] && titleFor(completeLanes[0])) ?? "Archive";
  return {
    lanes,
    completeLanes: new Set(completeLanes),
    lanesEnd,
    archive,
    archiveTitle,
    archiveEnd,
    settings,
  };
}
