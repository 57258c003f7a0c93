// The façade over the rows of a todo.txt: an immutable document whose edits give changes.
import { localDay, requireDay } from "../tasks/dates.ts";
import { decode } from "../text/decode.ts";
import { checkTextSize } from "../text/limits.ts";
import { applySplices } from "../text/splice.ts";
import { edit, indexOfId, notFound, type State } from "./edit.ts";
import { identify } from "./ids.ts";
import { type Row, readRows, startsOf } from "./row.ts";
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
  return { source, rows, ...identify(rows, claims) };
}

class Document implements TodoTxtDocument {
  readonly source: string;
  readonly claims: readonly IdClaim[];
  readonly #state: State;
  readonly #starts: Uint32Array;
  readonly #today: string | undefined;
  /** Tasks are made on first use, so that an edit of one does not pay for them all. */
  readonly #made = new Map<number, TodoTxtTask>();
  #tasks: readonly TodoTxtTask[] | undefined;
  #sorted: readonly TodoTxtTask[] | undefined;

  constructor(state: State, today: string | undefined) {
    this.source = state.source;
    this.claims = state.claims;
    this.#state = state;
    this.#starts = startsOf(state.source, state.rows);
    this.#today = today;
  }

  get today(): string {
    return this.#today ?? localDay();
  }

  get tasks(): readonly TodoTxtTask[] {
    this.#tasks ??= this.#state.rows.flatMap((row, index) => (row.task ? this.#task(index) : []));
    return this.#tasks;
  }

  get sorted(): readonly TodoTxtTask[] {
    const rank = ({ line }: TodoTxtTask): number => this.#state.rows[line - 1]?.rank ?? 0;
    this.#sorted ??= this.tasks.toSorted((a, b) => rank(a) - rank(b));
    return this.#sorted;
  }

  get(id: string): TodoTxtTask | undefined {
    const index = indexOfId(this.#state.rows, id);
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
      : new Document(stateOf(text, this.claims, this.#state.rows), this.#today);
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
    const outcome = edit(this.#state, this.#starts, operations, this.today);
    const { rows, claims, watched, splices, repairs, subject, warnings } = outcome;
    const source = applySplices(this.source, splices);
    checkTextSize(source);
    const document = splices.length > 0 ? new Document({ source, rows, claims, watched }, this.#today) : this;
    const removed = outcome.removed.map((index) => this.#task(index));
    const task = removed.find(({ id }) => id === subject) ?? document.get(subject ?? "");
    return { source: this.source, splices, repairs, document, task, removed, warnings };
  }

  #task(index: number): TodoTxtTask {
    const task =
      this.#made.get(index) ?? taskOf(this.#state.rows[index] as Row, index, this.#starts[index] ?? 0);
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
