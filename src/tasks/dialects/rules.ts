// What a dialect is: everything that differs between the programs whose task files we read and write.
import type { FieldName, FieldValues } from "../fields.ts";
import type { Status } from "../status.ts";

/** What a file's text and surroundings say about its dialect. */
export interface DialectClues {
  /** Some task has an id of the form ``(ID: `a`)``. */
  readonly hasPiId: boolean;
  /**
   * Some task has an id of the form `🆔 a`. A line that ends in 🗑️ or 🏁 does not count, because it gets that form in
   * every dialect: see `endsInPicture`.
   */
  readonly hasEmojiId: boolean;
  readonly inVault: boolean;
}

export interface DialectRules {
  /** Whether a file at this path is in the dialect, whatever it holds. */
  readonly ownsPath?: (path: string) => boolean;
  /** Whether a file that no dialect owns by its path is in this one. */
  readonly fitsText?: (clues: DialectClues) => boolean;

  /** What a task's box means. */
  statusOf(line: { readonly symbol: string; readonly values: FieldValues }): Status;
  /**
   * What is written into a box, unless the file has a spelling of its own. `statusOf` must read each of these back.
   * Avoid letters and digits other than `x`: `[F]` is a box only on a line that has an annotation.
   */
  readonly symbols: Readonly<Record<Status, string>>;

  /** Where a new annotation goes among those that are there. */
  readonly fieldOrder: readonly FieldName[];
  /** A whole annotation, for a line that has or lacks a pi id. */
  spellField(field: FieldName, value: string, hasPiId: boolean): string;
  /** A recurrence rule, which is known to be valid. */
  spellRule(rule: string): string;

  /** What a new task's line gets without being asked. */
  readonly newTaskFields: readonly ("created" | "id")[];
  /** Whether an edit of a line with a pi id sets 🖊️. */
  readonly stampsModified: boolean;
}
