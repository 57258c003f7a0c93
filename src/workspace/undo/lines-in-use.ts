// A change may bring a heading or a blank line along with a task. Undo keeps such a line if later lines need it.
import { isEmptyLine, marginWidth, ownerLines, parentLines } from "../../store/lines/outline.ts";
import type { TrackedChange } from "../../store/lines/track.ts";
import { invertMatches, NO_MATCH, unmoved } from "../../text/match.ts";

/** A question about one of today's lines, by its index. */
type LineTest = (index: number) => boolean;

/** The headings that the undo would remove, though someone else has put a line under them. */
function headingsInUse(
  { syntax, today: { lines } }: TrackedChange,
  leaves: LineTest,
  isNewOrMoved: LineTest,
): Set<number> {
  const [owners, parents] = [ownerLines(syntax, lines), parentLines(syntax, lines)];
  const headings = new Set<number>();
  for (const index of lines.keys()) {
    if (!isNewOrMoved(index) || leaves(index)) continue;
    // From a subtask, go up to its top-level task. The owners of that task are all headings.
    let top = index;
    while ((parents[top] ?? NO_MATCH) !== NO_MATCH) top = parents[top] ?? NO_MATCH;
    for (let above = owners[top] ?? NO_MATCH; above !== NO_MATCH; above = owners[above] ?? NO_MATCH) {
      if (leaves(above)) headings.add(above);
    }
  }
  return headings;
}

/** For each run of lines that the undo removes, the lines that stay directly above and below it. */
function* edgesOfGaps(length: number, leaves: LineTest): Generator<[above: number, below: number]> {
  let above: number | undefined;
  for (let index = 0; index < length; index++) {
    if (leaves(index)) continue;
    if (above !== undefined && index > above + 1) yield [above, index];
    above = index;
  }
}

/** Of today's lines that an undo would take away, those that must stay. */
export function markdownLinesInUse(change: TrackedChange, leaves: LineTest): Set<number> {
  const { syntax, today, toToday } = change;
  const origins = invertMatches(unmoved(toToday), today.lines.length);
  const isNewOrMoved: LineTest = (index) => origins[index] === NO_MATCH;
  const isEmpty: LineTest = (index) => isEmptyLine(syntax, today.lines[index]);
  const widthAt = (index: number): number => marginWidth(syntax, today.lines[index]);
  const kept = headingsInUse(change, leaves, isNewOrMoved);

  // The `blank` line set the line `leaving` apart, say from a paragraph. The `successor` in its place needs that too.
  const needsBlank = (successor: number, blank: number, leaving: number): boolean =>
    isEmpty(blank) &&
    (kept.has(successor) || (isNewOrMoved(successor) && widthAt(leaving) <= widthAt(successor)));
  for (const [above, below] of edgesOfGaps(
    today.lines.length,
    (index) => leaves(index) && !kept.has(index),
  )) {
    if (isEmpty(above) || isEmpty(below)) continue;
    if (needsBlank(below, above + 1, above + 2) || (kept.has(above) && isEmpty(above + 1)))
      kept.add(above + 1);
    else if (needsBlank(above, below - 1, below - 2)) kept.add(below - 1);
  }
  return kept;
}
