// Puts an item into a list, or starts a list for it.
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import { type Cargo, existingItem, type Lead, leadOf } from "./lead.ts";
import { NONE } from "./rows.ts";
import { blankLine, firstSound, type Plan, type Planned, type Step } from "./step.ts";
import { type Item, isNumbered, type Structure } from "./structure.ts";
import { bulletOf, childLead, isLoose, nextMarker } from "./style.ts";

export type Slot =
  /** Beside an item. With `bullet`, not as part of a numbered list. */
  | { type: "after" | "before"; item: Item; bullet?: boolean }
  /** As a new list that ends an item. */
  | { type: "inside"; item: Item }
  /** As a new top-level list below a line (-1 for the top), under new headings if any are given. */
  | { type: "below"; line: number; headings: readonly string[] };

interface Insertion extends Plan {
  readonly lead: Lead;
  /** The lines between the item and the text before it, and after it. */
  readonly before: readonly Planned[];
  readonly after: readonly Planned[];
}

function beside(blocks: Blocks, structure: Structure, slot: Slot & { type: "after" | "before" }): Insertion {
  const { item } = slot;
  if (slot.type === "before" && item.previous) {
    return beside(blocks, structure, { ...slot, type: "after", item: item.previous });
  }
  const own = leadOf(blocks, item);
  const sibling = { ...own, outer: undefined };
  const spacing = isLoose(structure, item) ? [blankLine(own.path)] : NONE;
  const bullet = slot.bullet && isNumbered(own) ? bulletOf(structure, () => true) : undefined;
  if (slot.type === "after") {
    const lead = { ...sibling, marker: bullet ?? nextMarker(own.marker) };
    return { from: item.last + 1, to: item.last + 1, lines: NONE, lead, before: spacing, after: NONE };
  }
  // The new first item takes over the old one's number, and any containers that its line started.
  const lines = own.outer ? existingItem(blocks, item)(sibling) : NONE;
  const lead = { ...own, marker: bullet ?? own.marker };
  return { from: item.line, to: item.line + lines.length, lines, lead, before: NONE, after: spacing };
}

function newList(blocks: Blocks, structure: Structure, slot: Slot & { type: "below" }): Insertion {
  const { line, headings } = slot;
  const path = NONE;
  const blank = blankLine(path);
  const reused = isBlankAt(blocks, line + 1) && rowAt(blocks, line + 1).path.length === 0;
  const from = line + (reused ? 2 : 1);
  const titles = headings.flatMap((text): Planned[] => [
    { text, path, opens: NONE, leaf: "heading", first: true },
    blank,
  ]);
  return {
    from,
    to: from,
    lines: NONE,
    lead: { path, indent: "", marker: bulletOf(structure, (item) => !item.parent), gap: " " },
    before: reused || line < 0 ? titles : [blank, ...titles],
    after: from < blocks.rows.length && !isBlankAt(blocks, from) ? [blank] : NONE,
  };
}

function planFor(blocks: Blocks, structure: Structure, slot: Slot): Insertion {
  if (slot.type === "below") return newList(blocks, structure, slot);
  if (slot.type !== "inside") return beside(blocks, structure, slot);
  const from = slot.item.last + 1;
  return {
    from,
    to: from,
    lines: NONE,
    lead: childLead(blocks, structure, slot.item),
    before: NONE,
    after: NONE,
  };
}

/** Gives the step and the item's line. A blank line is added only where the text around would absorb the item. */
export function insertItem(
  blocks: Blocks,
  structure: Structure,
  slot: Slot,
  cargo: Cargo,
): { step: Step; line: number } | undefined {
  const { from, to, lines, lead, before, after } = planFor(blocks, structure, slot);
  const item = cargo(lead);
  const blank = [blankLine(lead.path)];
  const plans = [before, [...blank, ...before]].flatMap((above) =>
    [after, [...after, ...blank]].map((below) => ({
      from,
      to,
      lines: [...above, ...item, ...below, ...lines],
      line: from + above.length,
    })),
  );
  const step = firstSound(blocks, plans);
  return step && { step, line: step.plan.line };
}
