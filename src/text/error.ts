// The one error class. Every refusal in the package is a TaskError, whichever layer made it.

/** Why something was refused. */
export type TaskErrorCode =
  // Naming a task
  | "not-found"
  | "ambiguous"
  // The request
  | "invalid-argument"
  | "invalid-text"
  | "invalid-date"
  | "invalid-rule"
  | "invalid-place"
  | "cycle"
  // The text
  | "conflict-markers"
  | "unsafe-edit"
  | "broken-front-matter"
  | "too-large"
  | "too-deep"
  // The file
  | "not-utf8"
  | "unreadable"
  | "unwritable"
  | "locked"
  | "stale-change"
  | "unfinished-change"
  | "nothing-to-undo"
  | "undo-conflict"
  // Someone else's work
  | "claimed"
  // The board
  | "closed"
  // Git
  | "git";

/** A refusal. Nothing was changed, and `message` names the cause and the way out. */
export class TaskError extends Error {
  override readonly name = "TaskError";
  readonly code: TaskErrorCode;

  constructor(code: TaskErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** What was thrown, in words. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A refusal with `sentences` before its message. Any other error is given back as it is. */
export function withOpening(sentences: readonly string[], error: unknown): unknown {
  if (!(error instanceof TaskError) || sentences.length === 0) return error;
  return new TaskError(error.code, [...sentences, error.message].join(" "), { cause: error });
}
