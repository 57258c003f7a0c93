// What a change to a task file means for claims: it may be refused, it may make some, and it may end some.
// All of this runs under the file's lock.
import { randomBytes } from "node:crypto";
import { ignoringFailure } from "../../store/failure.ts";
import { followTask } from "../../tasks/chain.ts";
import { type Claim, claimText, isFinishedElsewhere, keepsTaken } from "../../tasks/claim.ts";
import { mention } from "../../tasks/mention.ts";
import type { Change, Task } from "../../tasks/types.ts";
import { messageOf, TaskError } from "../../text/error.ts";
import { holderOf, leaseOf } from "../caller.ts";
import type { TaskFile } from "../files/reader.ts";
import { otherWorktrees } from "../git/repository.ts";
import type { Workspace } from "../workspace.ts";
import { followRecords, tellHolders } from "./follow.ts";
import { type JudgedClaims, recordsByTask } from "./judge.ts";
import { lookUpClaims, placeOfClaims } from "./lookup.ts";
import { marksOf } from "./marks.ts";
import { markPresent, RUNNING_LEASE_MS } from "./presence.ts";
import { type ClaimRecord, readRecords, writeRecords } from "./records.ts";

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

/** A task that the change starts, and what was known of it before. */
interface TaskStart {
  readonly task: Task;
  readonly claim: Claim | undefined;
  readonly source: ClaimRecord | undefined;
  readonly records: readonly ClaimRecord[];
}

function mayTouchClaims({ started, alreadyStarted, removed, operations }: Change): boolean {
  const setsStatus = operations.some((each) => each.type === "edit" && each.fields.status !== undefined);
  return setsStatus || started.length + alreadyStarted.length + removed.length > 0;
}

export function claimedError(task: Task, claim: Claim, now: Date, wayOut: string): TaskError {
  return new TaskError("claimed", `${mention(task)} is taken: ${claimText(claim, now)}. ${wayOut}`);
}

/** `known` gives the claims on `file`, which is the text that `change` was made to. */
export function guardChange(
  workspace: Workspace,
  file: TaskFile,
  change: Change,
  known: () => JudgedClaims,
  { force, alwaysClaims }: ClaimOptions,
): GuardedChange {
  const { caller, env } = workspace;
  const [before, now, place] = [file.document, workspace.now(), placeOfClaims(file.path)];
  const own = readRecords(env, place).filter(({ copy }) => copy === place.copy);
  // Asking git takes time, so an edit that has nothing to do with anyone's work is spared that.
  const judged = mayTouchClaims(change) ? known() : undefined;
  const warnings: string[] = [];
  const after = (id: string): Task | undefined => followTask(before.require(id), change);

  const started = [...change.started, ...change.alreadyStarted].filter(
    ({ status }) => status === "in-progress",
  );
  const oldIds = new Map(
    [...(judged?.records.keys() ?? []), ...(judged?.claims.keys() ?? [])].map((id) => [after(id)?.id, id]),
  );
  const starts = started.map((task): TaskStart => {
    const id = oldIds.get(task.id) ?? "";
    return {
      task,
      claim: judged?.claims.get(id),
      source: judged?.sources.get(id),
      records: judged?.records.get(id) ?? [],
    };
  });
  for (const { task, claim } of starts) {
    if (!claim) continue;
    if (keepsTaken(claim) && !force && !(claim.isMine && claim.status === "in-progress"))
      throw claimedError(task, claim, now, "Take another task. On the command line, --force takes this one.");
    warnings.push(
      claim.isMine
        ? `${task.name} was ${claimText(claim, now)}.`
        : `${task.name} was taken over, and some of its work may be done: ${claimText(claim, now)}.`,
    );
  }

  function recordOf({ task, claim, source, records }: TaskStart): ClaimRecord[] {
    const isKept = claim?.isMine && source?.copy === place.copy && !claim.isExpired;
    const holder = caller.session !== undefined || alwaysClaims || isKept ? holderOf(workspace) : undefined;
    if (!holder && records.length === 0) return [];
    const lease = caller.staysRunning
      ? RUNNING_LEASE_MS
      : isKept
        ? (caller.lease ?? source.lease)
        : leaseOf(caller);
    const record: ClaimRecord = {
      id: randomBytes(6).toString("hex"),
      copy: place.copy,
      task: marksOf(task),
      holder,
      status: holder ? "in-progress" : "open",
      since: isKept ? source.since : now.getTime(),
      changed: now.getTime(),
      lease,
      replaces: records.map(({ id }) => id),
      overrules:
        isFinishedElsewhere(claim) || claim?.status === "failed" || (isKept && source.overrules) || undefined,
    };
    return [record];
  }

  const made = starts.flatMap(recordOf);
  const followed = followRecords(
    workspace,
    before,
    change,
    own,
    judged ?? { records: recordsByTask(before, place, own) },
  );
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

  /** There is no lock that worktrees share. But each writes first and looks second, so one of two rivals sees the other. */
  function hasRival(): boolean {
    const contested = starts.filter(({ claim }) => !keepsTaken(claim)).map(({ task }) => task.id);
    if (force || contested.length === 0 || !place.repository || otherWorktrees(place.repository).length === 0)
      return false;
    const { claims } = lookUpClaims(
      workspace,
      [file],
      made.map(({ id }) => id),
    ).get(before) as JudgedClaims;
    return [...claims].some(([id, claim]) => keepsTaken(claim) && contested.includes(after(id)?.id ?? ""));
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
      if (isPending) store([...made, ...own]);
    },
    finish() {
      if (hasRival()) {
        abandon();
        return false;
      }
      isPending = false;
      const replaced = new Set(made.flatMap(({ replaces }) => replaces));
      const kept = followed.records.filter(({ id }) => !replaced.has(id));
      if (kept.length < own.length || kept.some((record, at) => record !== own[at]))
        store([...made, ...kept]);
      const takenOver = starts.flatMap(({ task, source }) =>
        source?.status === "in-progress" ? { record: source, task, verb: "taken over" } : [],
      );
      tellHolders(workspace, file.path, [...takenOver, ...followed.lost]);
      return true;
    },
  };
}
