// What a todo on the shared board is, and what can be asked of one.
import type { Progress } from "../tasks/view/family.ts";

export interface Todo {
  /** The file's name without `.md`: 8 hex digits, unless there is a `problem`. */
  readonly id: string;
  readonly title: string;
  readonly tags: readonly string[];
  /** Any text. `closed` says whether it means that the work is over. */
  readonly status: string;
  readonly closed: boolean;
  /** The time as the file spells it, or empty if it has none. */
  readonly createdAt: string;
  /** The id of the session that has claimed it. */
  readonly assignedTo: string | undefined;
  readonly body: string;
  /** How far the checklist in the body has got, if there is one. It is worked out on first use. */
  readonly progress: Progress | undefined;
  /** Why the file cannot be read as a todo. It is then never rewritten, and `body` is all of its text. */
  readonly problem: string | undefined;
}

/** Each field that is given replaces the old value. An empty list or body clears it. */
export interface TodoFields {
  title?: string | undefined;
  status?: string | undefined;
  tags?: readonly string[] | undefined;
  body?: string | undefined;
}

export interface NewTodo extends TodoFields {
  title: string;
}

/** The session that asks to claim, release or delete a todo. */
export interface Claimant {
  /** A session's id. */
  session?: string | undefined;
  /** Overrides another session's claim. */
  force?: boolean | undefined;
}
