// Chooses the lines that an excerpt can do without. Of a list it keeps both ends, and both sides of every place where
// its items stop being alike. So what is left out is always like the item below it, and a step that looks along the
// list finds what it would have found. The passages of a section are thinned in the same way.
import { isBlankAt, rowAt } from "../../markdown/blocks.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import type { Row } from "../../markdown/rows.ts";
import { type Heading, type Item, itemsBetween } from "../../markdown/structure.ts";
import { groupBy } from "../../text/group.ts";
import { firstIndex } from "../../text/search.ts";
import { labelGroup } from "../labels.ts";
import { followingText } from "../notes.ts";
import { withOuterHeadings } from "../titles.ts";
import type { View } from "../view.ts";
import type { Draft } from "./draft.ts";
import { exampleItems } from "./examples.ts";
import type { Involved } from "./involved.ts";

/** The lines from a heading, or from a paragraph that follows a list, to the next such line. */
interface Passage extends LineSpan {
  readonly heading: Heading | undefined;
}

/** Whether a row bears on lines far from it: it may be a definition, or open or close a fold or a comment. */
export function reachesFar({ leaf, text, opens }: Row): boolean {
  if (leaf === "html" || leaf === "definition" || text.includes("%%")) return true;
  return opens.some(({ type }) => type === "footnote" || (type === "quote" && text.includes("[!")));
}

function passagesOf({ blocks, structure, dialect }: View): Passage[] {
  const passages: { first: number; last: number; heading: Heading | undefined }[] = [];
  let passage = { first: 0, last: -1, heading: undefined as Heading | undefined };
  let [nextHeading, hasList] = [0, false];
  passages.push(passage);
  blocks.rows.forEach(({ leaf, path, opens }, line) => {
    const heading =
      structure.headings[nextHeading]?.line === line ? structure.headings[nextHeading++] : undefined;
    const followsList = hasList && leaf === "paragraph" && isBlankAt(blocks, line - 1);
    if (path.length === 0 && (heading || followsList)) {
      passage = { first: line, last: line, heading: heading ?? passage.heading };
      passages.push(passage);
      hasList = false;
    }
    // Where notes follow their steps, a paragraph belongs to the list above it.
    hasList ||= opens[0]?.type === "item" && !dialect.plan?.notesFollow;
    passage.last = line;
  });
  return passages;
}

/** The label groups of the tasks on some lines. A new task's label follows its neighbour's. */
function groupsIn(view: View, { first, last }: LineSpan): string {
  const { all } = view.entries;
  const from = firstIndex(all, ({ item }) => item.line >= first);
  if ((all[from]?.item.line ?? Infinity) > last) return "no tasks";
  if (!view.dialect.plan) return "";
  const tasks = all.slice(
    from,
    firstIndex(all, ({ item }) => item.line > last),
  );
  const groups = tasks.map(({ label, parent }) => (parent || !label ? "" : (labelGroup(label) ?? "none")));
  return [...new Set(groups)].join();
}

/** Whether a step that goes along a list would see no difference between an item and the one before it. */
function isLikePrevious(view: View, item: Item, previous: Item): boolean {
  const before = previous.previous;
  if (!before || item.caption !== previous.caption) return false;
  const number = ({ opener }: Item): number => Number.parseInt(opener.marker, 10) || 0;
  const indent = ({ line, opener }: Item): string => rowAt(view.blocks, line).text.slice(0, opener.start);
  const groups = ({ line, last }: Item): string => groupsIn(view, { first: line, last });
  return (
    item.line - previous.last === previous.line - before.last &&
    number(item) - number(previous) === number(previous) - number(before) &&
    indent(item) === indent(previous) &&
    groups(item) === groups(previous)
  );
}

