// Moves finished work under the Archive heading. There each task gets the headings and the caption that it had.
import { escapeStart } from "../../markdown/escape.ts";
import type { InsertionSlot, TitleLine } from "../../markdown/insert.ts";
import type { Heading } from "../../markdown/structure.ts";
import { groupBy } from "../../text/group.ts";
import { firstIndex } from "../../text/search.ts";
import { type Entry, subtree } from "../entries.ts";
import { captionsOf } from "../handles.ts";
import { isFinished } from "../status.ts";
import { withOuterHeadings } from "../titles.ts";
import type { View } from "../view.ts";
import { performAll } from "./batch.ts";
import { holdsFarReachingLine } from "./concerns.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { pastFollowingText } from "./following-text.ts";
import { type Concerns, noConcerns } from "./involved.ts";
import { archiveCards } from "./lanes.ts";
import { moveTasks } from "./move.ts";
import { isArchived, isArchiveTitle } from "./section-roles.ts";
import { belowHeading, endOfList, endOfSection, newListIn, newSectionRank } from "./sections.ts";

const DEEPEST_RANK = 6;

/** Where a task came from, as it is written in the archive. */
interface Provenance {
  readonly titles: readonly string[];
  readonly caption: string | undefined;
}

/** A section that is called Archive and has only open tasks is about a feature of that name. */
function archiveHeading(draft: Draft): Heading | undefined {
  const { structure, entries } = draft.view;
  return structure.headings.find((heading) => {
    if (heading.level > 0 || !isArchiveTitle(heading.title)) return false;
    const first = firstIndex(entries.all, ({ item }) => item.line > heading.line);
    for (let index = first; ; index++) {
      const task = entries.all[index];
      if (!task || !withOuterHeadings(task.item.heading).includes(heading)) return index === first;
      if (isFinished(draft.status(task))) return true;
    }
  });
}

/** `shared` are the headings that the archive itself lies under, such as the file's title. */
function provenanceOf(view: View, { item }: Entry, shared: readonly Heading[], rank: number): Provenance {
  const titles = withOuterHeadings(item.heading)
    .filter((heading) => !shared.includes(heading))
    .map(({ title }) => title);
  // What is too deep to be a heading becomes part of the caption.
  const caption = [...titles.splice(DEEPEST_RANK - rank), ...captionsOf(view.blocks.rows, item)].join(" › ");
  return { titles, caption: caption ? escapeStart(caption) : undefined };
}

/** The tasks that have one provenance, by their indexes at the start. They are moved together. */
interface ArchiveGroup extends Provenance {
  readonly indexes: readonly number[];
}

/** The archive's heading and those of `titles` under it, as far as they are there. */
function headingsFor(
  { structure }: View,
  archive: Heading | undefined,
  titles: readonly string[],
): Heading[] {
  const found: Heading[] = [];
  for (let next = archive; next; ) {
    const [heading, wanted] = [next, titles[found.length]];
    found.push(heading);
    next = structure.headings.find(({ parent, title }) => parent === heading && title === wanted);
  }
  return found;
}

function slotFor(draft: Draft, { titles, caption }: Provenance, rank: number): InsertionSlot {
  const { view } = draft;
  const found = headingsFor(view, archiveHeading(draft), titles);
  const heading = found.at(-1);
  const missing = ["Archive", ...titles].slice(found.length);
  const firstRank = heading ? heading.rank + 1 : rank;
  const lines: TitleLine[] = missing.map((title, depth) => ({
    text: `${"#".repeat(Math.min(DEEPEST_RANK, firstRank + depth))} ${title}`,
    leaf: "heading",
  }));
  if (caption) lines.push({ text: caption, leaf: "paragraph" });
  if (!heading || missing.length > 0) return newListIn(view, heading, lines);

  const lists = view.entries.all.filter(({ item }) => item.heading === heading && !item.parent);
  const last = lists.findLast(({ item }) => item.caption === caption);
  if (last) return endOfList(last.item);
  if (caption) return newListIn(view, heading, lines);
  return lists.length > 0 ? belowHeading(heading) : endOfSection(view, heading);
}

const refsOf = (draft: Draft, { indexes }: ArchiveGroup): TaskRef[] =>
  indexes.map((index) => draft.refFromWhole(index));

/** Undefined until the first group has made the archive. */
function concernsOfGroups(draft: Draft, groups: readonly ArchiveGroup[]): Concerns | undefined {
  const { view } = draft;
  const archive = archiveHeading(draft);
  const subjects = groups.flatMap((group) => refsOf(draft, group)).map((ref) => draft.entry(ref));
  if (!archive || subjects.some((entry) => holdsFarReachingLine(draft, entry))) return undefined;
  const sections = new Set(groups.flatMap(({ titles }) => headingsFor(view, archive, titles)));
  const captions = new Set(groups.map(({ caption }) => caption));
  const archives = new Set(view.structure.headings.filter(({ title }) => isArchiveTitle(title)));
  // The last task under each caption, and those that `archiveHeading` goes by: a finished one and an open one.
  const anchors = new Map<string, Entry>();
  for (const entry of view.entries.all) {
    const { heading, caption, parent } = entry.item;
    if (heading && sections.has(heading) && !parent && captions.has(caption))
      anchors.set(`${heading.line} under ${caption}`, entry);
    for (let above = heading; above; above = above.parent)
      if (archives.has(above)) anchors.set(`${above.line} ${isFinished(draft.status(entry))}`, entry);
  }
  return {
    ...noConcerns(),
    subjects,
    anchors: [...anchors.values()],
    sections: [...sections],
    usesHandles: false,
  };
}

export function archive(draft: Draft): undefined {
  const { base } = draft;
  if (base.kanban) {
    // The boxes inside a card are part of it, and go along whether or not they are ticked.
    const cards = base.entries.all.filter((entry) => !entry.parent && isFinished(draft.status(entry)));
    archiveCards(
      draft,
      cards.map(({ index }) => index),
    );
    return;
  }
  const existing = archiveHeading(draft);
  const rank = existing?.rank ?? newSectionRank(base);
  const shared = withOuterHeadings(existing ?? base.structure.headings.at(-1)).filter(
    (heading) => heading.rank < rank && heading.level === 0,
  );
  const finished = base.entries.all
    .filter((entry) => !entry.parent && !isArchived(entry.item.heading))
    .filter((entry) => subtree(entry).every((task) => isFinished(draft.status(task))))
    .map((entry) => ({ index: entry.index, provenance: provenanceOf(base, entry, shared, rank) }));
  const groups = [...groupBy(finished, ({ provenance }) => JSON.stringify(provenance)).values()].map(
    (group): ArchiveGroup => ({
      ...(group[0]?.provenance as Provenance),
      indexes: group.map(({ index }) => index),
    }),
  );
  const perform = (part: Draft, group: ArchiveGroup): undefined => {
    moveTasks(part, refsOf(part, group), () => pastFollowingText(part.view, slotFor(part, group, rank)));
  };
  performAll(draft, { perform, concerns: concernsOfGroups }, groups);
}
