// How a file's author writes lists, so that what is added looks like the rest.
import type { Blocks } from "./blocks.ts";
import { baseIndent, type Lead, leadOf, markerWidth } from "./lead.ts";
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

/** Whether a blank line belongs next to `item`: as in its list, else as in the first list as deep. */
export function isLoose({ items }: Structure, item: Item): boolean {
  const second =
    item.next ?? (item.previous ? item : items.find((o) => o.previous && o.level === item.level));
  return second?.previous !== undefined && second.line > second.previous.last + 1;
}

/** What the file adds to a parent's indent for its children, unless that is just the parent's marker. */
function indentStep(blocks: Blocks, { items }: Structure, like: Item): string {
  const isNested = ({ parent, line, level }: Item): boolean =>
    parent !== undefined && parent.line < line && parent.level === level - 1;
  const isAlike = (item: Item): boolean =>
    isNested(item) && isNumbered((item.parent ?? item).opener) === isNumbered(like.opener);
  const example = items.find(isAlike) ?? items.find(isNested);
  if (!example?.parent) return "";
  const [outer, inner] = [leadOf(blocks, example.parent), leadOf(blocks, example)];
  const step = inner.indent.startsWith(baseIndent(outer)) ? inner.indent.slice(baseIndent(outer).length) : "";
  return step === " ".repeat(markerWidth(outer)) ? "" : step;
}

/** The lead of an item's first child. */
export function childLead(blocks: Blocks, structure: Structure, parent: Item): Lead {
  const lead = leadOf(blocks, parent);
  const base = baseIndent(lead);
  const needed = markerWidth(lead);
  const step = indentStep(blocks, structure, parent);
  const extra = widthOf(base + step) - widthOf(base) - needed;
  return {
    path: [...lead.path, needed],
    indent: base + (extra >= 0 && extra < 4 ? step : " ".repeat(needed)),
    marker: bulletOf(structure, (item) => item.parent !== undefined),
    gap: isNumbered(lead) ? " " : lead.gap,
  };
}
