// The two slips that a write corrects, a lowercase priority and an `x` with no date, and the lines that only
// look like them.
import type { ParsedTask } from "../../grammar/todo-txt.js";
import { applySplices } from "../text/splice.ts";
import { lowercaseLetter, type TodoTxtRow } from "./row.ts";

/** `line` with today's date after an undated `x`, or with a capital in place of an open task's `(a)`. */
export function repairedLine(line: string, task: ParsedTask, today: string): string {
  const { doneMark, completed, priority } = task;
  if (doneMark) return completed ? line : applySplices(line, [{ ...doneMark, text: `x ${today}` }]);
  return priority ? applySplices(line, [{ ...priority, text: `(${priority.value.toUpperCase()})` }]) : line;
}

/**
 * The indexes among `candidates` that are points of a lettered list, such as `(a)`, `(b)`, `(c)`. Their letters are
 * not priorities. Two lines are such points if their letters rise and only blank or indented lines lie between
 * them. A letter may be missing, so that the list is still one after a point is deleted.
 */
export function letteredPoints(rows: readonly TodoTxtRow[], candidates: readonly number[]): Set<number> {
  const points = new Set<number>();
  const letterOf = (row: TodoTxtRow | undefined): string | undefined =>
    row?.task && lowercaseLetter(row.task);
  const isPassedOver = (row: TodoTxtRow | undefined): boolean =>
    row?.sortKey === "attached" || row?.text.trim() === "";
  for (const index of candidates) {
    const letter = letterOf(rows[index]);
    if (!letter) continue;
    let above = index - 1;
    while (isPassedOver(rows[above])) above--;
    const previous = letterOf(rows[above]);
    if (previous && previous < letter) points.add(above).add(index);
  }
  return points;
}
