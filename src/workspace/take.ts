// Taking the next task, after finishing the last one if that is asked for. The command and the library both come here.
import { setTimeout as sleep } from "node:timers/promises";
import { claimFinder } from "../claims/lookup.ts";
import type { TaskFile } from "../tasks/file.ts";
import type { Claim, Claims } from "../tasks/ready/claim.ts";
import { type OfferFilter, offeredTasks } from "../tasks/ready/offers.ts";
import type { WorkState } from "../tasks/ready/outlook.ts";
import { type Filter, selectAcross } from "../tasks/ready/query.ts";
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { findAcross } from "./files/across.ts";
import { filesToTakeFrom } from "./files/reach.ts";
import { createFileReader, type FoundTask } from "./files/reader.ts";
import type { Scope } from "./files/scope.ts";
import { outlookOfFiles, selectInFiles } from "./files/select.ts";
import { type NameRules, preferredFor, taskUnderLock } from "./files/task-names.ts";
import { type FiledChange, type SeenClaims, updateTasks } from "./tasks.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

const POLL_MS = 400;

export interface TakeOptions extends WriteOptions {
  /** Names a task to finish first. */
  readonly done?: string | undefined;
  /** Is appended to that task. */
  readonly note?: string | undefined;
  /** Takes a plan's optional work too. */
  readonly optional?: boolean | undefined;
  /** Waits for as long as the state is `waiting`. */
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
  readonly warnings: readonly string[];
}

export interface NothingTaken {
  readonly state: Exclude<WorkState, "ready">;
  readonly task: undefined;
  readonly reason: string;
  readonly warnings: readonly string[];
}

export type Taken = TakenTask | NothingTaken;

/** The file has changed between the look at it and its lock, and has nothing to offer any more. */
class Overtaken extends Error {}

/** Picks again under the lock. An expired claim will do only as a last resort, when no file had anything better. */
async function takeIn(
  workspace: Workspace,
  path: string,
  filter: OfferFilter,
  isLastResort: boolean,
  seen: SeenClaims,
): Promise<Taken | undefined> {
  let previous: Claim | undefined;
  const plan = (doc: TaskDocument, claims: () => Claims): Change<Task> => {
    const [first] = offeredTasks([doc], filter, (_, { id }) => claims().get(id));
    previous = first && claims().get(first.task.id);
    if (!first || (previous && !isLastResort)) throw new Overtaken();
    return startOffered(doc, first.task);
  };
  try {
    const change = await updateTasks(workspace, path, plan, { alwaysClaims: true }, seen);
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

/** In a dry run, `planned` is a file as it would be once the last task was finished. */
async function takeFrom(
  scope: Scope,
  { paths, first }: ReturnType<typeof filesToTakeFrom>,
  filter: OfferFilter,
  { wait, signal, dryRun }: TakeOptions,
  planned: TaskFile | undefined,
): Promise<Taken> {
  const { workspace } = scope;
  for (;;) {
    const reader = createFileReader(workspace);
    const files = paths.map((path) => (dryRun && path === planned?.path ? planned : reader.read(path)));
    const claimOf = claimFinder(workspace, files);
    const [best] = selectInFiles(files, { ...filter, ready: true }, claimOf, first);
    if (best) {
      const { path, document } = best.file;
      const previous = claimOf(document, best.task);
      if (dryRun) {
        const change = startOffered(document, best.task);
        const warnings = [...change.warnings, ...claimOf.warnings()];
        return { state: "ready", task: change.task, path, change, previous, warnings };
      }
      const seen = { text: document.source, claims: claimOf.of(document) };
      const taken = await takeIn(workspace, path, filter, previous !== undefined, seen);
      if (taken) return taken;
      continue;
    }
    const { state, reason } = outlookOfFiles(
      { ...scope, reader },
      { files, unreadable: [] },
      filter,
      claimOf,
    );
    if (state !== "waiting" || !wait || dryRun)
      return { state, task: undefined, reason, warnings: claimOf.warnings() };
    // The caller's own claims are not renewed meanwhile, or two holders could wait for each other for ever.
    await sleep(POLL_MS * (0.5 + Math.random()), undefined, { signal });
  }
}

async function finish(
  workspace: Workspace,
  last: FoundTask,
  { note, dryRun }: TakeOptions,
): Promise<FiledChange<Change<Task>>> {
  const plan = (doc: TaskDocument): Change<Task> =>
    doc.edit(taskUnderLock(last, doc).id, { status: "done", note });
  return { ...(await updateTasks(workspace, last.path, plan, { dryRun })), path: last.path };
}

interface TakeRequest extends TakeOptions {
  readonly filter: Filter;
  /** The one file that the filter's parent or section is in, if it names one. */
  readonly path: string | undefined;
  /** Tells the caller how to choose among several plans. */
  readonly wayOut: string;
}

/** Starts the most urgent task that is ready. All that can be refused is tried before the last task is finished. */
export async function takeTask(
  request: TakeRequest,
  naming: NameRules,
): Promise<{ taken: Taken; done: FiledChange<Change<Task>> | undefined; paths: readonly string[] }> {
  const { path, note } = request;
  const filter: OfferFilter = { ...request.filter, taking: request.optional ? "all" : "required" };
  const { scope } = naming;
  if (note !== undefined && request.done === undefined) {
    const reason = "A note belongs to the task that is done. Name that task too, or leave the note out.";
    throw new TaskError("invalid-argument", reason);
  }
  const last =
    request.done === undefined
      ? undefined
      : findAcross(request.done, { ...naming, prefers: preferredFor("done") });
  const files = path
    ? { paths: [path], first: path }
    : filesToTakeFrom(scope, last?.path, filter, request.wayOut);
  // This throws for a filter that is wrong.
  if (last)
    selectAcross(
      files.paths.map((each) => scope.reader.read(each).document),
      filter,
    );

  const done = last && (await finish(scope.workspace, last, request));
  return { taken: await takeFrom(scope, files, filter, request, done), done, paths: files.paths };
}
