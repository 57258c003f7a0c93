// The façade over the rows of a todo.txt: an immutable document whose edits give changes.
import { localDay, requireDay } from "../tasks/dates.ts";
import { decode } from "../text/decode.ts";
import { checkTextSize } from "../text/limits.ts";
import { bomLength } from "../text/lines.ts";
import { applySplices } from "../text/splice.ts";
import { edit, notFound, type State } from "./edit.ts";
import { identify } from "./ids.ts";
import { type Row, rankOf, readRows } from "./row.ts";
import { indexOfId, tableOf } from "./table.ts";
import { taskOf } from "./task.ts";
import type {
  IdClaim,
  TodoTxtChange,
  TodoTxtDocument,
  TodoTxtFields,
  TodoTxtOperation,
  TodoTxtOptions,
  TodoTxtTask,
} from "./types.ts";

function stateOf(source: string, claims: readonly IdClaim[], known?: readonly Row[]): State {
  checkTextSize(source);
  const rows = readRows(source, known);
  return { source, ...identify(rows, claims), table: tableOf(rows, bomLength(source)) };
}

class Document implements TodoTxtDocument {
  readonly source: string;
  readonly claims: readonly IdClaim[];
  readonly #state: State;
  readonly #today: string | undefined;
  /** Tasks are made on first use, so that an edit of one does not pay for them all. */
  readonly #made = new Map<number, TodoTxtTask>();
  #tasks: readonly TodoTxtTask[] | undefined;
  #sorted: readonly TodoTxtTask[] | undefined;

  constructor(state: State, today: string | undefined) {
    this.source = state.source;
    this.claims = state.claims;
    this.#state = state;
    this.#today = today;
  }

  get today(): string {
    return this.#today ?? localDay();
  }

  get tasks(): readonly TodoTxtTask[] {
    this.#tasks ??= this.#state.table.rows.flatMap((row, index) => (row.task ? this.#task(index) : []));
    return this.#tasks;
  }

  get sorted(): readonly TodoTxtTask[] {
    this.#sorted ??= this.tasks.toSorted((a, b) => rankOf(a.done, a.priority) - rankOf(b.done, b.priority));
    return this.#sorted;
  }

  get(id: string): TodoTxtTask | undefined {
    const index = indexOfId(this.#state.table, id);
    return index === -1 ? undefined : this.#task(index);
  }

  require(id: string): TodoTxtTask {
    const task = this.get(id);
    if (!task) throw notFound(id);
    return task;
  }

  withSource(text: string): TodoTxtDocument {
    return text === this.source
      ? this
      : new Document(stateOf(text, this.claims, this.#state.table.rows), this.#today);
  }

  add(fields: TodoTxtFields): TodoTxtChange<TodoTxtTask> {
    return this.apply([{ type: "add", fields }]) as TodoTxtChange<TodoTxtTask>;
  }

  edit(id: string, fields: TodoTxtFields): TodoTxtChange<TodoTxtTask> {
    return this.apply([{ type: "edit", id, fields }]) as TodoTxtChange<TodoTxtTask>;
  }

  remove(id: string): TodoTxtChange<TodoTxtTask> {
    return this.apply([{ type: "remove", id }]) as TodoTxtChange<TodoTxtTask>;
  }

  apply(operations: readonly TodoTxtOperation[]): TodoTxtChange {
    const outcome = edit(this.#state, operations, this.today);
    const { table, claims, watched, splices, repairs, subject, warnings } = outcome;
    const source = applySplices(this.source, splices);
    checkTextSize(source);
    const document =
      splices.length > 0 ? new Document({ source, table, claims, watched }, this.#today) : this;
    const removed = outcome.removed.map((index) => this.#task(index));
    const task = removed.find(({ id }) => id === subject) ?? document.get(subject ?? "");
    return { source: this.source, splices, repairs, document, task, removed, warnings };
  }

  #task(index: number): TodoTxtTask {
    const { rows, starts } = this.#state.table;
    const task = this.#made.get(index) ?? taskOf(rows[index] as Row, index, starts[index] ?? 0);
    this.#made.set(index, task);
    return task;
  }
}

/** Reads any text of up to 20 MB. Bytes must be UTF-8. */
export function parseTodoTxt(input: string | Uint8Array, options?: TodoTxtOptions | null): TodoTxtDocument {
  const { today, claims = [] } = options ?? {};
  const day = today === undefined ? undefined : requireDay(today, "today");
  return new Document(stateOf(decode(input, "The file"), claims), day);
}
