// A line of the file as read. It knows no offset, so a document shares its rows with the next one.
import { parse, type TaskLine } from "../../grammar/todo-txt.js";
import { handleOf } from "../tasks/ids.ts";
import { bomLength, type Line, splitLines } from "../text/lines.ts";

/** In a sort, a fence never moves and nothing crosses it. Priorities A to Z are the ranks 1 to 26. */
export const FENCE = 0;
const UNRANKED = 27;
const DONE = 28;
/** In a sort, an indented line goes with the line above. */
export const INDENTED = 29;

export interface Row extends Line {
  /** Undefined for a blank line or a comment. */
  readonly task: TaskLine | undefined;
  /** Empty if it is no task. */
  readonly id: string;
  /** What its id is unless a claim or a twin says otherwise. Ticking or ranking a task does not change it. */
  readonly handle: string;
  /** A task's rank, FENCE or INDENTED. */
  readonly key: number;
}

export function priorityOf({ priority, kept }: TaskLine): string | undefined {
  return (priority ?? kept)?.value.toUpperCase();
}

export function rankOf(done: boolean, priority: string | undefined): number {
  if (done) return DONE;
  return priority ? 1 + priority.charCodeAt(0) - "A".charCodeAt(0) : UNRANKED;
}

/** Whether a line has an undated `x` or a lowercase priority. */
export function hasLapse({ cross, completed, priority }: TaskLine): boolean {
  return cross ? !completed : /[a-z]/.test(priority?.value ?? "");
}

/** An indented `(a)` is far more often a point in someone's notes than a priority. */
export function needsRepair({ task }: Row): boolean {
  return task?.indent === 0 && hasLapse(task);
}

/** By default, its id is its handle. */
export function readRow(text: string, ending: string, id?: string): Row {
  const line = parse(text);
  const task = line.type === "task" ? line : undefined;
  const handle = task ? handleOf(`${task.created?.value ?? ""} ${task.text.value}`) : "";
  const rank = task ? rankOf(task.cross !== undefined, priorityOf(task)) : FENCE;
  const key = line.type !== "gap" && line.indent > 0 ? INDENTED : rank;
  return { text, ending, task, id: id ?? handle, handle, key };
}

/** Lines that are among `known` are not parsed again. Ids are not settled yet. */
export function readRows(source: string, known: readonly Row[] = []): Row[] {
  const byText = new Map(known.map((row) => [row.text, row]));
  return splitLines(source.slice(bomLength(source))).map(({ text, ending }) => {
    const row = byText.get(text);
    if (!row) return readRow(text, ending);
    return row.ending === ending && row.id === row.handle ? row : { ...row, ending, id: row.handle };
  });
}
