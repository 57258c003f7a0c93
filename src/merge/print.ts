// Writes a resolution out as lines, and checks by parsing them that each is what it was meant to be.
import { type Blocks, reparseBlocks } from "../markdown/blocks.ts";
import { blankLine, type PlannedLine, readsAs } from "../markdown/checked-edit.ts";
import { prefixOf } from "../markdown/prefix.ts";
import { EMPTY_LIST, type Row } from "../markdown/rows.ts";
import { isGluedCaption } from "./glued-captions.ts";
import type { MergeNode } from "./nodes.ts";
import { orderChildren } from "./order.ts";
import { type MergePart, NO_MARGIN, type PartLine, type PartMargin } from "./parts.ts";
import { choosePrefixes, type ItemPrefix, lineInMargin, sameNesting, writeItemLine } from "./prefixes.ts";
import type { MergedContent, Resolution } from "./resolution.ts";
import { SIDES, VERSION_NAMES, winningValue } from "./sides.ts";
import { blankLinesBetween, gapText } from "./spacing.ts";

/** A line of the result, with how it is meant to read. */
export interface PrintedLine extends PlannedLine {
  /** Set on the first line of each node. */
  start?: {
    readonly node: MergeNode;
    /** The blank line to put above it, if markdown would otherwise read it as part of the block before. */
    readonly blank: PlannedLine;
    /** Names the node and its ancestors. It is the same in both resolutions unless they give the node other parents. */
    readonly address: string;
  };
}

/** Each repair reads the text again, so their number is bounded. */
const MAX_REPAIRS = 500;

const itemOpeners = (row: Pick<PlannedLine, "opens">): PlannedLine["opens"] =>
  row.opens.filter(({ type }) => type === "item");

function printLine(partLine: PartLine, margin: PartMargin, first: boolean): PrintedLine {
  const { row, inner } = partLine;
  const text = lineInMargin(partLine, margin);
  return {
    text: inner === "" && text !== row.text ? prefixOf(margin.path).trimEnd() : text,
    ending: row.ending,
    path: [...margin.path, ...row.path.slice(partLine.margin.path.length)],
    opens: EMPTY_LIST,
    leaf: row.leaf,
    first,
  };
}

function printItem(
  prefix: ItemPrefix,
  content: MergedContent,
  around: PartMargin,
): { lines: PrintedLine[]; margin: PartMargin } {
  const { text, margin } = writeItemLine(prefix, content.body, around);
  const { row } = content.from.head ?? prefix.head;
  const { base, ours, theirs } = prefix.node;
  const endingOf = (part: MergePart | undefined): string | undefined => part?.head?.row.ending;
  const head = {
    text,
    ending:
      winningValue({ base: endingOf(base), ours: endingOf(ours), theirs: endingOf(theirs) }) ?? row.ending,
    path: [...margin.path, ...row.path.slice(content.from.margin.path.length)],
    opens: itemOpeners(row),
    leaf: content.lines.at(-1)?.row.leaf ?? row.leaf,
    first: row.first,
  };
  return { lines: [head, ...content.lines.map((partLine) => printLine(partLine, margin, false))], margin };
}

/** Whether a node goes below its parent's item, with no indent. */
function followsStep(node: MergeNode, { tree, parents }: Resolution): boolean {
  const [ours, theirs, base] = VERSION_NAMES.map((version) =>
    tree.parentIn(version, node) === parents.get(node) ? Boolean(node[version]?.followsStep) : undefined,
  );
  return Boolean(winningValue({ base, ours: ours ?? theirs, theirs: theirs ?? ours }));
}

export function printResolution(resolution: Resolution): PrintedLine[] {
  const printed: PrintedLine[] = [];
  const printSiblings = (
    children: readonly MergeNode[],
    around: PartMargin,
    home: string,
    before?: MergeNode,
  ): void => {
    const prefixes = choosePrefixes(children, around, resolution);
    for (const [at, node] of children.entries()) {
      const content = resolution.contents.get(node) as MergedContent;
      const [prefix, above] = [prefixes[at], prefixes[at - 1]];
      const between =
        prefix && above && sameNesting(prefix.head.between, above.head.between)
          ? prefix.head.between
          : EMPTY_LIST;
      const address = `${home}/${node.ours?.index},${node.theirs?.index}`;
      const blank = blankLine([...around.path, ...between]);
      const gap = blankLinesBetween(children[at - 1] ?? before, node, resolution);
      if (gap === "blank") printed.push(blank);
      else for (const partLine of gap) printed.push(printLine(partLine, around, false));

      // The archive of a Kanban board starts with two blocks: its rule and its heading.
      const isSection = content.from.kind === "section";
      const { lines, margin } = prefix
        ? printItem(prefix, content, around)
        : {
            lines: content.lines.map((partLine, line) =>
              printLine(partLine, around, line === 0 || (isSection && partLine.row.first)),
            ),
            margin: around,
          };
      if (lines[0]) lines[0].start = { node, blank, address };
      for (const line of lines) printed.push(line);
      const below = orderChildren(node, resolution);
      if (below.length === 0) continue;
      // Only a step at the top level can be followed by its notes.
      const isOutside = (child: MergeNode): boolean =>
        around.path.length === 0 && followsStep(child, resolution);
      const inside = below.filter((child) => !isOutside(child));
      printSiblings(inside, margin, address);
      printSiblings(below.filter(isOutside), around, address, inside.at(-1));
    }
  };
  printSiblings(orderChildren(resolution.tree.root, resolution), NO_MARGIN, "");

  const { base, ours, theirs } = resolution.tree.root as Required<MergeNode>;
  const ends = { base: gapText(base.gap), ours: gapText(ours.gap), theirs: gapText(theirs.gap) };
  for (const partLine of (winningValue(ends) === ends.ours ? ours : theirs).gap) {
    printed.push(printLine(partLine, NO_MARGIN, false));
  }
  return printed;
}

function isAsPlanned(rows: readonly Row[], at: number, line: PrintedLine): boolean {
  // A caption needs no blank line above it if a side wrote it without one.
  const mayBeGlued = SIDES.some((side) => line.start?.node[side]?.isGlued);
  if (mayBeGlued && line.path.length === 0 && isGluedCaption(rows, at)) return true;
  const row = rows[at];
  const isGap = (each: PlannedLine): boolean => !each.leaf && itemOpeners(each).length === 0;
  return isGap(line) ? !row || isGap(row) : readsAs(row, line);
}

/**
 * Adds a blank line wherever one node would run on into the next. Gives the parsed text, or nothing if that is
 * not enough to make every line read as planned. `near` is a similar text, whose parse is reused.
 */
export function addNeededBlankLines(
  lines: PrintedLine[],
  textOf: () => string,
  near: Blocks,
): Blocks | undefined {
  let blocks = near;
  const repaired = new Set<PrintedLine>();
  while (repaired.size < MAX_REPAIRS) {
    blocks = reparseBlocks(blocks, textOf());
    const { rows } = blocks;
    const wrong = lines.findIndex((line, at) => !isAsPlanned(rows, at, line));
    if (wrong < 0) return blocks;
    // If the line does start a block, but of the wrong kind, the cause is below it, as when a `---` makes it a
    // heading. The blank line then goes above the next node instead.
    const from = wrong + Number(rows[wrong]?.first === true && rows[wrong]?.leaf !== lines[wrong]?.leaf);
    const at = lines.findIndex((line, index) => index >= from && line.start);
    const line = lines[at];
    if (!line?.start || repaired.has(line)) return undefined;
    repaired.add(line);
    lines.splice(at, 0, line.start.blank);
  }
  return undefined;
}
