// What the titles above a task make of it in a plan: plain work, optional work, or a criterion that follows the work.
import { rowAt } from "../../markdown/blocks.ts";
import { looksLikeCaption } from "../../markdown/captions.ts";
import { textStart } from "../../markdown/rows.ts";
import { type Heading, type Item, itemsBetween, outermost } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { memoized } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import { firstIndex } from "../../text/search.ts";
import type { Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import { isCheckOfTask, readTitle, type TitleReading, type TitleRole } from "./titles.ts";

/** Thousands of tasks may ask about one title. */
export const titleReader = onceForEach((_view: View) => memoized(readTitle));

const textOf = (view: View, { line, opener }: Item): string =>
  rowAt(view.blocks, line).text.slice(opener.content);

/** The titles of the headings over a task, its list's caption, and the plain bullets that it is under. Outermost first. */
export function titlesOver(view: View, entry: Entry): string[] {
  if (entry.parent) return titlesOver(view, entry.parent);
  const { item } = entry;
  return [
    ...withAncestors(item.heading).map(({ title }) => title),
    ...[outermost(item).caption ?? []].flat(),
    ...withAncestors(item.parent).map((bullet) => textOf(view, bullet)),
  ];
}

function readingsOver(view: View, entry: Entry): TitleReading[] {
  return view.dialect.order ? titlesOver(view, entry).map(titleReader(view)) : [];
}

interface Caption {
  readonly line: number;
  readonly text: string;
}

const roleOfCaption = (view: View, text: string): TitleRole | undefined =>
  isCheckOfTask(text) ? "criteria" : titleReader(view)(text).role;

/** Criteria go on past a plain bullet among their boxes. If they start with a caption of their own, such as `**Tests:**`, they go on past all. */
function withoutPartsOfCriteria(
  view: View,
  all: readonly Caption[],
  bullets: ReadonlySet<number>,
): Caption[] {
  const kept: Caption[] = [];
  for (const each of all) {
    const above = kept.at(-1);
    if (
      above &&
      roleOfCaption(view, above.text) === "criteria" &&
      roleOfCaption(view, each.text) !== "optional"
    ) {
      const next = all[firstIndex(all, ({ line }) => line > above.line)] as Caption;
      const startsWithBox = (view.entryUpTo(next.line)?.item.line ?? 0) > above.line;
      if (startsWithBox ? bullets.has(each.line) && each.text === "" : next.text !== "") continue;
    }
    kept.push(each);
  }
  return kept;
}

/**
 * The lines in a task's own text that name the subtasks below them, such as `**Acceptance criteria:**`. They are known by
 * their indent, since markdown counts one that follows a subtask into that subtask. A bullet with nothing under it is one too.
 */
const captionFinder = onceForEach((view: View) =>
  onceForEach(({ item }: Entry): Caption[] => {
    const inner = itemsBetween(view.structure, item.line + 1, item.last);
    const indent = inner[0]?.opener.start ?? 0;
    const isLoneBullet = ({ line, last, parent }: Item): boolean =>
      parent === item && last === line && view.entryUpTo(line)?.item.line !== line;
    const bullets = new Set(inner.filter(isLoneBullet).map(({ line }) => line));
    const all = view.blocks.rows.slice(item.line + 1, item.last).flatMap((row, at) => {
      const [line, text] = [item.line + 1 + at, row.text.slice(textStart(row)).trim()];
      const isOwn = bullets.has(line) || (row.opens.length === 0 && textStart(row) <= indent);
      if (row.leaf !== "paragraph" || !isOwn) return [];
      if (looksLikeCaption(text)) return { line, text };
      // A plain bullet, or a line such as `**Tests:** add these`, ends the caption above it.
      return bullets.has(line) || text.startsWith("**") ? { line, text: "" } : [];
    });
    return withoutPartsOfCriteria(view, all, bullets);
  }),
);

/** What a caption or a plain bullet between a subtask and its parent, such as "Acceptance criteria:", makes of it. */
function roleUnderParent(view: View, { item, parent }: Entry): TitleRole | undefined {
  if (!parent || !view.dialect.order) return undefined;
  const captions = captionFinder(view)(parent);
  const caption = captions[firstIndex(captions, ({ line }) => line > item.line) - 1];
  const bullets = withAncestors(item.parent).filter(({ line }) => line > parent.item.line);
  return [...(caption ? [caption.text] : []), ...bullets.map((bullet) => textOf(view, bullet))]
    .map((title) => roleOfCaption(view, title))
    .findLast(Boolean);
}

/** For a subtask, only what stands below its parent counts. */
export function isInOptionalSection(view: View, entry: Entry): boolean {
  // A program that counts boxes sees no caption or bullet, so there only a heading makes work optional.
  if (view.dialect.boxCounter) {
    const headings = entry.parent ? [] : withAncestors(entry.item.heading);
    return headings.some(({ title }) => titleReader(view)(title).role === "optional");
  }
  if (entry.parent) return roleUnderParent(view, entry) === "optional";
  return readingsOver(view, entry).some(({ role }) => role === "optional");
}

/** Such a subtask is no part of its parent's work, and comes after it. So does an optional one that a program counts. */
export function judgesItsParent(view: View, entry: Entry): boolean {
  const role = roleUnderParent(view, entry);
  return role === "criteria" || (role === "optional" && view.dialect.boxCounter !== undefined);
}

/**
 * Whether a task is outside the sections that its tool takes its work from, in a plan that has such a section. Where
 * numbered headings need boxes, those under any of them are work.
 */
function isOutsideWork(view: View, { item }: Entry): boolean {
  const { workTitles, mayLackBoxes } = view.dialect;
  const needsBoxes = ({ title }: Heading): boolean =>
    mayLackBoxes && titleReader(view)(title).numbering !== undefined;
  const holdsWork = ({ title }: Heading): boolean => workTitles?.test(title) ?? false;
  return (
    workTitles !== undefined &&
    !withAncestors(item.heading).some((heading) => holdsWork(heading) || needsBoxes(heading)) &&
    view.structure.headings.some(holdsWork)
  );
}

/** A `Task 1` heading that happens to stand under "Success criteria" is work. */
export function isCriterion(view: View, entry: Entry): boolean {
  const nearest = readingsOver(view, entry).findLast(
    ({ role, numbering }) => role === "criteria" || numbering,
  );
  return nearest?.role === "criteria" || isOutsideWork(view, entry);
}

/** The headings that have a task other than a criterion, at any depth. */
export const headingsWithWork = onceForEach((view: View): ReadonlySet<Heading> => {
  const work = view.entries.all.filter((entry) => !entry.parent && !isCriterion(view, entry));
  return new Set([...new Set(work.map(({ item }) => item.heading))].flatMap(withAncestors));
});

/** The section whose work a criterion comes after. None stands for the whole plan. */
export function sectionJudgedBy(view: View, criterion: Entry): Heading | undefined {
  return withAncestors(criterion.item.heading).findLast((heading) => headingsWithWork(view).has(heading));
}
