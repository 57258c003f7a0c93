// One line of the file, as it was read. A row holds no offset, so an edit shares the rows that it leaves alone
// with the next document.
import { type ParsedTask, parse } from "../../grammar/todo-txt.js";
import { handleOf } from "../tasks/names/ids.ts";
import { bomLength, type Line, splitLines } from "../text/lines.ts";

/**
 * How a sort treats a line. A number is the rank of a task, and lower ranks go first. A `divider` never
 * moves and no line crosses it. An `attached` line moves with the line above it.
 */
type TodoTxtSortKey = number | "divider" | "attached";

/** The priorities A to Z are the ranks 1 to 26. */
const NO_PRIORITY_RANK = 27;
export const DONE_RANK = 28;

/** The value of `pri:` that stands for no priority. */
export const NO_PRIORITY = "-";

const BUCKETS = 16_381;

export interface TodoTxtRow extends Line {
  /** Undefined for a blank line or a comment. */
  readonly task: ParsedTask | undefined;
  /** Empty if the line is no task. */
  readonly id: string;
  /** A hash of the creation date and the text. It is also the id, unless the task was reworded or has a twin. */
  readonly handle: string;
  /** A small number made from the handle. See `rowsWithHandles`. */
  readonly bucket: number;
  readonly sortKey: TodoTxtSortKey;
  /** Whether the line is not indented and has a lowercase priority or an undated `x`. See repair.ts. */
  readonly irregular: boolean;
}

/** The letter of a task's priority, in the case in which it is written. */
export function priorityLetter({ priority, priorityTag }: ParsedTask): string | undefined {
  const letter = (priority ?? priorityTag)?.value;
  return letter === NO_PRIORITY ? undefined : letter;
}

/** The letter of a task that starts with `(a)` to `(z)`. */
export function lowercaseLetter({ priority }: ParsedTask): string | undefined {
  return priority && priority.value >= "a" ? priority.value : undefined;
}

/** Open tasks rank by priority, and done tasks come after them all. */
export function todoTxtRank(done: boolean, priority: string | undefined): number {
  if (done) return DONE_RANK;
  return priority ? 1 + priority.toUpperCase().charCodeAt(0) - "A".charCodeAt(0) : NO_PRIORITY_RANK;
}

/** Ticking or ranking a task changes neither of the two things that are hashed. */
export function todoTxtHandle(created: string | undefined, text: string): string {
  return handleOf(`${created ?? ""} ${text}`);
}

function bucketOf(handle: string): number {
  return handle
    ? (handle.charCodeAt(0) * 3844 + handle.charCodeAt(1) * 62 + handle.charCodeAt(2)) % BUCKETS
    : 0;
}

/**
 * The rows that have one of these handles. Every edit asks this of the whole file, so most rows are ruled out
 * by their bucket, which is much quicker than looking up a string.
 */
export function rowsWithHandles(rows: readonly TodoTxtRow[], handles: ReadonlySet<string>): TodoTxtRow[] {
  const wanted = new Uint8Array(BUCKETS);
  for (const handle of handles) wanted[bucketOf(handle)] = 1;
  const found: TodoTxtRow[] = [];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as TodoTxtRow;
    if (wanted[row.bucket] === 1 && handles.has(row.handle)) found.push(row);
  }
  return found;
}

/**
 * A line such as `Work:` heads the lines below it. It cannot be told from a task that happens to end in a
 * colon, so it is still read as a task. A priority or a creation date shows that it is only a task.
 */
function isLabel(task: ParsedTask): boolean {
  return !task.created && !priorityLetter(task) && /[:：]$/.test(task.text.value);
}

function isIrregular(task: ParsedTask): boolean {
  const isUndated = task.doneMark !== undefined && !task.completed;
  return task.indent === 0 && (isUndated || lowercaseLetter(task) !== undefined);
}

/** Without `id`, the row's id is its handle. */
export function readTodoTxtRow(text: string, ending: string, id?: string): TodoTxtRow {
  const line = parse(text);
  const task = line.type === "task" ? line : undefined;
  const handle = task ? todoTxtHandle(task.created?.value, task.text.value) : "";
  let sortKey: TodoTxtSortKey = "divider";
  if (line.type !== "blank" && line.indent > 0) sortKey = "attached";
  else if (task && !isLabel(task)) sortKey = todoTxtRank(task.doneMark !== undefined, priorityLetter(task));
  const irregular = task !== undefined && isIrregular(task);
  return { text, ending, task, id: id ?? handle, handle, bucket: bucketOf(handle), sortKey, irregular };
}

/** Lines that are among `known` are not parsed again. Each id is the row's handle until `assignTodoTxtIds` has run. */
export function readTodoTxtRows(source: string, known: readonly TodoTxtRow[] = []): TodoTxtRow[] {
  const byText = new Map(known.map((row) => [row.text, row]));
  return splitLines(source.slice(bomLength(source))).map(({ text, ending }) => {
    const row = byText.get(text);
    if (!row) return readTodoTxtRow(text, ending);
    return row.ending === ending && row.id === row.handle ? row : { ...row, ending, id: row.handle };
  });
}
