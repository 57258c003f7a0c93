// Setting, renaming, adding to, moving and removing a section.
import { type Blocks, rowAt } from "../markdown/blocks.ts";
import type { CheckedEdit, PlannedLine } from "../markdown/checked-edit.ts";
import { insertItems } from "../markdown/insert.ts";
import { existingItem, type ItemWriter } from "../markdown/item-prefix.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { isBlank, nextText, type Row } from "../markdown/rows.ts";
import { type Item, isNumbered, itemsBetween, type Structure, structureOf } from "../markdown/structure.ts";
import { TaskError } from "../text/error.ts";
import { oneLine } from "../text/one-line.ts";
import { count, quote } from "../text/plain.ts";
import { BLANK, bothSteps, checkedStep, removeBlocks, rewriteLines } from "./checked.ts";
import { containersIn, isInFormula } from "./containers.ts";
import { asNewLine, type Fragment, fragmentIn, linesOfFragment } from "./fragment.ts";
import { retitled } from "./headings.ts";
import { checkDefinitions, neededDefinitions } from "./kept-definitions.ts";
import { type PageSection, sectionBody, sectionsIn } from "./sections.ts";
import type { Beside } from "./types.ts";

type Side = keyof Beside;

export const wholePage = ({ rows }: Blocks): LineSpan => ({ first: 0, last: rows.length - 1 });
const isEmpty = ({ first, last }: LineSpan): boolean => last < first;

/** The blank lines that the page has above a section's heading: above this one, or else the next that follows another. */
function gapAbove(blocks: Blocks, section: PageSection): PlannedLine[] {
  const sections = sectionsIn(blocks);
  const model = section === sections[0] ? sections[1] : section;
  const size = model ? model.first - nextText(blocks.rows, model.first, -1) - 1 : 1;
  return Array(size).fill(BLANK);
}

/** The line after `last`. Definitions that end the page stay at its end. */
function lineAfter({ rows }: Blocks, last: number): number {
  if (nextText(rows, last, 1) < rows.length) return last + 1;
  let end = rows.length;
  for (let line = last; line >= 0; line--) {
    const row = rows[line] as Row;
    const startsBlock =
      row.opens.length > 0 ? row.opens.length === row.path.length : row.first && row.path.length === 0;
    if (!startsBlock) continue;
    if (row.opens[0] ? row.opens[0].type !== "footnote" : row.leaf !== "definition") break;
    end = line;
  }
  return nextText(rows, end, -1) + 1;
}

/** Puts lines below text, with `gap` above them. A heading that followed that text directly follows them so too. */
export function insertBelow(
  blocks: Blocks,
  last: number,
  gap: readonly PlannedLine[],
  lines: readonly PlannedLine[],
): CheckedEdit {
  const at = lineAfter(blocks, last);
  return rewriteLines(blocks, { from: at, to: at, lines: [...gap, ...lines] });
}

/** Lines that stay at either end keep their own endings, which counts in a page that mixes them. */
function withOldEndings(old: readonly Row[], lines: readonly PlannedLine[]): PlannedLine[] {
  return lines.map((line, at) => {
    const same = [old[at], old[at + old.length - lines.length]].find((row) => row?.text === line.text);
    return { ...line, ending: same?.ending ?? "" };
  });
}

export function setBody(blocks: Blocks, section: PageSection, isOwn: boolean, value: Fragment): CheckedEdit {
  const { rank, title } = section.heading;
  const body = sectionBody(blocks, section, isOwn);
  const dropped = value.sections.length === 0 ? fragmentIn(blocks, body).sections : [];
  if (dropped.length > 0) {
    const reason = `${quote(title)} has ${count(dropped.length, "subsection")}, and the value has none. Add --own to set only the text before them, or remove them first.`;
    throw new TaskError("invalid-text", reason);
  }
  const sibling = value.breaks.find((heading) => heading.rank <= rank);
  if (sibling) {
    const reason = `The heading ${quote(rowAt(value.blocks, sibling.line).text)} in the value would end the section, whose level is ${rank}. Give only the section's body, with deeper headings.`;
    throw new TaskError("invalid-text", reason);
  }
  checkDefinitions(blocks, value, wholePage(blocks), body);
  const kept = neededDefinitions(blocks, body, value);
  if (isEmpty(value))
    return isEmpty(body) ? { blocks, splices: [] } : removeBlocks(blocks, body.first, body.last, kept);
  const lines = withOldEndings(blocks.rows.slice(body.first, body.last + 1), linesOfFragment(value));
  const above = isEmpty(body) ? [BLANK] : [];
  const below = kept.length > 0 ? [BLANK, ...kept] : [];
  return rewriteLines(blocks, { from: body.first, to: body.last + 1, lines: [...above, ...lines, ...below] });
}

export function setTitle(blocks: Blocks, { heading }: PageSection, title: string): CheckedEdit {
  const text = oneLine(title, "title");
  if (text === heading.title) return { blocks, splices: [] };
  return rewriteLines(blocks, {
    from: heading.line,
    to: heading.last + 1,
    lines: retitled(blocks, heading, text),
  });
}

/**
 * The item after which new ones go: the last that is in no container of its own. With none, a list in a container that ends
 * the text will do, unless a template or a tool makes it. Jekyll's `{:toc}` marks a list that is only a stand-in.
 */
