// The indent and marker of each item in the result, and the margin in front of every other line.

import { keepingTabs } from "../markdown/lead.ts";
import { enter, type Path, prefixOf, QUOTE, samePath, widthOf } from "../markdown/prefix.ts";
import { contentColumn } from "../markdown/rows.ts";
import { isNumbered } from "../markdown/structure.ts";
import { nextMarker } from "../markdown/style.ts";
import type { Node } from "./nodes.ts";
import { type Head, type Margin, type Part, type Piece, sibling } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { SIDES, winner } from "./sides.ts";

export interface Lead {
  readonly node: Node;
  /** The version that it comes from. */
  readonly version: "base" | "ours" | "theirs";
  readonly head: Head;
  indent: string;
  marker: string;
}

/** A line as it must be written inside `margin`. Its own bytes stay wherever they give the same columns. */
export function placed({ row, margin: old, inner }: Piece, margin: Margin): string {
  if (samePath(old.path, margin.path)) return row.text;
  return keepingTabs(row, old.indent, margin.indent, {
    text: prefixOf(margin.path) + inner,
    path: margin.path,
  });
}

export function sameNesting(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((width, at) => (width === QUOTE) === (b[at] === QUOTE));
}

const spaceOf = ({ row, opener }: Head): string =>
  row.text.slice(opener.start + opener.marker.length, opener.content);

/** The side that put the item under its parent, else the one that changed its lead. */
function ownLead(node: Node, margin: Margin, run: Resolution): Lead | undefined {
  const parent = run.parents.get(node);
  const [base, ours, theirs] = (["base", "ours", "theirs"] as const).map((version) =>
    run.parentIn(version, node) === parent ? node[version]?.head : undefined,
  );
  const changed = (textOf: (head: Head) => string): "ours" | "theirs" | undefined => {
    const texts = {
      base: base && textOf(base),
      ours: ours && textOf(ours),
      theirs: theirs && textOf(theirs),
    };
    return texts.ours === texts.theirs ? undefined : winner(texts);
  };
  const version =
    ours && theirs
      ? (changed((head) => head.between.length + head.indent.inner + head.opener.marker + spaceOf(head)) ??
        changed(({ indent }) => `${indent.margin.path} ${indent.row.text}`) ??
        "ours")
      : ours
        ? "ours"
        : "theirs";
  const head = node[version]?.head;
  return head && { node, version, head, indent: placed(head.indent, margin), marker: head.opener.marker };
}

/** A side wrote a newcomer to match a list that the other side may have restyled or added to. */
function conform(lead: Lead, model: Lead, run: Resolution): void {
  const known = model.node[lead.version];
  const seen = known?.parent === lead.node[lead.version]?.parent ? known?.head : undefined;
  const isAlike = (a: string, b: string): boolean => a.at(-1) === b.at(-1);
  if (seen?.indent.row.text !== model.indent) lead.indent = model.indent;
  const isRestyled = seen
    ? isAlike(seen.opener.marker, lead.marker) && !isAlike(seen.opener.marker, model.marker)
    : isNumbered(lead) === isNumbered(model) && !isAlike(lead.marker, model.marker);
  if (isRestyled) lead.marker = model.marker;

  const part = lead.node[lead.version] as Part;
  const before = sibling(part, -1);
  const isUndisturbed = run.nodes.of(before) === model.node && seen?.opener.marker === model.marker;
  const repeatsNumber = before?.head?.opener.marker === lead.head.opener.marker;
  if (isNumbered(lead) && isAlike(lead.marker, model.marker) && !isUndisturbed && !repeatsNumber) {
    lead.marker = nextMarker(model.marker);
  }
}

/** Whether a side has the item just so, after the same neighbour. Then it needs no adjusting. */
function isAsWritten(
  lead: Lead,
  previous: Lead | undefined,
  above: Node | undefined,
  run: Resolution,
): boolean {
  const matches = (own: Lead | undefined, part: Part | undefined): boolean =>
    own?.marker === part?.head?.opener.marker && own?.head.indent.inner === part?.head?.indent.inner;
  return SIDES.some((side) => {
    const part = lead.node[side];
    const before = part && sibling(part, -1);
    const isMoved = previous && previous.indent !== before?.head?.indent.row.text;
    return run.nodes.of(before) === above && !isMoved && matches(lead, part) && matches(previous, before);
  });
}

/** The marker that starts the list that an item was in. */
function firstMarker(part: Part): string | undefined {
  const kind = part.head?.opener.marker.at(-1);
  let first = part;
  for (
    let other = sibling(part, -1);
    other?.head?.opener.marker.at(-1) === kind && other;
    other = sibling(other, -1)
  )
    first = other;
  return first.head?.opener.marker;
}

/** The head's line with `body`, and the margin of what is inside it. */
export function written(lead: Lead, body: string, around: Margin): { text: string; margin: Margin } {
  const { head, indent, marker, node, version } = lead;
  const start = indent + marker + (spaceOf(head) || (body && " "));
  const text = start + body;
  if (text === head.row.text && samePath(head.indent.margin.path, around.path)) {
    return { text, margin: (node[version] as Part).margin };
  }
  const column = contentColumn(text, { type: "item", marker, start: indent.length, content: start.length });
  const path = [...around.path, ...head.between];
  return { text, margin: { path: [...path, column - enter(text, path).column], indent } };
}

/** One for each of `siblings` that is an item. */
export function leadsOf(siblings: readonly Node[], margin: Margin, run: Resolution): (Lead | undefined)[] {
  const leads = siblings.map((node) => ownLead(node, margin, run));
  const isNewcomer = ({ node }: Lead): boolean => run.parentIn("base", node) !== run.parents.get(node);
  const isBeside = (lead: Lead, other: Lead | undefined): other is Lead =>
    other !== undefined &&
    sameNesting(lead.head.between, other.head.between) &&
    /^[\s>]*$/.test(other.indent);

  for (const [at, lead] of leads.entries()) {
    if (!lead) continue;
    const previous = leads[at - 1];
    if (isBeside(lead, previous)) {
      if (isNewcomer(lead)) conform(lead, previous, run);
      if (isAsWritten(lead, previous, siblings[at - 1], run)) continue;
      // Siblings that were indented unevenly could now fall under the item above.
      const depth = widthOf(previous.indent + previous.marker + (spaceOf(previous.head) || " "));
      if (widthOf(lead.indent) >= depth) lead.indent = previous.indent;
      if (isNumbered(previous) || !isNumbered(lead)) continue;
    } else if (isNewcomer(lead)) {
      let next = at + 1;
      while (leads[next] && isNewcomer(leads[next] as Lead)) next++;
      const model = leads[next];
      if (isBeside(lead, model)) {
        const { marker } = lead;
        conform(lead, model, run);
        if (isNumbered({ marker }) && marker.at(-1) === lead.marker.at(-1)) lead.marker = marker;
      }
    }
    if (isAsWritten(lead, previous, siblings[at - 1], run)) continue;
    // As in an edit, a list's new first item takes the old first number.
    const first = isNumbered(lead) ? firstMarker(lead.node[lead.version] as Part) : undefined;
    if (first?.at(-1) === lead.marker.at(-1) && first) lead.marker = first;
  }
  return leads;
}
