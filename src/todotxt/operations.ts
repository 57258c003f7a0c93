// Carries out operations on a working copy of the rows. Repairs, sorting and splices come afterwards, in edit.ts.
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { idCandidates } from "./ids.ts";
import { nextTodoTxtInstance, recOf } from "./recur.ts";
import { letteredPoints, repairedLine } from "./repair.ts";
import { editedTodoTxtLine, newTodoTxtLine } from "./rewrite.ts";
import { readTodoTxtRow, type TodoTxtRow } from "./row.ts";
import { type TodoTxtSnapshot, unknownTodoTxtId } from "./snapshot.ts";
import type { TodoTxtFields, TodoTxtOperation } from "./types.ts";

/** A row keeps its index for the whole edit. New rows get the indexes after those of the old ones. */
export class TodoTxtDraft {
  /** A removed row is undefined. */
  readonly rows: (TodoTxtRow | undefined)[];
  /** The indexes of the rows in the order of the file, before it is sorted. */
  readonly order: number[];
  /** The indexes of the rows that were added, rewritten or removed. */
  readonly changed = new Set<number>();
  /** The indexes of the old rows that may need a repair. */
  readonly irregular: number[] = [];
  /** The indexes of the points of lettered lists, which are neither repaired nor sorted by their letters. */
  readonly points: Set<number>;
  /** The ids of the next instances that were added. */
  readonly recurred: string[] = [];
  readonly warnings: string[] = [];
  readonly #old: TodoTxtSnapshot;
  readonly #today: string;
  readonly #addedIndexes = new Map<string, number>();

  constructor(old: TodoTxtSnapshot, today: string) {
    this.rows = old.rows.slice();
    this.order = new Array(old.rows.length);
    for (let index = 0; index < old.rows.length; index++) {
      this.order[index] = index;
      if (old.rows[index]?.irregular) this.irregular.push(index);
    }
    this.points = letteredPoints(old.rows, this.irregular);
    this.#old = old;
    this.#today = today;
  }

  /** Gives the id of the task that the operation acted on. */
  perform(operation: TodoTxtOperation): string {
    if (operation.type === "add") return this.#add(newTodoTxtLine(operation.fields, this.#today));
    if (operation.type === "edit") return this.#edit(operation.id, operation.fields);
    if (operation.type === "remove") return this.#remove(operation.id);
    throw new TaskError("invalid-argument", "The type of an operation must be add, edit or remove.");
  }

  /** Gives the row at `index` another text. It keeps its id and its line ending. */
  rewrite(index: number, text: string): TodoTxtRow {
    const { ending, id } = this.rows[index] as TodoTxtRow;
    const row = readTodoTxtRow(text, ending, id);
    this.rows[index] = row;
    this.changed.add(index);
    return row;
  }

  /** The text of the row at `index`, with any repair that it needs. */
  repairedText(index: number): string {
    const { text, task, irregular } = this.rows[index] as TodoTxtRow;
    const isPoint = this.points.has(index) && !task?.doneMark;
    return task && irregular && !isPoint ? repairedLine(text, task, this.#today) : text;
  }

  #find(id: string): { index: number; row: TodoTxtRow } {
    const index = this.#addedIndexes.get(id) ?? this.#old.indexOf(id) ?? -1;
    const row = this.rows[index];
    if (!row) throw unknownTodoTxtId(id);
    return { index, row };
  }

  /** An id that a removed task had counts as taken, so that it never comes to name another task. */
  #isTaken(id: string): boolean {
    if (this.#addedIndexes.has(id) || this.#old.indexOfExact(id) !== undefined) return true;
    return this.#old.ids.claims.some((claim) => claim.id === id);
  }

  /** `position` is a place in `order`. The line gets its ending once the file is sorted. */
  #add(text: string, position = this.order.length): string {
    const row = readTodoTxtRow(text, "");
    const candidates = idCandidates(row.handle);
    let id = candidates.next().value;
    while (this.#isTaken(id)) id = candidates.next().value;
    const index = this.rows.length;
    this.rows.push({ ...row, id });
    this.order.splice(position, 0, index);
    this.changed.add(index);
    this.#addedIndexes.set(id, index);
    return id;
  }

  #remove(id: string): string {
    const { index, row } = this.#find(id);
    this.rows[index] = undefined;
    this.changed.add(index);
    return row.id;
  }

  #edit(id: string, fields: TodoTxtFields): string {
    const { index, row } = this.#find(id);
    // An edit that changes nothing must not repair the line either.
    if (editedTodoTxtLine(row.text, fields, this.#today) === row.text) return row.id;
    const edited = this.rewrite(index, editedTodoTxtLine(this.repairedText(index), fields, this.#today));
    const wasCompleted = edited.task?.doneMark && !row.task?.doneMark;
    if (wasCompleted && recOf(edited.task) !== undefined) this.#recur(index, edited, row);
    return row.id;
  }

  #recur(index: number, done: TodoTxtRow, open: TodoTxtRow): void {
    const claims = this.#old.ids.claims.filter((claim) => claim.id === done.id);
    const versions = [done, open, this.#old.rows[index] ?? open, ...claims];
    const handles = new Set(versions.map(({ handle }) => handle));
    const others = this.rows.filter((row): row is TodoTxtRow => row !== undefined && row !== done);
    const next = nextTodoTxtInstance(done, others, handles, this.#today);
    if (!next) return;
    if ("problem" in next) {
      this.warnings.push(
        `No next instance of ${quote(done.task?.text.value ?? "")} was made: ${next.problem}.`,
      );
    } else if ("existing" in next) {
      const { id, text } = next.existing;
      this.warnings.push(`The next instance is there already: ${id} ${quote(text.trim())}.`);
    } else {
      // It goes just above the done task, so that it stays in the same section and under the same parent.
      this.recurred.push(this.#add(next.line, this.order.indexOf(index)));
      if (this.points.has(index)) this.points.add(this.rows.length - 1);
    }
  }
}
