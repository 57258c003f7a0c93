// A change may bring a heading or a blank line with it. Undo leaves those that others have built on since.
import { invert } from "../store/lines/align.ts";
import { indentOf, isBlank, NONE, parentsOf } from "../store/lines/outline.ts";
import type { Triangle } from "../store/lines/replay.ts";
import type { Line } from "../text/lines.ts";
import { unmoved } from "../text/match.ts";

type Test = (index: number) => boolean;

/** The headings that would leave, though someone has put a line under them. */
function headingsInUse(lines: readonly Line[], leaves: Test, isTheirs: Test): Set<number> {
  const [parents, indentParents] = [parentsOf(lines, true), parentsOf(lines)];
  const headings = new Set<number>();
  lines.forEach((_, index) => {
    if (!isTheirs(index) || leaves(index)) return;
    let top = index;
    while ((indentParents[top] ?? NONE) !== NONE) top = indentParents[top] ?? NONE;
    for (let above = parents[top] ?? NONE; above !== NONE; above = parents[above] ?? NONE) {
      if (leaves(above)) headings.add(above);
    }
  });
  return headings;
}

/** The runs of lines that leave, each as the lines that stay above and below it. */
function* gapsIn(lines: readonly Line[], leaves: Test): Generator<[number, number]> {
  let above = NONE;
  for (let index = 0; index < lines.length; index++) {
    if (leaves(index)) continue;
    if (above !== NONE && index > above + 1) yield [above, index];
    above = index;
  }
}

/** Of the lines that an undo would take away, those that stay. */
export function needed({ today: { lines }, toToday }: Triangle, leaves: Test): Set<number> {
  const origins = invert(unmoved(toToday), lines.length);
  const isTheirs: Test = (index) => origins[index] === NONE;
  const kept = headingsInUse(lines, leaves, isTheirs);
  // A line that is at least as deep as the one it replaces needs the blank line that set that one off.
  const inherits = (heir: number, blank: number, old: number): boolean =>
    isBlank(lines[blank]) &&
    (kept.has(heir) || (isTheirs(heir) && indentOf(lines[old]) <= indentOf(lines[heir])));
  for (const [above, below] of gapsIn(lines, (index) => leaves(index) && !kept.has(index))) {
    if (isBlank(lines[above]) || isBlank(lines[below])) continue;
    if (inherits(below, above + 1, above + 2) || (kept.has(above) && isBlank(lines[above + 1])))
      kept.add(above + 1);
    else if (inherits(above, below - 1, below - 2)) kept.add(below - 1);
  }
  return kept;
}
