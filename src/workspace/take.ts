// Taking the next task, after finishing the last one or asking about it. The command and the library both come here.

import { setTimeout as sleep } from "node:timers/promises";
import { claimFinder } from "../claims/lookup.ts";
import { isHeld } from "../claims/records.ts";
import type { Remote } from "../claims/remote/setting.ts";
import type { TaskFile } from "../tasks/file.ts";
import { mention, mentions } from "../tasks/names/mention.ts";
import { briefOf } from "../tasks/ready/brief.ts";
import type { Claim, ClaimFinder, NoteElsewhere } from "../tasks/ready/claim.ts";
import { type OfferFilter, offeredTasks } from "../tasks/ready/offers.ts";
import { type Filter, selectAcross } from "../tasks/ready/query.ts";
import { wholeNotes } from "../tasks/ready/questions.ts";
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { ancestorsOf } from "../tasks/view/family.ts";
import { turnOf } from "../tasks/view/whole-notes.ts";
import { TaskError, withOpening } from "../text/error.ts";
import { findAcross } from "./files/across.ts";
import { filesToTakeFrom, scopeForMine } from "./files/reach.ts";
import { createFileReader, type FoundTask } from "./files/reader.ts";
import type { Scope } from "./files/scope.ts";
import { outlookOfFiles, selectInFiles } from "./files/select.ts";
import { type NameRules, preferredFor, taskUnderLock } from "./files/task-names.ts";
import { editWithTurns, planQuestion } from "./questions.ts";
import { attemptAt, remoteAmong } from "./remote.ts";
import { type SeenClaims, updateTasks } from "./tasks.ts";
import type { FiledChange, Taken, TakenTask, TakeOptions } from "./types.ts";
import type { Workspace } from "./workspace.ts";

const POLL_MS = 400;
const REMOTE_POLL_MS = 5000;

interface WantedTask {
  readonly path: string;
  readonly id: string;
}

/** The file has changed between the look at it and its lock, and has nothing to offer any more. */
class Overtaken extends Error {}

function taken(
  path: string,
  change: Change<Task>,
  previous: Claim | undefined,
  notes: readonly NoteElsewhere[],
  warnings: readonly string[],
): TakenTask {
  const { document, task } = change;
  const notesElsewhere = notes.filter(({ text }) => !wholeNotes(document, task).includes(text));
  return {
    state: "ready",
    task,
    path,
    change,
    previous,
    brief: briefOf(document, task),
    notesElsewhere,
    warnings,
  };
}

/** An answer above a task is about it too. One that may be about other work is not copied here, so it is shown. */
function notesElsewhereOn(doc: TaskDocument, task: Task, claimOf: ClaimFinder): NoteElsewhere[] {
  const { notesOf } = claimOf.newsOf(doc);
  const above = ancestorsOf(doc, task).flatMap(notesOf);
  return [...above.filter(({ text, isDoubtful }) => isDoubtful && turnOf(text)), ...notesOf(task)];
}

/** Picks again under the lock. An expired claim will do only as a last resort, when no file had anything better. */
async function takeIn(
  workspace: Workspace,
  { path, id }: WantedTask,
  filter: OfferFilter,
  isLastResort: boolean,
  seen: SeenClaims,
  turnAt: Remote | undefined,
): Promise<Taken | undefined> {
  let previous: Claim | undefined;
  let notes: readonly NoteElsewhere[] = [];
  const plan = (doc: TaskDocument, claimOf: ClaimFinder): Change<Task> => {
    const offered = offeredTasks([doc], filter, claimOf);
    const first = offered.find(({ task }) => task.id === id) ?? offered[0];
    previous = first && claimOf(doc, first.task);
    if (!first || (previous && !isLastResort)) throw new Overtaken();
    notes = notesElsewhereOn(doc, first.task, claimOf);
    return startOffered(doc, first.task, claimOf);
  };
  try {
    const change = await updateTasks(workspace, path, plan, { alwaysClaims: true, turnAt }, seen);
    return taken(path, change, previous, notes, change.warnings);
  } catch (error) {
    if (error instanceof Overtaken) return undefined;
    throw error;
  }
}

