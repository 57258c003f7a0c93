// Taking the next task, for every front.
import { setTimeout as sleep } from "node:timers/promises";
import type { Claim, Claims } from "../../tasks/claim.ts";
import { offeredTasks, outlookWithNothingOffered, type WorkState } from "../../tasks/outlook.ts";
import type { Filter } from "../../tasks/query.ts";
import { isFinished } from "../../tasks/status.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { printable } from "../../text/plain.ts";
import { pathFrom } from "../files/listing.ts";
import { createFileReader, type TaskFile } from "../files/reader.ts";
import type { Scope } from "../files/scope.ts";
import { selectInFiles } from "../files/select.ts";
import { updateTasks } from "../tasks.ts";
import type { Workspace, WriteOptions } from "../workspace.ts";
import { claimFinder } from "./lookup.ts";

const POLL_MS = 400;
const NAMED_FILES = 5;

export interface TakeOptions extends WriteOptions {
  /** Waits for as long as the state is `waiting`. */
  readonly wait?: boolean | undefined;
  /** Ends that wait, with an error. */
  readonly signal?: AbortSignal | undefined;
}

interface TakenTask {
  readonly state: "ready";
  readonly task: Task;
  /** The absolute path of its file. */
  readonly path: string;
  readonly change: Change<Task>;
  /** The expired claim that was taken over, if there was one. */
  readonly previous: Claim | undefined;
}

export interface NothingTaken {
  readonly state: Exclude<WorkState, "ready">;
  readonly task: undefined;
  readonly reason: string;
}

export type Taken = (TakenTask | NothingTaken) & { readonly warnings: readonly string[] };

/** The file has changed between the look at it and its lock, and has nothing to offer any more. */
class Overtaken extends Error {}

/**
 * The files that `take` draws from: those that were chosen, else `lastPath`, which is that of a task that the caller is
 * finishing, else TODO.md, else the current plan.
 */
export function pathsToTakeFrom(scope: Scope, wayOut: string, lastPath?: string): string[] {
  const isWide = scope.isChosen || scope.isAll;
  if (lastPath && !isWide) return [lastPath];
  const { files, unreadable } = scope.read();
  // A file that cannot be read may hold the work, so to pass over it could report that all is finished.
  if (unreadable[0]) throw unreadable[0].error;
  const paths = files.map(({ path }) => path);
  if (isWide) return [...new Set([...(lastPath ? [lastPath] : []), ...paths])];
  const { around } = scope.reader;
  const current = around.currentPlanAt(around.cwd);
  if (current && paths.includes(current)) return [current];
  const unfinished = files.filter(({ document }) => document.tasks.some(({ status }) => !isFinished(status)));
  if (unfinished.length <= 1) return unfinished[0] ? [unfinished[0].path] : paths;
  const names = unfinished.slice(0, NAMED_FILES).map(({ path }) => printable(pathFrom(around.cwd, path)));
  const more = unfinished.length > NAMED_FILES ? ", …" : "";
  throw new TaskError(
    "ambiguous",
    `${unfinished.length} files have unfinished tasks, and none is the current plan: ${names.join(", ")}${more}. ${wayOut}`,
  );
}

/** Picks again under the lock. An expired claim will do only as a last resort, when no file had anything better. */
async function takeIn(
  workspace: Workspace,
  path: string,
  filter: Filter,
  isLastResort: boolean,
): Promise<Taken | undefined> {
  let previous: Claim | undefined;
  const plan = (doc: TaskDocument, claims: () => Claims): Change<Task> => {
    const [first] = offeredTasks([doc], filter, (_, { id }) => claims().get(id));
    previous = first && claims().get(first.task.id);
    if (!first || (previous && !isLastResort)) throw new Overtaken();
    return startOffered(doc, first.task);
  };
  try {
    const change = await updateTasks(workspace, path, plan, { alwaysClaims: true });
    return { state: "ready", task: change.task, path, change, previous, warnings: change.warnings };
  } catch (error) {
    if (error instanceof Overtaken) return undefined;
    throw error;
  }
}

/** That an expired task was in progress already is no reason for a warning. */
function startOffered(doc: TaskDocument, { id }: Task): Change<Task> {
  const change = doc.edit(id, { status: "in-progress" });
  return change.alreadyStarted.length > 0 ? { ...change, warnings: [] } : change;
}

/**
 * Starts the most urgent task that is ready in the files at `paths`. `first` is a file that is drawn from before the
 * others, as it is after the change that the caller has just made to it.
 */
export async function takeTask(
  workspace: Workspace,
  paths: readonly string[],
  filter: Filter,
  { wait, signal, dryRun }: TakeOptions,
  first?: TaskFile,
): Promise<Taken> {
  for (;;) {
    const reader = createFileReader(workspace);
    const files = paths.map((path) => (dryRun && path === first?.path ? first : reader.read(path)));
    const claimOf = claimFinder(workspace, files);
    const offered = selectInFiles(files, { ...filter, ready: true }, claimOf);
    const best = offered.find(({ file }) => file.path === first?.path) ?? offered[0];
    if (best) {
      const { file, task } = best;
      const previous = claimOf(file.document, task);
      if (dryRun) {
        const change = startOffered(file.document, task);
        return {
          state: "ready",
          task: change.task,
          path: file.path,
          change,
          previous,
          warnings: change.warnings,
        };
      }
      const taken = await takeIn(workspace, file.path, filter, previous !== undefined);
      if (taken) return taken;
      continue;
    }
    const documents = files.map(({ document }) => document);
    const { state, reason } = outlookWithNothingOffered(documents, filter, claimOf, workspace.now());
    if (state !== "waiting" || !wait || dryRun) return { state, task: undefined, reason, warnings: [] };
    // The caller's own claims are not renewed meanwhile, or two holders could wait for each other for ever.
    await sleep(POLL_MS * (0.5 + Math.random()), undefined, { signal });
  }
}
