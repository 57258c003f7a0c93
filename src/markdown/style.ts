// How a file's author writes lists, so that what is added looks like the rest.
import type { Blocks } from "./blocks.ts";
import { baseIndent, itemPrefixOf, type ListItemPrefix, markerWidth } from "./item-prefix.ts";
import { widthOf } from "./prefix.ts";
import { type Item, isNumbered, type Structure } from "./structure.ts";

/** The file's bullet: that of the first item for which `prefer` holds, else of any, else a hyphen. */
export function bulletOf({ items }: Structure, prefer: (item: Item) => boolean): string {
  const isBullet = (item: Item): boolean => !isNumbered(item.opener);
  return (items.find((item) => isBullet(item) && prefer(item)) ?? items.find(isBullet))?.opener.marker ?? "-";
}

/** The marker of the item after one with `marker`. Leading zeros stay. */
export function nextMarker(marker: string): string {
  if (!isNumbered({ marker })) return marker;
  const digits = marker.slice(0, -1);
  return String(Math.min(Number(digits) + 1, 999_999_999)).padStart(digits.length, "0") + marker.slice(-1);
}

/** How the items of one list follow each other. */
export interface ListStyle {
  /** A blank line stands between them. */
  readonly isLoose: boolean;
  /** They all have one number, as in a list that is written `1.`, `1.`, `1.`. */
  readonly repeatsNumber: boolean;
}

function hasOneNumber(member: Item): boolean {
  for (const direction of ["previous", "next"] as const) {
    for (let item = member[direction]; item; item = item[direction]) {
      if (item.opener.marker !== member.opener.marker) return false;
    }
  }
  return true;
}

/** Whether the list that has `member` has blank lines between its items. A list of one item does not show that. */
export function isLoose(member: Item | undefined): boolean | undefined {
  const second = member?.next ?? member;
  return second?.previous && second.line > second.previous.last + 1;
}

/** The style of the list that has `member`. A new list, or one of a single item, follows the file's others. */
export function listStyle({ items }: Structure, level: number, member?: Item): ListStyle {
  const second = member?.next ?? (member?.previous && member);
  const isInNumbered = member !== undefined && isNumbered(member.opener);
  const numbered = isInNumbered && (second ?? items.find((item) => item.previous && isNumbered(item.opener)));
  return {
    isLoose:
      isLoose(member) ??
      isLoose(items.find((item) => item.previous && item.level === level)?.previous) ??
      false,
    repeatsNumber: numbered ? hasOneNumber(numbered) : false,
  };
}

export function markerAfter(marker: string, style: ListStyle): string {
  return style.repeatsNumber ? marker : nextMarker(marker);
}

/**
 * The indent that the file's author adds for each level, such as a tab. Empty if children just line up with their
 * parent's text.
 */
function indentStep(blocks: Blocks, { items }: Structure, like: ListItemPrefix): string {
  const isNested = ({ parent, line, level }: Item): boolean =>
    parent !== undefined && parent.line < line && parent.level === level - 1;
  const isAlike = (item: Item): boolean =>
    isNested(item) && isNumbered((item.parent ?? item).opener) === isNumbered(like);
  const example = items.find(isAlike) ?? items.find(isNested);
  if (!example?.parent) return "";
  const [outer, inner] = [itemPrefixOf(blocks, example.parent), itemPrefixOf(blocks, example)];
  const step = inner.indent.startsWith(baseIndent(outer)) ? inner.indent.slice(baseIndent(outer).length) : "";
  return step === " ".repeat(markerWidth(outer)) ? "" : step;
}

/** The prefix for the first child of an item that has `prefix`. */
export function childPrefix(blocks: Blocks, structure: Structure, prefix: ListItemPrefix): ListItemPrefix {
  const base = baseIndent(prefix);
  const needed = markerWidth(prefix);
  const step = indentStep(blocks, structure, prefix);
  const extra = widthOf(base + step) - widthOf(base) - needed;
  return {
    path: [...prefix.path, needed],
    indent: base + (extra >= 0 && extra < 4 ? step : " ".repeat(needed)),
    marker: bulletOf(structure, (item) => item.parent !== undefined),
    gap: isNumbered(prefix) ? " " : prefix.gap,
  };
}
