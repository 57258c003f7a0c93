// The public face of a todo.txt: an immutable document whose edits give changes.
import { localDay, requireDay } from "../tasks/line/dates.ts";
import { decode } from "../text/decode.ts";
import { checkTextSize } from "../text/limits.ts";
import { memoized } from "../text/memo.ts";
import { editTodoTxt } from "./edit.ts";
import { assignTodoTxtIds } from "./ids.ts";
import { readTodoTxtRows, type TodoTxtRow, todoTxtRank } from "./row.ts";
import { TodoTxtSnapshot, unknownTodoTxtId } from "./snapshot.ts";
import { todoTxtTaskOf } from "./task.ts";
import type {
  IdClaim,
  TodoTxtChange,
  TodoTxtDocument,
  TodoTxtFields,
  TodoTxtOperation,
  TodoTxtOptions,
  TodoTxtTask,
} from "./types.ts";

function readSnapshot(
  source: string,
  claims: readonly IdClaim[],
  known?: readonly TodoTxtRow[],
): TodoTxtSnapshot {
  checkTextSize(source);
  const rows = readTodoTxtRows(source, known);
  return new TodoTxtSnapshot(source, rows, assignTodoTxtIds(rows, claims));
}

class TodoTxtView implements TodoTxtDocument {
  readonly source: string;
  readonly claims: readonly IdClaim[];
  readonly #snapshot: TodoTxtSnapshot;
  readonly #today: string | undefined;
  /** Tasks are made on first use, so that an edit of one does not pay for them all. */
  readonly #task = memoized((index: number) =>
    todoTxtTaskOf(this.#snapshot.rows[index] as TodoTxtRow, index, this.#snapshot.offsetOf(index)),
  );
  #tasks: readonly TodoTxtTask[] | undefined;
  #sorted: readonly TodoTxtTask[] | undefined;

  constructor(snapshot: TodoTxtSnapshot, today: string | undefined) {
    this.source = snapshot.source;
    this.claims = snapshot.ids.claims;
    this.#snapshot = snapshot;
    this.#today = today;
  }

  get today(): string {
    return this.#today ?? localDay();
  }

  get tasks(): readonly TodoTxtTask[] {
    this.#tasks ??= this.#snapshot.rows.flatMap((row, index) => (row.task ? this.#task(index) : []));
    return this.#tasks;
  }

  get sorted(): readonly TodoTxtTask[] {
    this.#sorted ??= this.tasks.toSorted(
      (a, b) => todoTxtRank(a.done, a.priority) - todoTxtRank(b.done, b.priority),
    );
    return this.#sorted;
  }

  get(id: string): TodoTxtTask | undefined {
    const index = this.#snapshot.indexOf(id);
    return index === undefined ? undefined : this.#task(index);
  }

  require(id: string): TodoTxtTask {
    const task = this.get(id);
    if (!task) throw unknownTodoTxtId(id);
    return task;
  }

  withSource(text: string): TodoTxtDocument {
    return text === this.source
      ? this
      : new TodoTxtView(readSnapshot(text, this.claims, this.#snapshot.rows), this.#today);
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
    const result = editTodoTxt(this.#snapshot, operations, this.today);
    const { snapshot, splices, repairs, subject, warnings } = result;
    const document = snapshot === this.#snapshot ? this : new TodoTxtView(snapshot, this.#today);
    const removed = result.removed.map((index) => this.#task(index));
    // A later operation of the same change may have removed a next instance again.
    const recurred = result.recurred.flatMap((id) => document.get(id) ?? []);
    const task = removed.find(({ id }) => id === subject) ?? document.get(subject ?? "");
    return { source: this.source, operations, splices, repairs, document, task, removed, recurred, warnings };
  }
}

/** Reads any text of up to 20 MB. Bytes must be UTF-8. */
export function parseTodoTxt(input: string | Uint8Array, options?: TodoTxtOptions | null): TodoTxtDocument {
  const { today, claims = [] } = options ?? {};
  const day = today === undefined ? undefined : requireDay(today, "today");
  return new TodoTxtView(readSnapshot(decode(input, "The file"), claims), day);
}