function lastItemIn(blocks: Blocks, structure: Structure, body: LineSpan): Item | undefined {
  const items = itemsBetween(structure, body.first, body.last).filter(
    ({ level, last }) =>
      level === 0 && !blocks.rows.slice(last, last + 2).some(({ text }) => text.includes("{:toc}")),
  );
  const isInside = new Uint8Array(blocks.rows.length);
  const inner = containersIn(blocks).filter(({ first }) => body.first <= first && first <= body.last);
  for (const { first, last } of inner) isInside.fill(1, first, last);
  const free = items.findLast(({ line }) => !isInside[line] && !isInFormula(blocks, line));
  const line = items.at(-1)?.line ?? -1;
  const around = inner.filter(({ first, last }) => first < line && line < last);
  const endsText = around.every(
    ({ name, last }) => last === body.last && !/^(?:tag |comments$|%%)/.test(name),
  );
  return free ?? (around.length > 0 && endsText ? items.at(-1) : undefined);
}

/** If the value is only list items and the text has a list, the items go to the end of that, in its style. */
function joinList(blocks: Blocks, body: LineSpan, value: Fragment): CheckedEdit | undefined {
  const isInItems = (row: Row): boolean => isBlank(row) || (row.path[0] ?? 0) > 0;
  const items = structureOf(value.blocks.rows).items.filter(({ level }) => level === 0);
  if (items.length === 0 || !value.blocks.rows.slice(value.first).every(isInItems)) return undefined;
  const structure = structureOf(blocks.rows);
  const item = lastItemIn(blocks, structure, body);
  // Numbered steps would lose their numbers among bullets.
  if (!item || (items.some(({ opener }) => isNumbered(opener)) && !isNumbered(item.opener))) return undefined;
  const writers = items.map(
    (each): ItemWriter =>
      (prefix) =>
        existingItem(value.blocks, each)(prefix).map(asNewLine),
  );
  const insertion = { slot: { type: "after", item } as const, items: writers.map((write) => ({ write })) };
  return checkedStep(blocks, insertItems(blocks, structure, [insertion])?.step);
}

/** Adds to the end of a section's own text. Headings in the value become its first subsections. */
export function addToBody(blocks: Blocks, section: PageSection, value: Fragment): CheckedEdit {
  checkDefinitions(blocks, value, wholePage(blocks));
  const joined = joinList(blocks, sectionBody(blocks, section, true), value);
  if (joined) return joined;
  const child = sectionsIn(blocks).find(({ parent }) => parent === section);
  const lines = linesOfFragment(value, child?.heading.rank ?? section.heading.rank + 1).map(asNewLine);
  return insertBelow(blocks, section.ownLast, [BLANK], lines);
}

export function insertBeside(
  blocks: Blocks,
  side: Side,
  neighbour: PageSection,
  lines: readonly PlannedLine[],
): CheckedEdit {
  const gap = gapAbove(blocks, neighbour);
  if (side === "after") return insertBelow(blocks, neighbour.last, gap, lines);
  return rewriteLines(blocks, { from: neighbour.first, to: neighbour.first, lines: [...lines, ...gap] });
}

export function addSections(
  blocks: Blocks,
  side: Side,
  neighbour: PageSection,
  value: Fragment,
): CheckedEdit {
  const [head] = value.sections;
  if (head?.first !== value.first || value.sections.some(({ heading }) => heading.rank < head.heading.rank)) {
    const reason = `A new section must start with a heading, and have no higher one. To add text to a section, use --section and not --${side}.`;
    throw new TaskError("invalid-text", reason);
  }
  checkDefinitions(blocks, value, wholePage(blocks));
  return insertBeside(blocks, side, neighbour, linesOfFragment(value, neighbour.heading.rank).map(asNewLine));
}

export function moveSection(
  blocks: Blocks,
  section: PageSection,
  side: Side,
  neighbour: PageSection,
): CheckedEdit {
  const { first, last } = section;
  if (first <= neighbour.first && neighbour.first <= last)
    throw new TaskError(
      "invalid-place",
      `${quote(section.heading.title)} cannot go ${side} itself or one of its own subsections.`,
    );
  const moved = fragmentIn(blocks, section);
  const target = side === "before" ? neighbour.first : neighbour.last + 1;
  const passed = target <= first ? { first: target, last: first - 1 } : { first: last + 1, last: target - 1 };
  const isInPlace = blocks.rows.slice(passed.first, passed.last + 1).every(isBlank);
  if (isInPlace && neighbour.heading.rank === section.heading.rank) return { blocks, splices: [] };
  checkDefinitions(blocks, moved, passed);
  const lines = linesOfFragment(moved, neighbour.heading.rank);
  const removal = removeBlocks(blocks, first, last);
  const line = removal.follow?.(neighbour.heading.last);
  const now = sectionsIn(removal.blocks).find(({ heading }) => heading.last === line) as PageSection;
  return bothSteps(removal, insertBeside(removal.blocks, side, now, lines));
}

export function removeSection(blocks: Blocks, section: PageSection): CheckedEdit {
  return removeBlocks(blocks, section.first, section.last, neededDefinitions(blocks, section));
}
