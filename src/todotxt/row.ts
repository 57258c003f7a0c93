// A line of the file as read. It knows no offset, so a document shares its rows with the next one.
import { parse, type TaskLine } from "../../grammar/todo-txt.js";
import { handleOf } from "../tasks/ids.ts";
import { bomLength, type Line, splitLines } from "../text/lines.ts";

const UNRANKED = 26;
const DONE = 27;

export interface Row extends Line {
  /** Undefined for a blank line or a comment. */
  readonly task: TaskLine | undefined;
  /** Empty if it is no task. */
  readonly id: string;
  /** What its id is unless a claim or a twin says otherwise. Ticking or ranking a task does not change it. */
  readonly handle: string;
  /** In a sort, a fence never moves and nothing crosses it, and an indented line goes with the line above. */
  readonly role: "fence" | "indented" | "head";
  readonly rank: number;
  /** `lapse` is what a write repairs. `binary` forbids a write. */
  readonly flaw: "lapse" | "binary" | undefined;
}

export function priorityOf({ priority, kept }: TaskLine): string | undefined {
  return (priority ?? kept)?.value.toUpperCase();
}

export function rankOf(task: TaskLine): number {
  if (task.cross) return DONE;
  const priority = priorityOf(task);
  return priority ? priority.charCodeAt(0) - "A".charCodeAt(0) : UNRANKED;
}

export function hasLapse({ cross, completed, priority }: TaskLine): boolean {
  return cross ? !completed : /[a-z]/.test(priority?.value ?? "");
}

function flawOf(text: string, task: TaskLine | undefined): Row["flaw"] {
  if (text.includes("\0")) return "binary";
  // An indented `(a)` is far more often a point in someone's notes than a priority.
  return task?.indent === 0 && hasLapse(task) ? "lapse" : undefined;
}

export function readRow(text: string, ending: string): Row {
  const line = parse(text);
  const task = line.type === "task" ? line : undefined;
  const handle = task ? handleOf(`${task.created?.value ?? ""} ${task.text.value}`) : "";
  const role = line.type !== "gap" && line.indent > 0 ? "indented" : task ? "head" : "fence";
  return {
    text,
    ending,
    task,
    id: handle,
    handle,
    role,
    rank: task ? rankOf(task) : 0,
    flaw: flawOf(text, task),
  };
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

/** The offset of each row of `source`, and last its length. */
export function startsOf(source: string, rows: readonly Row[]): Uint32Array {
  const starts = new Uint32Array(rows.length + 1);
  let offset = bomLength(source);
  for (let index = 0; index < rows.length; index++) {
    const { text, ending } = rows[index] as Row;
    starts[index] = offset;
    offset += text.length + ending.length;
  }
  starts[rows.length] = offset;
  return starts;
}
