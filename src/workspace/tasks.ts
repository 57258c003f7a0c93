// A markdown task file on disk: joins the task view to the store.

import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type ClaimOptions, type GuardedChange, guardChange } from "../claims/guard.ts";
import { type FileClaims, finderOf, lookUpClaims } from "../claims/lookup.ts";
import type { Remote } from "../claims/remote/setting.ts";
import { labelsIn } from "../merge/versions.ts";
import { type FileLock, folderLock } from "../store/lock.ts";
import { absolutePath, realPath } from "../store/paths.ts";
import { readCached } from "../store/read.ts";
import { transact } from "../store/transact.ts";
import { withLabelsElsewhere } from "../tasks/document.ts";
import { NEW_FILE_HEADING } from "../tasks/edit/sections.ts";
import type { TaskFile } from "../tasks/file.ts";
import type { ClaimFinder } from "../tasks/ready/claim.ts";
import type { Change, ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { lazily } from "../text/memo.ts";
import { difference } from "../text/splice.ts";
import { checkInBounds } from "./bounds.ts";
import { keepEdited, openDocument } from "./documents.ts";
import { createFileReader, type FileReader } from "./files/reader.ts";
import { MARKDOWN_LINES } from "./line-syntax.ts";
import { attemptWithRemote, shareChanges } from "./remote.ts";
import { createSpecs, discardSpecs } from "./specs.ts";
import { currentFeature } from "./surroundings.ts";
import { withMoreWarnings } from "./warnings.ts";
import type { Workspace } from "./workspace.ts";

/** The tasks of a file as it is now. A missing file reads as the empty text, and is not created. */
export async function readTasks(
  workspace: Workspace,
  path: string,
  options: ParseOptions = {},
): Promise<TaskDocument> {
  return createFileReader(workspace).read(path, options).document;
}

/** Refuses what `edit` gave, unless it is a Change to `text`. The store checks that it leads to its own document. */
export function checkChange(change: Pick<Change, "source"> | undefined, text: string, path: string): void {
  if (typeof change?.source !== "string") {
    throw new TaskError(
      "invalid-argument",
      "The edit gave no Change. Return the result of doc.add, doc.edit or the like.",
    );
  }
  if (change.source !== text) {
    throw new TaskError(
      "stale-change",
      `The change was made to another text than ${path} now holds. Make it from the document that update passes in; doc.apply makes several edits at once.`,
    );
  }
}

/** The claims that a caller has just looked up for a text. They serve a first attempt, since its guard notices any newer ones. */
export interface SeenClaims {
  readonly text: string;
  readonly claims: FileClaims | undefined;
}

export interface OpenedForChange {
  /** The document as it is kept between calls, which knows of no other file. */
  readonly opened: TaskDocument;
  /** The same for an edit: it knows its vault's ids, and the labels that other copies have used. */
  readonly own: TaskFile;
  /** Its claims, which are looked up when they are first needed, unless they were `atHand`. */
  known(): FileClaims;
}

export function openForChange(
  workspace: Workspace,
  reader: FileReader,
  path: string,
  text: string,
  options: ParseOptions,
  atHand?: FileClaims,
): OpenedForChange {
  const file = absolutePath(workspace.cwd, path);
  const opened = openDocument(workspace, path, text, options, reader.around);
  const known = lazily(
    (): FileClaims => atHand ?? (lookUpClaims(workspace, [own]).get(own.document) as FileClaims),
  );
  const labelsElsewhere = lazily(() =>
    known().elsewhere.copies.flatMap((copy) => labelsIn(own.document, copy.text)),
  );
  const inVault = reader.inItsVault(file, opened, options);
  const own: TaskFile = { path: file, document: withLabelsElsewhere(inVault, labelsElsewhere) };
  return { opened, own, known };
}

/** The longest wait after the first race that was lost to another worktree. It doubles with each further one. */
const BACKOFF_MS = 60;
const LONGEST_BACKOFF_MS = 2000;

type TaskEdit<Made> = (document: TaskDocument, claimOf: ClaimFinder) => Made | Promise<Made>;

interface ChangeOptions extends ParseOptions, ClaimOptions {
  /** The caller sends the change's records to the remote itself, together with more. */
  readonly sendsLater?: boolean | undefined;
}

/** `before` is the document that the change was made to. */
async function writeTasks<Made extends Change>(
  workspace: Workspace,
  path: string,
  edit: TaskEdit<Made>,
  options: ChangeOptions,
  seen: SeenClaims | undefined,
): Promise<{ before: TaskDocument; change: Made }> {
  const file = resolve(workspace.cwd, path);
  checkInBounds(workspace, file);
  const { session } = workspace.caller;
  const { dryRun } = options;
  const specs: string[] = [];
  const storeWarnings: string[] = [];
  let guarded: GuardedChange | undefined;
  let lostRaces = 0;
  let unused = seen;
  /** An attempt that failed may have made spec files and claims for a change that is no longer made. */
  function discardAttempt(): void {
    discardSpecs(specs);
    guarded?.abandon();
  }
  function mayStand(): boolean {
    const stands = guarded?.finish() ?? true;
    if (!stands) lostRaces++;
    return stands;
  }
  const plan = async (text = "") => {
    if (lostRaces > 0)
      await sleep(Math.random() * Math.min(BACKOFF_MS * 2 ** (lostRaces - 1), LONGEST_BACKOFF_MS));
    const reader = createFileReader(workspace);
    const atHand = unused?.text === text ? unused.claims : undefined;
    unused = undefined;
    const { opened, own, known } = openForChange(workspace, reader, path, text, options, atHand);
    const change = await edit(own.document, finderOf(lazily(() => new Map([[own.document, known()]]))));
    checkChange(change, text, path);
    guarded = guardChange(workspace, own, change, known, options, currentFeature(reader.around));
    if (!dryRun && !guarded.begin()) return { splices: [], mayStand: () => false, opened, change };
    // Spec files are made first. A crash then leaves at worst a spare file, and never a link to a missing one.
    if (!dryRun) createSpecs(workspace, file, change.specified, specs);
    return {
      splices: change.splices,
      result: change.document.source,
      id: guarded.entry,
      mayStand,
      opened,
      change,
    };
  };
  /** Claims are only written under the lock, so an attempt that fails takes them back before that is given up. */
  const lock: FileLock = (_, work, isLong) =>
    folderLock(
      realPath(file),
      async () => {
        let result: Awaited<ReturnType<typeof work>> | undefined;
        try {
          result = await work();
          return result;
        } finally {
          if (result === undefined) discardAttempt();
        }
      },
      isLong,
    );
  const onWarning = (warning: string): number => storeWarnings.push(warning);
  const { opened, change } = await transact(workspace, file, plan, {
    session,
    dryRun,
    lock,
    onWarning,
    onFinished: onWarning,
    syntax: MARKDOWN_LINES,
  });
  if (!dryRun) keepEdited(workspace, file, opened, withLabelsElsewhere(change.document, undefined));
  const warnings = [...(guarded?.warnings ?? []), ...storeWarnings];
  const made = guarded?.setsAside ? { ...change, setsAside: true } : change;
  return { before: opened, change: withMoreWarnings(made, warnings) };
}

/**
 * Applies `edit` to the file as it is now: locked, atomic and journalled. `edit` runs again if an editor saves
 * the file meanwhile, or a task that it starts has to be won first, so it should do nothing but make its Change.
 */
export async function updateTasks<Made extends Change>(
  workspace: Workspace,
  path: string,
  edit: TaskEdit<Made>,
  options: ChangeOptions = {},
  seen?: SeenClaims,
): Promise<Made> {
  const file = resolve(workspace.cwd, path);
  async function attempt(turnAt: Remote | undefined): Promise<Made> {
    const atHand = turnAt === options.turnAt ? seen : undefined;
    const { before, change } = await writeTasks(workspace, path, edit, { ...options, turnAt }, atHand);
    if (options.dryRun) return change;
    const sends = !turnAt && !options.sendsLater;
    return withMoreWarnings(change, await shareChanges(workspace, [{ path: file, before, change }], sends));
  }
  return attemptWithRemote(workspace, attempt, options.turnAt);
}

/** Starts a task file if there is none, and says whether it did. */
export async function createTaskFile(workspace: Workspace, path: string): Promise<boolean> {
  const file = resolve(workspace.cwd, path);
  const { session } = workspace.caller;
  // A file that exists needs no lock, so it can be opened in a read-only folder.
  if (readCached(workspace, realPath(file))) return false;
  const plan = (text: string | undefined) => ({
    splices: text === undefined ? difference("", `${NEW_FILE_HEADING}\n\n`) : [],
  });
  // Nobody needs to hear that an empty list cannot be undone.
  const { splices } = await transact(workspace, file, plan, { session, onWarning: () => {} });
  return splices.length > 0;
}
