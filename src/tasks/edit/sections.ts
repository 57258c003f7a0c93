import { foldAround } from "../../markdown/folds.ts";
import type { InsertionSlot, TitleLine } from "../../markdown/insert.ts";
import { isInSpans } from "../../markdown/line-span.ts";
import { QUOTE } from "../../markdown/prefix.ts";
import { continuedPath, nextText, type Row } from "../../markdown/rows.ts";
import { closerBelow } from "../../markdown/site-marks.ts";
import { type Heading, type Item, itemsBetween, lastOfList, outermost } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { TaskError } from "../../text/error.ts";
import { oneLine } from "../../text/one-line.ts";
import { quote } from "../../text/plain.ts";
import { settingsLine } from "../dialects/kanban-layout.ts";
import { isFinished } from "../line/status.ts";
import { holdsFinishedWork, isArchived, isArchiveTitle, isInbox } from "../names/section-roles.ts";
import { listTitles, matchTitles, similarTitles, titlesInPath } from "../names/titles.ts";
import { closesItsBoxes } from "../plan/closed.ts";
import { isCriterion, isInOptionalSection } from "../plan/roles.ts";
import type { Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import type { Draft } from "./draft.ts";
import { numberedTitle } from "./labelling.ts";

export const NEW_FILE_HEADING = "# TODO";

export function endOfList(item: Item): InsertionSlot {
  return { type: "after", item: lastOfList(outermost(item)) };
}

const quotesAround = (heading: Heading | undefined): number[] => new Array(heading?.level ?? 0).fill(QUOTE);

/** A new list directly under a heading. */
export function belowHeading(heading: Heading): InsertionSlot {
  return { type: "below", line: heading.last, path: quotesAround(heading), titles: [] };
}

/** The tasks that someone who is at `heading` can see without unfolding anything. */
function unfoldedTasks(view: View, heading?: Heading): Entry[] {
  return view.entries.all.filter(({ item }) => !foldAround(view.folds, item.line, heading?.line));
}

/** The line before which a section ends: at `next`, or earlier with the quote, the fold or the site's container that it is in. */
function sectionEnd({ blocks, folds }: View, heading: Heading, next: Heading | undefined): number {
  const fold = folds.find(({ first, last }) => first < heading.line && heading.line < last);
  const closingTag = fold && blocks.rows[fold.last]?.leaf === "html" ? fold.last : Infinity;
  const isPastQuote = (row: Row, line: number): boolean =>
    line > heading.line && continuedPath(row).length < heading.level;
  const afterQuote = heading.level > 0 ? blocks.rows.findIndex(isPastQuote) : -1;
  const end = Math.min(next?.line ?? blocks.rows.length, closingTag, afterQuote < 0 ? Infinity : afterQuote);
  return closerBelow(blocks.rows, heading.line, end);
}

/**
 * A list after the last text before line `end`, in the section of `heading`. What has to stay last does: a closing
 * rule, a Kanban board's archive and settings, and a fold that `end` lies in.
 */
function endOfText(
  view: View,
  end: number,
  heading?: Heading,
  titles: readonly TitleLine[] = [],
): InsertionSlot {
  const { blocks, folds, structure } = view;
  const path = quotesAround(heading);
  const limit = foldAround(folds, end, heading?.line)?.first ?? end;
  const stops = [
    view.laneLayout?.lanesEnd ?? limit,
    limit === blocks.rows.length ? settingsLine(blocks) : limit,
  ];
  // A lane may itself lie below the archive or the settings.
  let line = nextText(
    blocks.rows,
    Math.min(limit, ...stops.filter((stop) => stop > (heading?.line ?? -1))),
    -1,
  );
  const last = blocks.rows[line];
  const isClosingRule =
    last?.leaf === "rule" && last.path.length === path.length && blocks.rows[line - 1]?.leaf !== "heading";
  if (isClosingRule && !titles.some(({ leaf }) => leaf === "heading")) {
    line = Math.max(nextText(blocks.rows, line, -1), blocks.frontMatter - 1);
  }
  const item = itemsBetween(structure, 0, line).findLast(({ parent }) => !parent);
  const endsInList = item && item.last >= line && item.heading === (heading ?? item.heading);
  if (endsInList && titles.length === 0 && !foldAround(folds, item.line, heading?.line)) {
    return { type: "after", item, bullet: true };
  }
  const fileTitle: TitleLine[] =
    blocks.rows.length === 0 ? [{ text: NEW_FILE_HEADING, leaf: "heading" }] : [];
  return { type: "below", line, path, titles: [...fileTitle, ...titles] };
}

/** The heading at which a section's own text ends. One in a callout does not end the text around the callout. */
function nextHeading({ structure }: View, heading: Heading): Heading | undefined {
  return structure.headings.find(({ line, level }) => line > heading.line && level <= heading.level);
}

/** A new list under `titles`: last in the section of `heading`, or in the file. A new heading follows the subsections. */
export function newListIn(
  view: View,
  heading: Heading | undefined,
  titles: readonly TitleLine[],
): InsertionSlot {
  if (!heading) return endOfText(view, view.blocks.rows.length, undefined, titles);
  const next =
    titles[0]?.leaf === "heading"
      ? view.structure.headings.find(
          (other) => other.line > heading.line && !withAncestors(other).includes(heading),
        )
      : nextHeading(view, heading);
  return endOfText(view, sectionEnd(view, heading, next), heading, titles);
}

/** A new list under `titles`, last in the text that is under no heading. */
export function aboveHeadings(view: View, titles: readonly TitleLine[]): InsertionSlot {
  return endOfText(view, view.structure.headings[0]?.line ?? view.blocks.rows.length, undefined, titles);
}

export function endOfSection(view: View, heading: Heading): InsertionSlot {
  const last = unfoldedTasks(view, heading).findLast(({ item }) => item.heading === heading);
  return last ? endOfList(last.item) : newListIn(view, heading, []);
}

/** As high as the highest heading with tasks, so that a new one does not land inside another section. */
export function newSectionRank({ entries, structure }: View): number {
  // The archive's subsections do not count, or the new heading would become one of them.
  const sectionOf = (heading: Heading | undefined): Heading | undefined =>
    withAncestors(heading).find(({ title }) => isArchiveTitle(title)) ?? heading;
  const headings = new Set(entries.all.map(({ item }) => item.heading));
  const ranks = new Set([...headings].flatMap((heading) => sectionOf(heading)?.rank ?? []));
  const hasOneTitle = structure.headings.filter(({ rank }) => rank === 1).length < 2;
  return Math.max(ranks.size > 0 ? Math.min(...ranks) : 2, hasOneTitle ? 2 : 1);
}

function newSection({ view, warnings }: Draft, title: string, others: readonly Heading[]): InsertionSlot {
  if (/(?:^|\s)#+$/.test(title)) {
    throw new TaskError(
      "invalid-text",
      `A heading cannot end in "#", as the section ${quote(title)} does. Reword it.`,
    );
  }
  const similar = similarTitles(others, title);
  if (similar.length > 0) {
    warnings.push(
      `A new heading ${quote(title)} was made, although the file has ${listTitles(similar)}. If that was meant, undo this and give that title.`,
    );
  }
  return newListIn(view, undefined, [
    { text: `${"#".repeat(newSectionRank(view))} ${numberedTitle(view, title)}`, leaf: "heading" },
  ]);
}

/** In a plan, position is order. So a section whose tasks are all in subsections ends with the last of those. */
function endOfPhase(view: View, heading: Heading): InsertionSlot | undefined {
  if (!view.dialect.order) return undefined;
  const tasks = unfoldedTasks(view, heading).filter(({ item }) =>
    withAncestors(item.heading).includes(heading),
  );
  const last = tasks.at(-1);
  return last && tasks.every(({ item }) => item.heading !== heading) ? endOfList(last.item) : undefined;
}

export function sectionSlot(draft: Draft, section: string): InsertionSlot {
  const { view, warnings } = draft;
  const title = oneLine(section, "section");
  // The archive repeats the titles of other sections, so its subsections are named only through it.
  const isThroughArchive = titlesInPath(title).some(isArchiveTitle);
  const headings = view.structure.headings.filter(
    ({ parent, line }) => !isInSpans(view.hidden, line) && (isThroughArchive || !isArchived(parent)),
  );
  const [heading, ...others] = matchTitles(headings, title);
  if (!heading) return newSection(draft, title, headings);
  if (others.length > 0) {
    warnings.push(
      `${others.length + 1} headings are titled ${quote(title)}. The first, on line ${heading.line + 1}, was used. For another, give the heading above it too, as in "Phase 2 > Tests".`,
    );
  }
  return endOfPhase(view, heading) ?? endOfSection(view, heading);
}

/** A list under a heading such as "To do". A heading with no list yet counts unless it is a title over others. */
function inboxSlot(view: View, tasks: readonly Entry[]): InsertionSlot | undefined {
  for (const heading of view.structure.headings) {
    if (!isInbox(heading) || foldAround(view.folds, heading.line) || isInSpans(view.hidden, heading.line))
      continue;
    const first = tasks.find(({ item }) => item.heading === heading);
    if (first) return endOfList(first.item);
    if (heading.rank > 1 && (nextHeading(view, heading)?.rank ?? 0) <= heading.rank)
      return endOfSection(view, heading);
  }
  return undefined;
}

/** The first of the sections of finished work that lead up to `last`, or with no task, the first in the file. */
function startOfFinishedWork({ structure }: View, last: Item | undefined): Heading | undefined {
  if (!last) return structure.headings.find(holdsFinishedWork);
  const above = structure.headings.filter(({ line }) => line <= (last.heading?.line ?? -1));
  return above[above.findLastIndex((heading) => !holdsFinishedWork(heading)) + 1];
}

/**
 * In a plan, the tasks under one heading are a run of steps. A new one follows the run that is in hand, else the last.
 * It never joins criteria, optional work, or what is marked done.
 */
function planSlot(draft: Draft, tasks: readonly Entry[]): InsertionSlot | undefined {
  const { view } = draft;
  const work = tasks.filter(
    (entry) =>
      !isCriterion(view, entry) &&
      !isInOptionalSection(view, entry) &&
      !closesItsBoxes(view, entry.item.heading),
  );
  if (work.length === 0) return tasks.length > 0 ? newSection(draft, "To do", []) : undefined;
  const inHand = work.find((entry) => !isFinished(draft.status(entry)));
  const last = work.findLast(({ item }) =>
    inHand ? item.heading === inHand.item.heading : !holdsFinishedWork(item.heading),
  );
  return last && endOfList(last.item);
}

/** The end of the inbox, else of the list with the first unfinished task, else of the last list still in use. */
export function defaultSlot(draft: Draft): InsertionSlot {
  const { view } = draft;
  const tasks = unfoldedTasks(view);
  const found = inboxSlot(view, tasks) ?? (view.dialect.order && planSlot(draft, tasks));
  if (found) return found;
  const { laneLayout } = view;
  const isLive = (heading: Heading | undefined): boolean => !laneLayout?.completeLanes.has(heading);
  const unfinished = tasks.find((entry) => !isFinished(draft.status(entry)) && isLive(entry.item.heading));
  if (unfinished) return endOfList(unfinished.item);
  // A card outside a lane is not shown.
  const lane = laneLayout?.lanes.find(isLive);
  if (laneLayout) return lane ? endOfSection(view, lane) : newSection(draft, "To do", []);
  const last = tasks.at(-1)?.item;
  const boundary = startOfFinishedWork(view, last);
  return last && !boundary ? endOfList(last) : endOfText(view, boundary?.line ?? view.blocks.rows.length);
}
