// Moves finished work under the Archive heading. There each task gets the headings and the caption that it had.
// However many lists there are, they are moved in a few rounds, each of which is planned together.
import { escapeStart } from "../../markdown/escape.ts";
import type { InsertionSlot, TitleLine } from "../../markdown/insert.ts";
import type { Heading } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { groupBy } from "../../text/group.ts";
import { onceForEach } from "../../text/once.ts";
import { firstIndex } from "../../text/search.ts";
import { isFinished } from "../line/status.ts";
import { captionsOf } from "../names/handles.ts";
import { isArchived, isArchiveTitle } from "../names/section-roles.ts";
import { type Entry, subtree } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { pastFollowingText } from "./following-text.ts";
import { archiveCards } from "./lanes.ts";
import { type Move, moveTasks } from "./move.ts";
import {
  aboveHeadings,
  belowHeading,
  endOfList,
  endOfSection,
  newListIn,
  newSectionRank,
} from "./sections.ts";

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
      if (!task || !withAncestors(task.item.heading).includes(heading)) return index === first;
      if (isFinished(draft.status(task))) return true;
    }
  });
}

/** `shared` are the headings that the archive itself lies under, such as the file's title. */
function provenanceOf(view: View, { item }: Entry, shared: readonly Heading[], rank: number): Provenance {
  const titles = withAncestors(item.heading)
    .filter((heading) => !shared.includes(heading))
    .map(({ title }) => title);
  // What stands above the cards of a complete lane is the plugin's mark, such as `**Complete**`.
  const mark = view.laneLayout?.completeLanes.has(item.heading) && item.caption;
  const captions = captionsOf(view.blocks.rows, item).filter((each) => each !== mark);
  // What is too deep to be a heading becomes part of the caption.
  const caption = [...titles.splice(DEEPEST_RANK - rank), ...captions].join(" › ");
  return { titles, caption: caption ? escapeStart(caption) : undefined };
}

/** A section of the archive, which may still have to be made, with the tasks that go into it. */
interface ArchiveSection {
  /** The titles of its heading and of those above it, up to the archive's own. */
  readonly titles: readonly string[];
  readonly byCaption: Map<string | undefined, TaskRef[]>;
  readonly inner: Map<string, ArchiveSection>;
}

const emptySection = (titles: readonly string[]): ArchiveSection => ({
  titles,
  byCaption: new Map(),
  inner: new Map(),
});

function file(root: ArchiveSection, { titles, caption }: Provenance, ref: TaskRef): void {
  let section = root;
  for (const title of titles) {
    const inner = section.inner.get(title) ?? emptySection([...section.titles, title]);
    section.inner.set(title, inner);
    section = inner;
  }
  if (!section.byCaption.get(caption)?.push(ref)) section.byCaption.set(caption, [ref]);
}

/** Finds what a text has under each heading, or under none (`null`), without a search for each. */
const contentsOf = onceForEach(({ structure, entries }: View) => ({
  headings: groupBy(structure.headings, ({ parent }) => parent ?? null),
  tasks: groupBy(
    entries.all.filter(({ item }) => !item.parent),
    ({ item }) => item.heading ?? null,
  ),
}));
const headingsByTitle = onceForEach((headings: readonly Heading[]) =>
  groupBy(headings, ({ title }) => title),
);

const captionLines = (caption: string | undefined): TitleLine[] =>
  caption ? [{ text: caption, leaf: "paragraph" }] : [];

interface TitledList {
  readonly refs: readonly TaskRef[];
  readonly titles: readonly TitleLine[];
}

/** All the lists of a new section, with its heading over the first. A list with no caption has to come first. */
function newSection({ titles, byCaption, inner }: ArchiveSection, rank: number): TitledList[] {
  const text = `${"#".repeat(Math.min(DEEPEST_RANK, rank))} ${titles.at(-1) ?? "Archive"}`;
  const own = [...byCaption]
    .sort(([a], [b]) => Number(a !== undefined) - Number(b !== undefined))
    .map(([caption, refs]) => ({ refs, titles: captionLines(caption) }));
  const lists = [...own, ...[...inner.values()].flatMap((each) => newSection(each, rank + 1))];
  return lists.map((list, at) =>
    at > 0 ? list : { ...list, titles: [{ text, leaf: "heading" }, ...list.titles] },
  );
}

/** New lists, one after another. `slotUnder` is given the titles of the first. */
function toNewLists(
  lists: readonly TitledList[],
  slotUnder: (titles: readonly TitleLine[]) => InsertionSlot,
): Move[] {
  const [first, ...others] = lists;
  if (!first) return [];
  return [
    { lists: [{ refs: first.refs }, ...others], keepsStyle: true, findSlot: () => slotUnder(first.titles) },
  ];
}

/** The end of the list with that caption. With none yet, a list with no caption goes before those that have one. */
function endOfCaption(view: View, heading: Heading | undefined, caption: string | undefined): InsertionSlot {
  const tasks = contentsOf(view).tasks.get(heading ?? null) ?? [];
  const last = tasks.findLast(({ item }) => item.caption === caption);
  if (last) return endOfList(last.item);
  if (!heading) return aboveHeadings(view, []);
  return tasks.length > 0 ? belowHeading(heading) : endOfSection(view, heading);
}