/** The lines that must stay whatever the lists and sections around them look like. */
function neededLines(draft: Draft, involved: Involved, passages: readonly Passage[]): number[] {
  const { view } = draft;
  const { blocks, structure } = view;
  const items = [...involved.tasks].map(({ item }): Item | undefined => item);
  for (const item of exampleItems(draft, involved)) items.push(item, item.previous);
  const lines = [0, blocks.rows.length - 1];
  const addPassages = (first: number, last: number): void => {
    const indexOf = (line: number): number => firstIndex(passages, (passage) => passage.last >= line);
    for (const passage of passages.slice(Math.max(0, indexOf(first) - 1), indexOf(last) + 2))
      lines.push(passage.first);
  };
  for (const site of involved.sites) {
    const { item } = site;
    const { last } = followingText(view, site) ?? item;
    const below = structure.items[firstIndex(structure.items, ({ line }) => line > last)];
    for (const each of [item.previous, ...itemsBetween(structure, item.line, last), below, item.next?.next])
      items.push(each);
    addPassages(item.line, last);
  }
  // Something new can go below a heading, at the end of the section's own text, or after its subsections.
  const sections = new Set(involved.concerns.sections);
  const [textEnds, ends] = [new Map<Heading, number>(), new Map<Heading, number>()];
  for (const { heading, first } of passages) {
    if (heading && sections.has(heading)) textEnds.set(heading, first);
    for (let outer = heading; outer; outer = outer.parent) if (sections.has(outer)) ends.set(outer, first);
  }
  const starts = [...sections].map(({ line }) => line);
  for (const line of [...starts, ...textEnds.values(), ...ends.values()]) addPassages(line, line);
  for (const { line } of structure.headings)
    if (view.kanban || rowAt(blocks, line).path.length > 0) addPassages(line, line);
  blocks.rows.forEach((row, line) => {
    if (!reachesFar(row)) return;
    addPassages(line, line);
    lines.push(line);
  });
  return [...lines, ...items.flatMap((item) => item?.line ?? [])];
}

/** The passages that hold needed lines, with what has to stay of their sections and of those above them. */
function keptPassages(
  view: View,
  passages: readonly Passage[],
  isNeeded: (span: LineSpan) => boolean,
): Set<Passage> {
  const kept = new Set(passages.filter(isNeeded));
  const sections = groupBy(passages, ({ heading }) => heading ?? "top");
  const headings = [...kept].flatMap(({ heading }) => withOuterHeadings(heading));
  for (const heading of new Set(["top" as const, ...headings])) {
    const section = sections.get(heading) ?? [];
    const groups = section.map((passage) => groupsIn(view, passage));
    for (const [at, passage] of section.entries())
      if (groups[at] !== groups[at - 1] || groups[at] !== groups[at + 1]) kept.add(passage);
  }
  return kept;
}

/** In file order. */
export function linesToLeaveOut(draft: Draft, involved: Involved): LineSpan[] {
  const { view } = draft;
  const passages = passagesOf(view);
  const needed = Int32Array.from(neededLines(draft, involved, passages)).sort();
  const isNeeded = ({ first, last }: LineSpan): boolean =>
    (needed[firstIndex(needed, (line) => line >= first)] ?? Infinity) <= last;
  const canGo = (item: Item, { previous, next } = item): boolean =>
    previous !== undefined &&
    next !== undefined &&
    !isNeeded({ first: item.line, last: item.last }) &&
    isLikePrevious(view, item, previous) &&
    isLikePrevious(view, next, item);

  const spans: { first: number; last: number }[] = [];
  const leaveOut = (first: number, last: number): void => {
    const above = spans.at(-1);
    if (above?.last === first - 1) above.last = last;
    else spans.push({ first, last });
  };
  const kept = keptPassages(view, passages, isNeeded);
  for (const passage of passages) {
    if (!kept.has(passage)) {
      leaveOut(passage.first, passage.last);
      continue;
    }
    let next = passage.first;
    for (const item of itemsBetween(view.structure, passage.first, passage.last)) {
      if (item.line < next || !canGo(item)) continue;
      next = (item.next as Item).line;
      leaveOut(item.line, next - 1);
    }
  }
  return spans;
}
