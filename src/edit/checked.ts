// Every edit of a page's body goes through here, but for that of a table's rows. The result is read again, and counts only if each line outside the edit
// is the same kind of block as before, in the same section and the same containers.
import { type Blocks, isBlankAt, parseBlocks, rowAt } from "../markdown/blocks.ts";
import {
  applyFirstSafe,
  blankLine,
  type CheckedEdit,
  type LinePlan,
  type PlannedLine,
} from "../markdown/checked-edit.ts";
import { EMPTY_LIST, restOfLeaf } from "../markdown/rows.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { firstIndex } from "../text/search.ts";
import { composeSplices } from "../text/splice.ts";
import { containersIn, unpairedLines } from "./containers.ts";
import { sectionsIn } from "./sections.ts";

export const BLANK: PlannedLine = blankLine(EMPTY_LIST);

/**
 * To remark, a closer right below a table is one more row, and one below HTML more of that. These are such lines from `line` on, as
 * they read once they stand alone. What was HTML must stay HTML.
 */
function freedLines({ rows }: Blocks, line: number): PlannedLine[] {
  const { leaf, first } = rows[line] ?? {};
  if (first || (leaf !== "table" && leaf !== "html")) return [];
  const texts = rows.slice(line, line + 1 + restOfLeaf(rows, line).length).map(({ text }) => text);
  const freed = parseBlocks(texts.join("\n")).rows.map((row, at) => ({
    ...row,
    ending: "",
    origin: line + at,
  }));
  return leaf === "table" || freed.every((row) => row.leaf === "html") ? freed : [];
}

/** The ways to write a plan, the plainest first. The others have a blank line above or below. */
function* waysToWrite(blocks: Blocks, { from, to, lines }: LinePlan): Generator<LinePlan> {
  const freed = freedLines(blocks, to);
  const end = to + freed.length;
  for (const above of [[], [BLANK]]) {
    yield { from, to, lines: [...above, ...lines] };
    if (end > to) yield { from, to: end, lines: [...above, ...lines, ...freed] };
    yield { from, to: end, lines: [...above, ...lines, BLANK, ...freed] };
  }
}

/** What is wrong with the sections and containers after an edit, if anything. */
function harmOf(before: Blocks, { blocks: after, follow = (line) => line }: CheckedEdit): string | undefined {
  const closers = new Set(containersIn(after).map(({ first, last }) => `${first} ${last}`));
  const broken = containersIn(before).find(({ first, last }) => {
    const ends = [follow(first), follow(last)];
    return ends.some((line) => line >= 0) && !closers.has(ends.join(" "));
  });
  if (broken) return `the container that opens on line ${broken.first + 1} would end elsewhere`;
  const were = new Set(unpairedLines(before).map((line) => before.rows[line]?.text));
  const unpaired = unpairedLines(after).map((line) => rowAt(after, line).text);
  if (unpaired.length > unpairedLines(before).length)
    return `${quote(unpaired.find((text) => !were.has(text)) ?? unpaired[0] ?? "")} would lack its opener or its closer`;

  const sections = sectionsIn(after);
  const adopted = sectionsIn(before).find(({ heading, parent }) => {
    const line = follow(heading.last);
    if (line < 0) return false;
    const now = sections[firstIndex(sections, (each) => each.heading.last >= line)];
    return now?.heading.last !== line || now.parent?.heading.last !== (parent && follow(parent.heading.last));
  });
  return adopted && `the section on line ${adopted.heading.line + 1} would become part of another`;
}

export function unsafeEdit(harm: string): TaskError {
  return new TaskError("unsafe-edit", `Nothing was changed, because ${harm}.`);
}

/** For an edit whose lines have been checked already. */
export function checkedStep<Step extends CheckedEdit>(before: Blocks, step: Step | undefined): Step {
  if (!step)
    throw unsafeEdit(
      "the new text or the text around it would read differently. Close any code fence, comment or HTML in the value",
    );
  const harm = harmOf(before, step);
  if (harm) throw unsafeEdit(harm);
  return step;
}

export function rewriteLines(blocks: Blocks, plan: LinePlan): CheckedEdit {
  return checkedStep(blocks, applyFirstSafe(blocks, waysToWrite(blocks, plan)));
}

/** One edit of the two. `second` was made to what `first` gave. */
export function bothSteps(first: CheckedEdit, second: CheckedEdit): CheckedEdit {
  return {
    blocks: second.blocks,
    splices: composeSplices(first.splices, first.blocks.source, second.splices),
  };
}

/** Takes out whole blocks with the blank lines on one side, and leaves `kept` in their place. */
export function removeBlocks(
  blocks: Blocks,
  first: number,
  last: number,
  kept: readonly PlannedLine[] = [],
): CheckedEdit {
  if (kept.length > 0) return rewriteLines(blocks, { from: first, to: last + 1, lines: kept });
  let [from, to] = [first, last + 1];
  while (isBlankAt(blocks, to)) to++;
  // What ends a page or a container has no gap below it that could go.
  const isLast = to === blocks.rows.length || containersIn(blocks).some((each) => each.last === to);
  if (isLast || to === last + 1) {
    to = last + 1;
    while (isBlankAt(blocks, from - 1)) from--;
  }
  return rewriteLines(blocks, { from, to, lines: [] });
}
