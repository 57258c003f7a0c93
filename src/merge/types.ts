// The public types of a merge.
import type { ParseOptions } from "../tasks/types.ts";

/** The values of git's `merge.conflictStyle`. */
export const CONFLICT_STYLES = ["merge", "diff3", "zdiff3"] as const;

export interface MergeOptions extends Pick<ParseOptions, "dialect" | "inVault"> {
  /** The length of a conflict marker. By default 7, as in git. */
  markerSize?: number;
  /** What follows each marker. By default `ours`, `base` and `theirs`. */
  labels?: { ours?: string; base?: string; theirs?: string };
  /** As in git: `diff3` and `zdiff3` also show the base's lines in each conflict. By default `merge`. */
  conflictStyle?: (typeof CONFLICT_STYLES)[number];
  /**
   * Gives the file's text on the default branch: the remote's first, then the local one's. It is called only if two
   * new tasks have one label, which then stays with the task that is there. By default it stays with ours.
   */
  readDefaultBranch?: () => readonly string[];
  /**
   * Whether the base had another path. It is called only if a side has replaced many tasks. After a rename, that side
   * may be another plan from the same template, so only its tasks with ids are sure to be the base's.
   */
  wasRenamed?: () => boolean;
}

/**
 * - `field`: one field of a task was set to two values, or a status or note may no longer fit its task,
 *   or two tasks have one label.
 * - `text`: the same lines of prose were changed in two ways.
 * - `delete`: one side deleted what the other changed.
 * - `move`: something was moved to two places.
 * - `cycle`: moves or dependencies of the two sides together make tasks hold or wait for each other.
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