/** It brings the task's answers along. That an expired task was in progress already is no reason for a warning. */
function startOffered(doc: TaskDocument, task: Task, claimOf: ClaimFinder): Change<Task> {
  const change = editWithTurns(doc, task, { status: "in-progress" }, claimOf, [
    ...ancestorsOf(doc, task),
    task,
  ]);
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
  const remote = dryRun ? undefined : remoteAmong(workspace, paths);
  let chosen: WantedTask | undefined;

  /** Machines that have lost the most urgent task would all meet again at the next, so each picks at random. */
  function choose(ready: readonly { file: TaskFile; task: Task }[]): (typeof ready)[number] | undefined {
    if (!remote || !chosen) return ready[0];
    const again = ready.find(({ file, task }) => file.path === chosen?.path && task.id === chosen.id);
    return again ?? ready[Math.floor(Math.random() * ready.length)];
  }

  async function attempt(
    turnAt?: Remote,
  ): Promise<Taken & { readonly isWorthWaiting?: boolean | undefined }> {
    const reader = createFileReader(workspace);
    const files = paths.map((path) => (dryRun && path === planned?.path ? planned : reader.read(path)));
    const claimOf = claimFinder(workspace, files);
    const best = choose(selectInFiles(files, { ...filter, ready: true }, claimOf, first));
    if (!best) {
      const outlook = outlookOfFiles({ ...scope, reader }, { files, unreadable: [] }, filter, claimOf);
      return { ...outlook, task: undefined, warnings: claimOf.warnings() };
    }
    const { path, document } = best.file;
    const previous = claimOf(document, best.task);
    if (dryRun) {
      const change = startOffered(document, best.task, claimOf);
      const warnings = [...change.warnings, ...claimOf.warnings()];
      return taken(path, change, previous, notesElsewhereOn(document, best.task, claimOf), warnings);
    }
    chosen = { path, id: best.task.id };
    const seen = { text: document.source, claims: claimOf.of(document) };
    return (await takeIn(workspace, chosen, filter, previous !== undefined, seen, turnAt)) ?? attempt(turnAt);
  }

  for (;;) {
    const { isWorthWaiting, ...outcome } = await (remote ? attemptAt(workspace, remote, attempt) : attempt());
    if (!isWorthWaiting || !wait || dryRun) return outcome;
    // The caller's own claims are not renewed meanwhile, or two holders could wait for each other for ever.
    await sleep((remote ? REMOTE_POLL_MS : POLL_MS) * (0.5 + Math.random()), undefined, { signal });
  }
}

/** The task that a question is about, when nothing names it. */
function onlyHeldTask(scope: Scope): FoundTask {
  const { files } = scopeForMine(scope).read();
  const claimOf = claimFinder(scope.workspace, files);
  const held = files.flatMap((file) =>
    file.document.tasks.flatMap((task) =>
      isHeld(task) && claimOf(file.document, task)?.isMine ? { ...file, task } : [],
    ),
  );
  if (held.length === 1) return held[0] as FoundTask;
  const state = held.length > 0 ? `You hold ${mentions(held.map(({ task }) => task))}` : "You hold no task";
  const reason = `${state}, so it is not clear which the question is about. Set the right one to open, with the note "Question: …".`;
  throw new TaskError("ambiguous", reason);
}

/** Finishes the caller's last task, or asks about it. */
async function leave(
  workspace: Workspace,
  last: FoundTask,
  { note, ask, dryRun }: TakeOptions,
): Promise<FiledChange<Change<Task>>> {
  const plan = (doc: TaskDocument, claimOf: ClaimFinder): Change<Task> => {
    const task = taskUnderLock(last, doc);
    return ask === undefined
      ? doc.edit(task.id, { status: "done", note })
      : planQuestion(doc, task, claimOf, ask, workspace.now());
  };
  return {
    ...(await updateTasks(workspace, last.path, plan, { dryRun, sendsLater: true })),
    path: last.path,
  };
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
  if (request.ask !== undefined && request.done !== undefined)
    throw new TaskError(
      "invalid-argument",
      "A question is about a task that is not done. Give either done or ask.",
    );
  const finished =
    request.done === undefined
      ? undefined
      : findAcross(request.done, { ...naming, prefers: preferredFor("done") });
  const last = request.ask === undefined ? finished : onlyHeldTask(scope);
  const files = path
    ? { paths: [path], first: path }
    : filesToTakeFrom(scope, last?.path, filter, request.wayOut);
  // This throws for a filter that is wrong.
  if (last)
    selectAcross(
      files.paths.map((each) => scope.reader.read(each).document),
      filter,
    );

  const done = last && (await leave(scope.workspace, last, request));
  const stands =
    done && !request.dryRun ? [`The change to ${mention(done.task)} stands, but nothing was taken.`] : [];
  const result = await takeFrom(scope, files, filter, request, done).catch((error: unknown) => {
    throw withOpening(stands, error);
  });
  return { taken: result, done, paths: files.paths };
}
