// Puts items into a list, or starts a list for them. However many items and places there are, that is one step.
import { firstIndex } from "../text/search.ts";
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import { applyIfSafe, blankLine, type CheckedEdit, type LinePlan, type PlannedLine } from "./checked-edit.ts";
import { existingItem, type ItemWriter, itemPrefixOf, type ListItemPrefix } from "./item-prefix.ts";
import { type ContainerPath, prefixOf } from "./prefix.ts";
import { EMPTY_LIST } from "./rows.ts";
import { type Heading, type Item, isNumbered, type Structure } from "./structure.ts";
import { bulletOf, childPrefix, isLoose, type ListStyle, listStyle, markerAfter } from "./style.ts";

/** A line that goes above a new list: a heading with its `#` signs, a caption, or a rule. */
export interface TitleLine {
  readonly text: string;
  readonly leaf: "heading" | "paragraph" | "rule";
}

/** A place in the markdown where new items can go. */
export type InsertionSlot =
  /** Beside an item. With `bullet`, not as part of a numbered list. */
  | { type: "after" | "before"; item: Item; bullet?: boolean }
  /** As a new list that ends an item. */
  | { type: "inside"; item: Item }
  /** As a new list below a line (-1 for the top), inside the quotes of `path`, and under any new `titles`. */
  | { type: "below"; line: number; path: ContainerPath; titles: readonly TitleLine[] };

/** The heading that items at `slot` come under, unless the slot brings a new one. */
export function headingAt({ headings }: Structure, slot: InsertionSlot): Heading | undefined {
  if (slot.type !== "below") return slot.item.heading;
  const isNew = slot.titles.some(({ leaf }) => leaf === "heading");
  return isNew
    ? undefined
    : headings.findLast(({ line, level }) => line <= slot.line && level <= slot.path.length);
}

/** An item to insert, with the new items that go under it. */
export interface ItemTree {
  readonly write: ItemWriter;
  readonly children?: readonly ItemTree[];
  /** Among the items of a new list: this one starts yet another list, under these titles. */
  readonly titles?: readonly TitleLine[] | undefined;
  /** For the first item of a new list: an old item, whose list gives the new one its bullet and spacing. */
  readonly model?: Item | undefined;
}

export interface Insertion {
  readonly slot: InsertionSlot;
  readonly items: readonly ItemTree[];
}

export interface Inserted {
  readonly step: CheckedEdit;
  lineOf(item: ItemTree): number;
  /** Where a line of the old text is now. For an item that was copied, that is the original. */
  shifted(line: number): number;
}

/**
 * Where new items go and how they are written there. Its `lines` are old lines that have to be written again, below
 * the new items.
 */
interface InsertionLayout extends LinePlan {
  readonly prefix: ListItemPrefix;
  readonly style: ListStyle;
  /** The lines between the items and the text before them, and after them. */
  readonly before: readonly PlannedLine[];
  readonly after: readonly PlannedLine[];
}

function layoutBeside(
  blocks: Blocks,
  structure: Structure,
  slot: InsertionSlot & { type: "after" | "before" },
): InsertionLayout {
  const { item } = slot;
  if (slot.type === "before" && item.previous) {
    return layoutBeside(blocks, structure, { ...slot, type: "after", item: item.previous });
  }
  const own = itemPrefixOf(blocks, item);
  const sibling = { ...own, outer: undefined };
  const style = listStyle(structure, item.level, item);
  const spacing = style.isLoose ? [blankLine(own.path)] : EMPTY_LIST;
  const bullet = slot.bullet && isNumbered(own) ? bulletOf(structure, () => true) : undefined;
  if (slot.type === "after") {
    const prefix = { ...sibling, marker: bullet ?? markerAfter(own.marker, style) };
    return {
      from: item.last + 1,
      to: item.last + 1,
      lines: EMPTY_LIST,
      prefix,
      style,
      before: spacing,
      after: EMPTY_LIST,
    };
  }
  // The new first item takes over the old one's number, and any containers that its line started.
  const lines = own.outer ? existingItem(blocks, item)(sibling) : EMPTY_LIST;
  const prefix = { ...own, marker: bullet ?? own.marker };
  return {
    from: item.line,
    to: item.line + lines.length,
    lines,
    prefix,
    style,
    before: EMPTY_LIST,
    after: spacing,
  };
}

function titleLinesOf(titles: readonly TitleLine[], path: ContainerPath): PlannedLine[] {
  return titles.flatMap(({ text, leaf }) => [
    { text: prefixOf(path) + text, path, opens: EMPTY_LIST, leaf, first: true },
    blankLine(path),
  ]);
}

