// Where a top-level task goes: at the end of a named section, or of the list that holds the work in hand.
import { isBlankAt } from "../../markdown/blocks.ts";
import type { Slot } from "../../markdown/insert.ts";
import { type Heading, type Item, itemsBetween, lastOfList, outermost } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { oneLine } from "../../text/one-line.ts";
import { quote } from "../../text/plain.ts";
import { isFinished } from "../status.ts";
import { gist, matchTitles } from "../titles.ts";
import type { View } from "../view.ts";
import type { Draft } from "./draft.ts";

export const NEW_FILE_HEADING = "# TODO";

/** How the gist of a title starts if its section holds finished work. */
export const FINISHED_WORK = /^(?:done|completed|archive)/;

export function endOfList(item: Item): Slot {
  return { type: "after", item: lastOfList(outermost(item)) };
}

/** A list after the last text before line `end`. A closing rule and a Kanban board's settings stay last. */
function endOfText({ blocks, structure }: View, end: number, headings: readonly string[] = []): Slot {
  const settings = blocks.rows.findLastIndex(({ text }) => text.startsWith("%% kanban:settings"));
  const textAbove = (below: number): number => {
    let line = below - 1;
    while (isBlankAt(blocks, line)) line--;
    return line;
  };
  let line = textAbove(end === blocks.rows.length && settings >= 0 ? settings : end);
  const underlinesHeading = blocks.rows[line - 1]?.leaf === "heading";
  if (blocks.rows[line]?.leaf === "rule" && !underlinesHeading && headings.length === 0) {
    line = Math.max(textAbove(line), blocks.frontMatter - 1);
  }
  const item = itemsBetween(structure, 0, line).findLast(({ parent }) => !parent);
  if (item && item.last >= line && headings.length === 0) return { type: "after", item, bullet: true };
  return {
    type: "below",
    line,
    headings: blocks.rows.length === 0 ? [NEW_FILE_HEADING, ...headings] : headings,
  };
}

function following({ structure }: View, heading: Heading): Heading | undefined {
  return structure.headings[structure.headings.indexOf(heading) + 1];
}

function endOfSection(view: View, heading: Heading): Slot {
  const last = view.entries.all.findLast(({ item }) => item.heading === heading);
  return last
    ? endOfList(last.item)
    : endOfText(view, following(view, heading)?.line ?? view.blocks.rows.length);
}

function newSection(view: View, title: string): Slot {
  if (/(?:^|\s)#+$/.test(title)) {
    throw new TaskError(
      "invalid-text",
      `A heading cannot end in "#", as the section ${quote(title)} does. Reword it.`,
    );
  }
  // As high as the highest heading with tasks, so that it does not land inside another section.
  const ranks = new Set(view.entries.all.flatMap(({ item }) => item.heading?.rank ?? []));
  const hasOneTitle = view.structure.headings.filter(({ rank }) => rank === 1).length < 2;
  const rank = Math.max(ranks.size > 0 ? Math.min(...ranks) : 2, hasOneTitle ? 2 : 1);
  return endOfText(view, view.blocks.rows.length, [`${"#".repeat(rank)} ${title}`]);
}

export function sectionSlot({ view, warnings }: Draft, section: string): Slot {
  const title = oneLine(section, "section");
  const [heading, ...others] = matchTitles(view.structure.headings, title);
  if (!heading) return newSection(view, title);
  if (others.length > 0) {
    warnings.push(
      `${others.length + 1} headings are titled ${quote(title)}. The first, on line ${heading.line + 1}, was used. For another, give the heading above it too, as in "Phase 2 > Tests".`,
    );
  }
  return endOfSection(view, heading);
}

/** A list under a heading such as "To do". A heading with no list yet counts unless it is a title over others. */
function inbox(view: View): Slot | undefined {
  for (const heading of view.structure.headings) {
    if (!["todo", "inbox", "backlog"].includes(gist(heading.title))) continue;
    const first = view.entries.all.find(({ item }) => item.heading === heading);
    if (first) return endOfList(first.item);
    if (heading.rank > 1 && (following(view, heading)?.rank ?? 0) <= heading.rank)
      return endOfSection(view, heading);
  }
  return undefined;
}

/** For each heading in a section whose title's gist matches, the heading at which that run of such sections starts. */
export function sectionsTitled({ structure }: View, pattern: RegExp): Map<Heading | undefined, Heading> {
  const starts = new Map<Heading | undefined, Heading>();
  let run: { start: Heading; rank: number } | undefined;
  for (const heading of structure.headings) {
    if (!run || heading.rank <= run.rank) {
      run = pattern.test(gist(heading.title))
        ? { start: run?.start ?? heading, rank: heading.rank }
        : undefined;
    }
    if (run) starts.set(heading, run.start);
  }
  return starts;
}

/** The end of the inbox, else of the list with the first unfinished task, else of the last list still in use. */
export function defaultSlot(draft: Draft): Slot {
  const { view } = draft;
  const found = inbox(view);
  if (found) return found;
  const unfinished = view.entries.all.find((entry) => !isFinished(draft.status(entry)));
  if (unfinished) return endOfList(unfinished.item);
  const last = view.entries.all.at(-1)?.item;
  const finished = sectionsTitled(view, FINISHED_WORK);
  const boundary = last ? finished.get(last.heading) : [...finished.values()][0];
  return last && !boundary ? endOfList(last) : endOfText(view, boundary?.line ?? view.blocks.rows.length);
}
