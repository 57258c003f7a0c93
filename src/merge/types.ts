// The public types of a merge.
import type { ParseOptions } from "../tasks/types.ts";

export interface MergeOptions extends Pick<ParseOptions, "dialect" | "inVault"> {
  /** The length of a conflict marker. By default 7, as in git. */
  markerSize?: number;
  /** What follows the opening and the closing marker. By default `ours` and `theirs`. */
  labels?: { ours?: string; theirs?: string };
}

/**
 * - `field`: one field of a task was set to two values.
 * - `text`: the same lines of prose were changed in two ways.
 * - `delete`: one side deleted what the other changed.
 * - `move`: something was moved to two places.
 * - `cycle`: moves or dependencies of the two sides form a circle together.
 * - `structure`: together, the changes would make the markdown read differently.
 */
export type ConflictKind = "field" | "text" | "delete" | "move" | "cycle" | "structure";

export interface MergeConflict {
  readonly kind: ConflictKind;
  /** The line of its first opening marker in `text`, from 1. */
  readonly line: number;
  /** One sentence that names the task and what each side did. */
  readonly message: string;
}

export interface MergeResult {
  /** The merged text, with git's markers round each conflict. */
  readonly text: string;
  /** Whether there are no conflicts. */
  readonly clean: boolean;
  /** In file order. */
  readonly conflicts: readonly MergeConflict[];
  /** What merged, but deserves a look: a sentence each. */
  readonly warnings: readonly string[];
}
