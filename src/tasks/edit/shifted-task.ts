// Turns the position that a task has in an excerpt into its position in the file.
import type { Point } from "unist";
import type { TextSize } from "../../markdown/excerpt.ts";
import type { Task } from "../types.ts";

export function shiftedTask(task: Task, { lines, length }: TextSize): Task {
  const shifted = ({ line, column, offset = 0 }: Point): Point => ({
    line: line + lines,
    column,
    offset: offset + length,
  });
  const spans = Object.entries(task.spans).map(([name, { start, end }]) => [
    name,
    { start: start + length, end: end + length },
  ]);
  return {
    ...task,
    position: { start: shifted(task.position.start), end: shifted(task.position.end) },
    spans: Object.fromEntries(spans),
  };
}
