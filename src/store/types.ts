// What an undo gives. It stands apart, so that the published types need none of the code behind them.
import type { Splice } from "../text/splice.ts";

export interface HistoryEntry {
  readonly id: string;
  readonly time: Date;
  readonly session: string | undefined;
  readonly kind: "edit" | "create" | "move";
  readonly undone: boolean;
  /** What it did, if it was one change to several files. */
  readonly summary?: string | undefined;
}

export interface Undone {
  /** The file that changed. */
  readonly path: string;
  /** The change that was taken back. */
  readonly entry: HistoryEntry;
  /** The text before the undo: empty if the undo brought the file back. */
  readonly before: string;
  /** The text after the undo: empty if the undo removed the file. */
  readonly after: string;
  /** From `before` to `after`: none if someone had taken the change back by hand. */
  readonly splices: readonly Splice[];
  /** The change had created the file, which is gone again. */
  readonly removed: boolean;
  /** Where the file came back from, if the change had moved it, as to a board's archive. */
  readonly movedFrom: string | undefined;
  /** What the caller should know, a sentence each. */
  readonly warnings: readonly string[];
  /** If the change was to several files, the same for each of the others. */
  readonly others: readonly Undone[];
}