/**
 * Puts the moves into a section that exists, and into those in it, among `rounds`. Two moves of one round never go
 * to the same line: first come those into lists, then new captions, and then new headings, level by level.
 */
function planSection(
  draft: Draft,
  section: ArchiveSection,
  findHeading: () => Heading | undefined,
  rounds: Move[][],
): void {
  const plan = (round: number, moves: readonly Move[]): void => {
    rounds[round] ??= [];
    rounds[round].push(...moves);
  };
  const captions = new Set(
    contentsOf(draft.view)
      .tasks.get(findHeading() ?? null)
      ?.map(({ item }) => item.caption),
  );
  const captioned: TitledList[] = [];
  for (const [caption, refs] of section.byCaption) {
    const findSlot = (): InsertionSlot =>
      pastFollowingText(draft.view, endOfCaption(draft.view, findHeading(), caption));
    if (caption && !captions.has(caption)) captioned.push({ refs, titles: captionLines(caption) });
    else plan(0, [{ lists: [{ refs }], keepsStyle: true, findSlot }]);
  }
  const atEnd = (titles: readonly TitleLine[]): InsertionSlot => newListIn(draft.view, findHeading(), titles);
  plan(1, toNewLists(captioned, findHeading() ? atEnd : (titles) => aboveHeadings(draft.view, titles)));

  const headed: TitledList[][] = [];
  for (const [title, inner] of section.inner) {
    const findInner = (): Heading | undefined =>
      headingsByTitle(contentsOf(draft.view).headings.get(findHeading() ?? null) ?? []).get(title)?.[0];
    if (findInner()) planSection(draft, inner, findInner, rounds);
    else headed.push(newSection(inner, (findHeading()?.rank ?? newSectionRank(draft.view) - 1) + 1));
  }
  plan(2 + section.titles.length, toNewLists(headed.flat(), atEnd));
}

/** The top-level tasks that are finished with all under them. The boxes inside a card are part of it, ticked or not. */
export function finishedWork(draft: Draft): Entry[] {
  const { entries, laneLayout } = draft.base;
  const isDone = (entry: Entry): boolean => isFinished(draft.status(entry));
  return entries.all.filter(
    (entry) => !entry.parent && (laneLayout ? [entry] : subtree(entry)).every(isDone),
  );
}

/** The one heading of the first rank, if the file starts with that. */
function titleOf({ structure: { headings } }: View): Heading | undefined {
  const [first, ...others] = headings.filter(({ rank }) => rank === 1);
  return first === headings[0] && others.length === 0 ? first : undefined;
}

/** The rounds of moves that file `entries` of `from` in another text: under its Archive heading, else under its title. */
export function archiveRounds(from: View, entries: readonly Entry[], to: Draft): Move[][] {
  const isEmpty = to.view.blocks.rows.length === 0;
  const topIn = onceForEach((view: View) => archiveHeading(to) ?? titleOf(view));
  const shared = from.structure.headings.filter(
    (each) => each === titleOf(from) || isArchiveTitle(each.title),
  );
  const rank = topIn(to.view)?.rank ?? 1;
  const root = emptySection([]);
  for (const entry of entries) file(root, provenanceOf(from, entry, shared, rank), entry.index);
  if (isEmpty)
    return [toNewLists(newSection(root, 1), (titles) => ({ type: "below", line: -1, path: [], titles }))];
  const rounds: Move[][] = [];
  planSection(to, root, () => topIn(to.view), rounds);
  return rounds.filter(({ length }) => length > 0);
}

export function archive(draft: Draft): undefined {
  const { base } = draft;
  if (base.laneLayout) {
    archiveCards(
      draft,
      finishedWork(draft).map(({ index }) => index),
    );
    return;
  }
  const existing = archiveHeading(draft);
  const rank = existing?.rank ?? newSectionRank(base);
  const shared = withAncestors(existing ?? base.structure.headings.at(-1)).filter(
    (heading) => heading.rank < rank && heading.level === 0,
  );
  const finished = finishedWork(draft).filter(({ item }) => !isArchived(item.heading));
  if (finished.length === 0) return;
  const root = emptySection([]);
  for (const entry of finished) file(root, provenanceOf(base, entry, shared, rank), entry.index);

  const atEnd = (titles: readonly TitleLine[]): InsertionSlot => newListIn(draft.view, undefined, titles);
  const rounds: Move[][] = existing ? [] : [toNewLists(newSection(root, rank), atEnd)];
  // Every round moves lines, so a heading has to be looked up again in each.
  const archiveIn = onceForEach((_view: View) => archiveHeading(draft));
  if (existing) planSection(draft, root, () => archiveIn(draft.view), rounds);
  for (const moves of rounds.filter(({ length }) => length > 0)) moveTasks(draft, moves);
}
