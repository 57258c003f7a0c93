// What a change to a task file means for claims: it may be refused, it may make some, and it may end some.
// All of this runs under the file's lock.
import { ignoringFailure } from "../../store/failure.ts";
import { followTask } from "../../tasks/chain.ts";
import { keepsTaken } from "../../tasks/claim.ts";
import type { Change } from "../../tasks/types.ts";
import { messageOf } from "../../text/error.ts";
import type { TaskFile } from "../files/reader.ts";
import { otherWorktrees } from "../git/repository.ts";
import type { Workspace } from "../workspace.ts";
import { followRecords } from "./follow.ts";
import type { JudgedClaims } from "./judge.ts";
import { lookUpClaims, placeOfClaims } from "./lookup.ts";
import { type LostClaim, tellHolders } from "./lost.ts";
import { markPresent } from "./presence.ts";
import { type ClaimRecord, isHeld, readOwnRecords, writeRecords } from "./records.ts";
import { checkStart, recordOfStart, startsIn, type TaskStart } from "./starts.ts";

export interface ClaimOptions {
  /** Starts a task even if someone else holds it, or another branch has dealt with it. */
  readonly force?: boolean | undefined;
  /** A start makes a claim even for a caller with no name. Without this, that caller's box is a person's. */
  readonly alwaysClaims?: boolean | undefined;
}

export interface GuardedChange {
  /** It grows if a claim cannot be stored. */
  readonly warnings: readonly string[];
  /** Stores the new claims. This comes before the box is written, or a crash would leave a box that never expires. */
  begin(): void;
  /** Once the box is written. If a rival in another worktree has started the task too, it gives up and says no. */
  finish(): boolean;
  /** For a change that was not made. */
  abandon(): void;
}

function mayTouchClaims({ started, alreadyStarted, removed, operations }: Change): boolean {
  const setsStatus = operations.some((each) => each.type === "edit" && each.fields.status !== undefined);
  return setsStatus || started.length + alreadyStarted.length + removed.length > 0;
}

/**
 * Whether another worktree has taken a task of `starts` since it was found free. `made` are our own new claims.
 * There is no lock that worktrees share. But each writes first and looks second, so one of two rivals sees the other.
 */
function hasRival(
  workspace: Workspace,
  file: TaskFile,
  change: Change,
  starts: readonly TaskStart[],
  made: readonly ClaimRecord[],
): boolean {
  const wereFree = new Set(starts.filter(({ claim }) => !keepsTaken(claim)).map(({ task }) => task.id));
  const repository = wereFree.size > 0 && placeOfClaims(file.path).repository;
  if (!repository || otherWorktrees(repository).length === 0) return false;
  const ignored = made.map(({ id }) => id);
  const { claims } = lookUpClaims(workspace, [file], ignored).get(file.document) as JudgedClaims;
  return [...claims].some(
    ([id, claim]) =>
      keepsTaken(claim) && wereFree.has(followTask(file.document.require(id), change)?.id ?? ""),
  );
}

function takenOver({ task, source }: TaskStart): LostClaim[] {
  return source && isHeld(source) ? [{ record: source, task, status: "in-progress" }] : [];
}

/** `known` gives the claims on `file`, which is the text that `change` was made to. */
export function guardChange(
  workspace: Workspace,
  file: TaskFile,
  change: Change,
  known: () => JudgedClaims,
  { force, alwaysClaims }: ClaimOptions,
): GuardedChange {
  const place = placeOfClaims(file.path);
  const own = readOwnRecords(workspace.env, place);
  // Asking git takes time, so an edit that has nothing to do with anyone's work is spared that.
  const judged = mayTouchClaims(change) ? known() : undefined;
  const starts = judged ? startsIn(file.document, change, judged) : [];
  const warnings = starts.flatMap((start) => checkStart(start, workspace.now(), force));
  const made = starts.flatMap((start) => recordOfStart(workspace, place, start, alwaysClaims) ?? []);
  const followed = followRecords(workspace, place, file.document, change, own, judged);
  warnings.push(...followed.warnings);

  /** A claim that cannot be stored leaves a person's box, which still keeps others away. */
  function store(records: readonly ClaimRecord[]): void {
    try {
      if (made.some(({ holder }) => holder)) markPresent(workspace);
      writeRecords(workspace, place, records);
    } catch (error) {
      const warning = `The claim could not be recorded, so nobody is told who holds this task, and it does not expire. ${messageOf(error)}`;
      if (made.length > 0 && !warnings.includes(warning)) warnings.push(warning);
    }
  }

  let isPending = false;
  function abandon(): void {
    if (isPending) ignoringFailure(() => writeRecords(workspace, place, own));
    isPending = false;
  }

  return {
    warnings,
    abandon,
    begin() {
      isPending = made.length > 0;
      // A start that may yet lose must not replace the winner's claim, or a third worktree would find the task free.
      if (isPending) store([...made.map((record) => ({ ...record, replaces: [] })), ...own]);
    },
    finish() {
      if (!force && hasRival(workspace, file, change, starts, made)) {
        abandon();
        return false;
      }
      isPending = false;
      const replaced = new Set(made.flatMap(({ replaces }) => replaces));
      const kept = followed.records.filter(({ id }) => !replaced.has(id));
      // Otherwise `begin` has stored all that there is.
      if (replaced.size > 0 || kept.some((record, at) => record !== own[at])) store([...made, ...kept]);
      tellHolders(workspace, file.path, [...starts.flatMap(takenOver), ...followed.lost]);
      return true;
    },
  };
}
