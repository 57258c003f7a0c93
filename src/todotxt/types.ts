// Every public type of the todo.txt view, with its documentation.
import type { Span, Splice } from "../text/splice.ts";

/** A `+project`, `@context` or `key:value`. Its span covers the whole word. */
export interface TodoTxtTag extends Span {
  readonly type: "project" | "context" | "metadata";
  /** Only metadata has a key. */
  readonly key?: string;
  /** Without the sign or the key. */
  readonly value: string;
}

/** A task as read: one line. An absent value is `undefined`, and dates are `YYYY-MM-DD`. */
export interface TodoTxtTask {
  /** Six characters that are not in the file. They stay through sorting and through every edit. */
  readonly id: string;
  /** The description, with its tags inline. */
  readonly text: string;
  readonly done: boolean;
  /** `A` to `Z`. A done task has the one that it will get back. */
  readonly priority: string | undefined;
  readonly created: string | undefined;
  readonly completed: string | undefined;
  /** Without their `+`, each once. */
  readonly projects: readonly string[];
  /** Without their `@`, each once. */
  readonly contexts: readonly string[];
  /** A key that is there twice has its last value. */
  readonly metadata: Readonly<Record<string, string>>;
  /** Every tag, in the order written. */
  readonly tags: readonly TodoTxtTag[];
  /** The whole line, without the space round it. */
  readonly raw: string;
  /** Counted from 1. */
  readonly line: number;
  /** Where each part is in `source`. `done` is the `x`, and `priority` is `(A)` or `pri:A`. */
  readonly spans: Readonly<
    Record<"raw" | "text", Span> & Partial<Record<"done" | "completed" | "priority" | "created", Span>>
  >;
}

/** What to write. A name that is left out stays as it is. */
export interface TodoTxtFields {
  /** The description, with its tags inline. However it starts, it reads back as given. */
  text?: string;
  /** In place of `text`, a whole line as a person types it, with its priority and dates. */
  raw?: string;
  /** A letter. `null` clears. */
  priority?: string | null;
  /** `true` completes and `false` reopens. */
  done?: boolean;
}

/** An edit as data. */
export type TodoTxtOperation =
  | { type: "add"; fields: TodoTxtFields }
  | { type: "edit"; id: string; fields: TodoTxtFields }
  | { type: "remove"; id: string };

/** The outcome of an edit. Tasks are those of `document`, except that a removed one is as it last was. */
export interface TodoTxtChange<Subject extends TodoTxtTask | undefined = TodoTxtTask | undefined> {
  /** The text that `splices` refer to. */
  readonly source: string;
  /** All that changes in the text, including the repairs and the sorting. */
  readonly splices: readonly Splice[];
  /** What was asked for. */
  readonly operations: readonly TodoTxtOperation[];
  /** The repairs to other lines alone, also against `source`. */
  readonly repairs: readonly Splice[];
  readonly document: TodoTxtDocument;
  /** The task that was acted on. With several operations, it is that of the last. */
  readonly task: Subject;
  readonly removed: readonly TodoTxtTask[];
  /** The next instances that were added because tasks with `rec:` were completed. */
  readonly recurred: readonly TodoTxtTask[];
  /** What the caller should know, a sentence each. */
  readonly warnings: readonly string[];
}

/** Ties an id to a line whose text alone would give another id. It is plain JSON, and holds none of the text. */
export interface IdClaim {
  readonly id: string;
  /** A hash of the creation date and the description. */
  readonly handle: string;
  /** A hash of the whole line. */
  readonly line: string;
  /** Which of several identical lines is meant, counted from 0. */
  readonly nth: number;
}

export interface TodoTxtOptions {
  /** `YYYY-MM-DD`. By default, the local calendar day at the moment of each edit. */
  today?: string | undefined;
  /** The `claims` of an earlier document of this file, so that reworded and identical tasks keep their ids. */
  claims?: readonly IdClaim[] | undefined;
}

/** An immutable view of a todo.txt text. Each edit gives a change, or throws a TaskError. */
export interface TodoTxtDocument {
  readonly source: string;
  /** `options.today`, else the local calendar day now. */
  readonly today: string;
  /** Every task, in file order. */
  readonly tasks: readonly TodoTxtTask[];
  /** Every task: open tasks by priority, then done ones, and otherwise in file order. */
  readonly sorted: readonly TodoTxtTask[];
  /** What `parseTodoTxt` needs besides `source` to give these same ids. */
  readonly claims: readonly IdClaim[];
  /** The task with this id: exactly, else ignoring case if only one matches. */
  get(id: string): TodoTxtTask | undefined;
  /** As `get`, but throws if there is no such task. */
  require(id: string): TodoTxtTask;
  /** The same as parsing `text` with this document's options and claims, reusing the lines that are in both. */
  withSource(text: string): TodoTxtDocument;
  /** Needs `text` or `raw`. The creation date is today, unless `raw` has one. */
  add(fields: TodoTxtFields): TodoTxtChange<TodoTxtTask>;
  edit(id: string, fields: TodoTxtFields): TodoTxtChange<TodoTxtTask>;
  /** Removes one line. */
  remove(id: string): TodoTxtChange<TodoTxtTask>;
  /** All of the operations or none, as one change against `source`. */
  apply(operations: readonly TodoTxtOperation[]): TodoTxtChange;
}