function layoutOfNewList(
  blocks: Blocks,
  structure: Structure,
  { line, path, titles }: InsertionSlot & { type: "below" },
): InsertionLayout {
  const blank = blankLine(path);
  const reusesBlank = isBlankAt(blocks, line + 1) && rowAt(blocks, line + 1).path.length === path.length;
  const from = line + (reusesBlank ? 2 : 1);
  const titleLines = titleLinesOf(titles, path);
  return {
    from,
    to: from,
    lines: EMPTY_LIST,
    prefix: { path, indent: prefixOf(path), marker: bulletOf(structure, (item) => !item.parent), gap: " " },
    style: listStyle(structure, path.length),
    before: reusesBlank || line < 0 ? titleLines : [blank, ...titleLines],
    after: from < blocks.rows.length && !isBlankAt(blocks, from) ? [blank] : EMPTY_LIST,
  };
}

function layoutAt(blocks: Blocks, structure: Structure, slot: InsertionSlot): InsertionLayout {
  if (slot.type === "below") return layoutOfNewList(blocks, structure, slot);
  if (slot.type !== "inside") return layoutBeside(blocks, structure, slot);
  const from = slot.item.last + 1;
  const prefix = childPrefix(blocks, structure, itemPrefixOf(blocks, slot.item));
  const style = listStyle(structure, prefix.path.length);
  return { from, to: from, lines: EMPTY_LIST, prefix, style, before: EMPTY_LIST, after: EMPTY_LIST };
}

interface InsertionPlan extends LinePlan {
  /** The first line of each item, counted from the end of `above`. */
  readonly starts: ReadonlyMap<ItemTree, number>;
  readonly above: readonly PlannedLine[];
}

/** The plainest plan comes first. The others add a blank line, in case the text around would absorb the items. */
function* plansFor(
  blocks: Blocks,
  structure: Structure,
  { slot, items }: Insertion,
): Generator<InsertionPlan> {
  const layout = layoutAt(blocks, structure, slot);
  const written: PlannedLine[] = [];
  const starts = new Map<ItemTree, number>();
  function writeList(list: readonly ItemTree[], first: ListItemPrefix, usual: ListStyle): void {
    let [prefix, style] = [first, usual];
    for (const item of list) {
      if (item.model && slot.type === "below") {
        const { opener } = item.model;
        prefix = { ...first, marker: isNumbered(opener) ? first.marker : opener.marker };
        style = { ...usual, isLoose: isLoose(item.model) ?? usual.isLoose };
      }
      if (item.titles) written.push(blankLine(prefix.path), ...titleLinesOf(item.titles, prefix.path));
      else if (item !== list[0] && style.isLoose) written.push(blankLine(prefix.path));
      starts.set(item, written.length);
      for (const line of item.write(prefix)) written.push(line);
      if (item.children?.length) {
        const inner = childPrefix(blocks, structure, prefix);
        writeList(item.children, inner, listStyle(structure, inner.path.length));
      }
      prefix = { ...prefix, outer: undefined, marker: markerAfter(prefix.marker, style) };
    }
  }
  writeList(items, layout.prefix, layout.style);

  const { from, to, lines, before, after } = layout;
  const blank = blankLine(layout.prefix.path);
  for (const above of [before, [blank, ...before]])
    for (const below of [after, [...after, blank]])
      yield { from, to, lines: [...above, ...written, ...below, ...lines], starts, above };
}

/** `plans` are in file order. */
function carryOut(blocks: Blocks, plans: readonly InsertionPlan[]): Inserted | undefined {
  const step = applyIfSafe(blocks, plans);
  if (!step) return undefined;
  const itemLines = new Map<ItemTree, number>();
  // How many lines the first 0, 1, 2 … plans add.
  const growths = [0];
  for (const { from, to, lines, starts, above } of plans) {
    const growth = growths.at(-1) as number;
    for (const [item, start] of starts) itemLines.set(item, from + growth + above.length + start);
    growths.push(growth + lines.length - (to - from));
  }
  return {
    step,
    lineOf: (item) => itemLines.get(item) as number,
    shifted: (line) => line + (growths[firstIndex(plans, ({ from }) => from > line)] as number),
  };
}

/**
 * A single insertion is tried in every way. Several are each made in the plainest way, and if any needs more care than
 * that, or two meet, none is made.
 */
export function insertItems(
  blocks: Blocks,
  structure: Structure,
  insertions: readonly Insertion[],
): Inserted | undefined {
  const ways = insertions.map((insertion) => plansFor(blocks, structure, insertion));
  if (ways.length > 1) {
    const plans = ways.map((each): InsertionPlan => each.next().value).sort((a, b) => a.from - b.from);
    return plans.some(({ from }, at) => from === plans[at - 1]?.from) ? undefined : carryOut(blocks, plans);
  }
  for (const plan of ways[0] ?? []) {
    const inserted = carryOut(blocks, [plan]);
    if (inserted) return inserted;
  }
  return undefined;
}
