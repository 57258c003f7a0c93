// What the library's changes take and give. It stands apart, so that the published types need none of the code behind them.
import type { Claim, NoteElsewhere } from "../tasks/ready/claim.ts";
import type { WorkState } from "../tasks/ready/outlook.ts";
import type { Change, Task } from "../tasks/types.ts";
import type { WriteOptions } from "./workspace.ts";

export interface StartOptions {
  /** Starts a task even if someone else holds it, or another branch has dealt with it. */
  readonly force?: boolean | undefined;
}

/** A Change, and the absolute path of the file that it was made to. */
export type FiledChange<Made extends Change> = Made & { readonly path: string };

export interface UpdatedFiles<Made extends Change> {
  /** Each Change that the edit gave, with the absolute path of its file. */
  readonly changes: readonly FiledChange<Made>[];
  readonly warnings: readonly string[];
}

export interface TakeOptions extends WriteOptions {
  /** Names a task to finish first. */
  readonly done?: string | undefined;
  /** Is appended to that task. */
  readonly note?: string | undefined;
  /** A question about the one task that the caller holds, which is given back first. */
  readonly ask?: string | undefined;
  /** Takes a plan's optional work too. */
  readonly optional?: boolean | undefined;
  /** Waits for as long as the state is `waiting`, or a question is open. */
  readonly wait?: boolean | undefined;
  /** Ends that wait, with an error. */
  readonly signal?: AbortSignal | undefined;
}

export interface TakenTask {
  readonly state: "ready";
  readonly task: Task;
  /** The absolute path of its file. */
  readonly path: string;
  readonly change: Change<Task>;
  /** The expired claim that was taken over, if there was one. */
  readonly previous: Claim | undefined;
  /** The text round the task that helps to understand it, quoted line by line. */
  readonly brief: string;
  readonly notesElsewhere: readonly NoteElsewhere[];
  readonly warnings: readonly string[];
}

export interface NothingTaken {
  readonly state: Exclude<WorkState, "ready">;
  readonly task: undefined;
  readonly reason: string;
  readonly warnings: readonly string[];
}

export type Taken = TakenTask | NothingTaken;
