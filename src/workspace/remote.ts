// Joins changes to the remote that holds a team's claims, if the clone has one. Without one, all of this does nothing.

import { dirname } from "node:path";
import { draftRecordsOfChange } from "../claims/remote/drafts.ts";
import { hasNews, inTurnAt } from "../claims/remote/exchange.ts";
import { type RemoteContext, restateRecords } from "../claims/remote/restate.ts";
import { type Remote, reasonToKeepLocal, remoteOfFolder } from "../claims/remote/setting.ts";
import { NeedsRemote } from "../claims/remote/starts.ts";
import { markTakenBack } from "../claims/remote/taken-back.ts";
import { ignoringFailure } from "../store/failure.ts";
import { realPath } from "../store/paths.ts";
import type { Change, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { memoized } from "../text/memo.ts";
import { createFileReader } from "./files/reader.ts";
import { type HasWarnings, withMoreWarnings } from "./warnings.ts";
import type { Workspace } from "./workspace.ts";

/** A change that has been written to the file at the absolute `path`. A move has only that. */
interface WrittenChange {
  readonly path: string;
  readonly before?: TaskDocument | undefined;
  readonly change?: Change | undefined;
  /** For an undo, in place of those two. */
  readonly undone?: () => Record<"before" | "document", TaskDocument>;
}

function contextOf(workspace: Workspace): RemoteContext {
  // A clone's records speak for all of its worktrees. The caller is shown nothing of what is read.
  const unbounded = { ...workspace, bounds: undefined };
  return {
    ...unbounded,
    read: (path) => ignoringFailure(() => createFileReader(unbounded).read(path).document),
  };
}

/** The remote of the first of some files that takes part in one. */
export function remoteAmong(workspace: Workspace, paths: readonly string[]): Remote | undefined {
  for (const path of paths) {
    const remote = remoteOfFolder(workspace, dirname(realPath(path)));
    if (remote && !reasonToKeepLocal(remote, realPath(path))) return remote;
  }
  return undefined;
}

/** For work whose failure must not undo a change that stands. */
async function warningsOfSending(work: () => unknown): Promise<string[]> {
  try {
    await work();
    return [];
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    return [`Other machines do not know of this yet, and a later call will tell them. ${error.message}`];
  }
}

/**
 * Runs `attempt` with fresh records, and again after each try to win the tasks that it would start. Its result gets a warning
 * for what the remote has not been told.
 */
export function attemptAt<Result extends HasWarnings>(
  workspace: Workspace,
  remote: Remote,
  attempt: (turnAt: Remote) => Promise<Result>,
): Promise<Result> {
  const context = contextOf(workspace);
  return inTurnAt(context, remote, async (turn) => {
    let hasPushed = false;
    async function untilWon(): Promise<Result> {
      try {
        return await attempt(remote);
      } catch (error) {
        if (!(error instanceof NeedsRemote) || error.wanted.length === 0) {
          // What was won and then refused is given back.
          await warningsOfSending(() => turn.send(false));
          throw error;
        }
        hasPushed = true;
        await turn.win(error.wanted);
        return untilWon();
      }
    }
    restateRecords(context, remote, true);
    const result = await untilWon();
    return withMoreWarnings(result, await warningsOfSending(() => turn.send(!hasPushed)));
  });
}

/** Runs `attempt`, and takes a turn at the remote only if it turns out to start a task there. */
export async function attemptWithRemote<Result extends HasWarnings>(
  workspace: Workspace,
  attempt: (turnAt: Remote | undefined) => Promise<Result>,
  turnAt?: Remote,
): Promise<Result> {
  try {
    return await attempt(turnAt);
  } catch (error) {
    // Tasks to be won are for the turn that is open.
    if (!(error instanceof NeedsRemote) || error.wanted.length > 0) throw error;
    return attemptAt(workspace, error.remote, attempt);
  }
}

/** Tells the remote what some changes have done to tasks, or without `sends` only drafts that. It gives the warnings. */
export function shareChanges(
  workspace: Workspace,
  changes: readonly WrittenChange[],
  sends: boolean,
): Promise<string[]> {
  return warningsOfSending(async () => {
    const remoteIn = memoized((folder) => remoteOfFolder(workspace, folder));
    const remotes = new Map<string, Remote>();
    for (const { path, before, change, undone } of changes) {
      const copy = realPath(path);
      const remote = remoteIn(dirname(copy));
      if (!remote) continue;
      remotes.set(remote.repository.root, remote);
      if (before && change) {
        markTakenBack(remote, copy, { before, document: change.document }, false);
        draftRecordsOfChange(workspace, remote, copy, before, change);
      } else if (undone) markTakenBack(remote, copy, undone(), true);
    }
    for (const remote of sends ? remotes.values() : [])
      if (hasNews(contextOf(workspace), remote)) await syncWith(workspace, remote, false);
  });
}

export function syncWith(workspace: Workspace, remote: Remote, cleansUp: boolean): Promise<void> {
  return inTurnAt(contextOf(workspace), remote, (turn) => turn.send(cleansUp));
}

/** So that `answer` finds a question, and `ask` or `release --force` a claim, that is newer than the last fetch. */
export async function fetchIfAble(
  workspace: Workspace,
  remote = remoteOfFolder(workspace, workspace.cwd),
): Promise<void> {
  if (remote) await warningsOfSending(() => syncWith(workspace, remote, false));
}
