// Puts items into a list, or starts a list for them. However many there are, that is one step.
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import {
  applyFirstSafe,
  blankLine,
  type CheckedEdit,
  type LinePlan,
  type PlannedLine,
} from "./checked-edit.ts";
import { existingItem, type ItemWriter, itemPrefixOf, type ListItemPrefix } from "./item-prefix.ts";
import { type ContainerPath, prefixOf } from "./prefix.ts";
import { EMPTY_LIST } from "./rows.ts";
import { type Heading, type Item, isNumbered, type Structure } from "./structure.ts";
import { bulletOf, childPrefix, type ListStyle, listStyle, markerAfter } from "./style.ts";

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

function layoutOfNewList(
  blocks: Blocks,
  structure: Structure,
  { line, path, titles }: InsertionSlot & { type: "below" },
): InsertionLayout {
  const blank = blankLine(path);
  const reusesBlank = isBlankAt(blocks, line + 1) && rowAt(blocks, line + 1).path.length === path.length;
  const from = line + (reusesBlank ? 2 : 1);
  const titleLines = titles.flatMap(({ text, leaf }): PlannedLine[] => [
    { text: prefixOf(path) + text, path, opens: EMPTY_LIST, leaf, first: true },
    blank,
  ]);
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

/** Gives the step, and the line of each item. A blank line is added only where the text around would absorb them. */
export function insertItems(
  blocks: Blocks,
  structure: Structure,
  slot: InsertionSlot,
  items: readonly ItemTree[],
): { step: CheckedEdit; lineOf(item: ItemTree): number } | undefined {
  const layout = layoutAt(blocks, structure, slot);
  const written: PlannedLine[] = [];
  const starts = new Map<ItemTree, number>();
  function writeList(list: readonly ItemTree[], first: ListItemPrefix, style: ListStyle): void {
    let prefix = first;
    for (const item of list) {
      if (item !== list[0] && style.isLoose) written.push(blankLine(prefix.path));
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
  const plans = [before, [blank, ...before]].flatMap((above) =>
    [after, [...after, blank]].map((below) => ({
      from,
      to,
      lines: [...above, ...written, ...below, ...lines],
      firstLine: from + above.length,
    })),
  );
  const step = applyFirstSafe(blocks, plans);
  return step && { step, lineOf: (item) => step.plan.firstLine + (starts.get(item) ?? 0) };
}
