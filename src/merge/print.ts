// Writes a resolution out as lines, and checks by parsing them that each is what it was meant to be.
import { type Blocks, reparseBlocks } from "../markdown/blocks.ts";
import { prefixOf } from "../markdown/prefix.ts";
import { NONE, type Row } from "../markdown/rows.ts";
import { blankLine, type Planned, readsAs } from "../markdown/step.ts";
import type { Content } from "./content.ts";
import { type Lead, leadsOf, placed, sameNesting, written } from "./leads.ts";
import type { Node } from "./nodes.ts";
import { orderChildren } from "./order.ts";
import { type Margin, NO_MARGIN, type Part, type Piece } from "./parts.ts";
import { parseNear } from "./reparse.ts";
import type { Resolution } from "./resolution.ts";
import { settle } from "./sides.ts";
import { gapBetween, gapText } from "./spacing.ts";

/**
 * A line of the result. The first line of a node names it, with the blank line that would set it
 * apart, and an address that differs between resolutions only if the node is under something else.
 */
export interface Printed extends Planned {
  readonly start?: { readonly node: Node; readonly blank: Planned; readonly address: string };
}

/** Each repair reads the text again, so their number is bounded. */
const MAX_REPAIRS = 500;

const items = (row: Pick<Planned, "opens">): Planned["opens"] =>
  row.opens.filter(({ type }) => type === "item");

function printPiece(piece: Piece, margin: Margin, first: boolean): Printed {
  const { row, inner } = piece;
  const text = placed(piece, margin);
  return {
    text: inner === "" && text !== row.text ? prefixOf(margin.path).trimEnd() : text,
    ending: row.ending,
    path: [...margin.path, ...row.path.slice(piece.margin.path.length)],
    opens: NONE,
    leaf: row.leaf,
    first,
  };
}

function printItem(lead: Lead, content: Content, around: Margin): { lines: Printed[]; margin: Margin } {
  const { text, margin } = written(lead, content.body, around);
  const { row } = content.from.head ?? lead.head;
  const { base, ours, theirs } = lead.node;
  const endingOf = (part: Part | undefined): string | undefined => part?.head?.row.ending;
  const head = {
    text,
    ending: settle({ base: endingOf(base), ours: endingOf(ours), theirs: endingOf(theirs) }) ?? row.ending,
    path: [...margin.path, ...row.path.slice(content.from.margin.path.length)],
    opens: items(row),
    leaf: content.lines.at(-1)?.row.leaf ?? row.leaf,
    first: row.first,
  };
  return { lines: [head, ...content.lines.map((piece) => printPiece(piece, margin, false))], margin };
}

export function print(run: Resolution): Printed[] {
  const printed: Printed[] = [];
  const printChildren = (parent: Node, around: Margin, home: string): void => {
    const children = orderChildren(parent, run);
    const leads = leadsOf(children, around, run);
    for (const [at, node] of children.entries()) {
      const content = run.contents.get(node) as Content;
      const [lead, above] = [leads[at], leads[at - 1]];
      const between =
        lead && above && sameNesting(lead.head.between, above.head.between) ? lead.head.between : NONE;
      const address = `${home}/${node.ours?.index},${node.theirs?.index}`;
      const blank = blankLine([...around.path, ...between]);
      const gap = gapBetween(children[at - 1], node, run);
      if (gap === "blank") printed.push(blank);
      else for (const piece of gap) printed.push(printPiece(piece, around, false));

      const { lines, margin } = lead
        ? printItem(lead, content, around)
        : {
            lines: content.lines.map((piece, line) => printPiece(piece, around, line === 0)),
            margin: around,
          };
      for (const line of lines)
        printed.push(line === lines[0] ? { ...line, start: { node, blank, address } } : line);
      printChildren(node, margin, address);
    }
  };
  printChildren(run.nodes.root, NO_MARGIN, "");

  const { base, ours, theirs } = run.nodes.root as Required<Node>;
  const ends = { base: gapText(base.gap), ours: gapText(ours.gap), theirs: gapText(theirs.gap) };
  for (const piece of (settle(ends) === ends.ours ? ours : theirs).gap) {
    printed.push(printPiece(piece, NO_MARGIN, false));
  }
  return printed;
}

function isAsPlanned(row: Row | undefined, line: Printed): boolean {
  const isGap = (each: Planned): boolean => !each.leaf && items(each).length === 0;
  return isGap(line) ? !row || isGap(row) : readsAs(row, line);
}

/**
 * Adds a blank line wherever one node would run on into the next. Gives the parsed text, or nothing if that is
 * not enough to make every line read as planned. `near` is a text that it can be parsed from quickly.
 */
export function makeSound(lines: Printed[], textOf: () => string, near: Blocks): Blocks | undefined {
  let blocks = near;
  const repaired = new Set<Printed>();
  while (repaired.size < MAX_REPAIRS) {
    blocks = (repaired.size === 0 ? parseNear : reparseBlocks)(blocks, textOf());
    const { rows } = blocks;
    const wrong = lines.findIndex((line, at) => !isAsPlanned(rows[at], line));
    if (wrong < 0) return blocks;
    // A line that does start a block is the wrong kind because of what follows it, as with an underline.
    const from = wrong + Number(rows[wrong]?.first === true && rows[wrong]?.leaf !== lines[wrong]?.leaf);
    const at = lines.findIndex((line, index) => index >= from && line.start);
    const line = lines[at];
    if (!line?.start || repaired.has(line)) return undefined;
    repaired.add(line);
    lines.splice(at, 0, line.start.blank);
  }
  return undefined;
}
