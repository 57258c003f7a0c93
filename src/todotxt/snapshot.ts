// One version of a todo.txt: its text, its rows, and the two look-ups that reading and editing both need.
import { TaskError } from "../text/error.ts";
import { lineStarts } from "../text/lines.ts";
import { quote } from "../text/plain.ts";
import type { IdMemory } from "./ids.ts";
import { rowsWithHandles, type TodoTxtRow } from "./row.ts";

/** Making the Map of ids costs as much as a dozen searches, and most snapshots are asked for only one or two ids. */
const SEARCHES_BEFORE_MAP = 8;

export class TodoTxtSnapshot {
  readonly source: string;
  readonly rows: readonly TodoTxtRow[];
  readonly ids: IdMemory;
  #searches = 0;
  #offsets: Uint32Array | undefined;
  #indexes: Map<string, number> | undefined;

  constructor(source: string, rows: readonly TodoTxtRow[], ids: IdMemory) {
    this.source = source;
    this.rows = rows;
    this.ids = ids;
  }

  /** Where the row at `index` starts in the text. The index after the last row gives the end of the text. */
  offsetOf(index: number): number {
    this.#offsets ??= lineStarts(this.source, this.rows);
    return this.#offsets[index] as number;
  }

  /** The index of the task that has exactly this id. */
  indexOfExact(id: string): number | undefined {
    if (this.#searches++ < SEARCHES_BEFORE_MAP) {
      const candidates = rowsWithHandles(this.rows, new Set(this.ids.unusualHandles).add(id));
      const row = candidates.find((candidate) => candidate.id === id);
      return row && this.rows.indexOf(row);
    }
    this.#indexes ??= new Map(this.rows.map((row, index) => [row.id, index]));
    return this.#indexes.get(id);
  }

  /** The index of the task with this id: exactly, or else ignoring case if only one matches. */
  indexOf(id: unknown): number | undefined {
    if (typeof id !== "string" || id === "") return undefined;
    const exact = this.indexOfExact(id);
    if (exact !== undefined) return exact;
    const [only, another] = this.rows.filter((row) => row.id.toLowerCase() === id.toLowerCase());
    return only && !another ? this.indexOfExact(only.id) : undefined;
  }
}

export function unknownTodoTxtId(id: unknown): TaskError {
  return new TaskError(
    "not-found",
    `No task has the id ${quote(String(id))}: its line may have been removed or reworded. List the tasks for their current ids.`,
  );
}
