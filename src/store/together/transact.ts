// Start here. One change to several files: all are planned, then locked, and then written whole or not at all.
import { existsSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import { TaskError } from "../../text/error.ts";
import { memoized } from "../../text/memo.ts";
import { type ChangeToCommit, checkResultOf, commitChange, type StoreOptions } from "../commit.ts";
import { EMPTY_CONTENT, spliceContent } from "../content.ts";
import type { StoreContext } from "../context.ts";
import { cannot, ignoringFailure } from "../failure.ts";
import { makeFolder } from "../flush.ts";
import { foldersUpFrom } from "../folders.ts";
import { newChangeId } from "../journal/record.ts";
import { sweepJournals } from "../journal/sweep.ts";
import { folderLocks, inTurn } from "../lock.ts";
import { realPath } from "../paths.ts";
import { type FileContent, hasBytes, readCached } from "../read.ts";
import { LONG_BYTES, untilMade } from "../transact.ts";
import { commitTogether, type FileWrite } from "./commit.ts";
import { stopAtUnfinished, unfinishedChanges } from "./unfinished.ts";

interface PlannedFile extends Omit<ChangeToCommit, "id" | "mayStand"> {
  readonly path: string;
}

export interface PlannedFiles {
  /** Each gets an entry in its journal, even if none of its bytes change. */
  readonly files: readonly PlannedFile[];
  /** What the change does, such as `moved a.md to b.md`, for `log` and `undo`. */
  readonly summary: string;
  /** Runs under the locks, before any file is written. On `false` the change is planned again. */
  readonly begin?: () => boolean;
  /** As for a change to one file: a last check once all are written. */
  readonly mayStand?: () => boolean;
  /** Runs under the locks if the change was begun, and then not made. */
  readonly abandon?: () => void;
}

/** `read` gives a file's text, or `undefined` if there is none. `id` is the change's in the journals. */
type Plan<Planned> = (read: (path: string) => string | undefined, id: string) => Planned | Promise<Planned>;

interface Attempt<Planned> {
  readonly id: string;
  readonly planned: Planned;
  readonly writes: readonly FileWrite[];
  /** By real path, all that the plan has read. */
  readonly seen: ReadonlyMap<string, FileContent | undefined>;
}

/** Each file's lock is an open folder, and a process may only have so many. */
const MOST_FILES = 10_000;

export function checkFileCount(files: number): void {
  if (files <= MOST_FILES) return;
  throw new TaskError("too-large", `${files} files are past the limit of 10,000 in one change. Give fewer.`);
}

async function planOnce<Planned extends PlannedFiles>(
  context: StoreContext,
  plan: Plan<Planned>,
  { session, dryRun }: StoreOptions,
): Promise<Attempt<Planned>> {
  const notes = dryRun ? [] : unfinishedChanges(context.env);
  const seen = new Map<string, FileContent | undefined>();
  const realOf = memoized(realPath);
  function contentOf(real: string): FileContent | undefined {
    stopAtUnfinished(notes, real);
    if (!seen.has(real)) seen.set(real, readCached(context, real));
    return seen.get(real);
  }
  const id = newChangeId();
  const planned = await plan((path) => contentOf(realOf(path))?.text, id);
  checkFileCount(planned.files.length);

  const writes = new Map<string, FileWrite>();
  for (const { path: given, result, ...change } of planned.files) {
    const path = realOf(given);
    if (writes.has(path))
      throw new TaskError("invalid-argument", `${path} is named twice, perhaps by a link. Name it once.`);
    const old = contentOf(path);
    checkResultOf(path, old?.text ?? "", change.splices, result);
    const isAbsent = change.removed || (!old && change.splices.length === 0 && result === undefined);
    const next = isAbsent ? undefined : spliceContent(path, old ?? EMPTY_CONTENT, change.splices);
    writes.set(path, { path, old, next, change: { ...change, session, created: old ? undefined : true } });
  }
  return { id, planned, writes: [...writes.values()], seen };
}

async function commit(
  context: StoreContext,
  { id, planned, writes }: Attempt<PlannedFiles>,
  options: StoreOptions,
): Promise<boolean> {
  const { summary, begin = () => true, mayStand = () => true } = planned;
  const [only, ...others] = writes;
  let isMade = false;
  try {
    if (!begin()) return false;
    if (!only) isMade = mayStand();
    else if (others.length > 0)
      isMade = await commitTogether(context, writes, { id, summary, mayStand }, options);
    else isMade = await commitChange(context, only.path, only.old, { ...only.change, id, mayStand }, options);
    return isMade;
  } finally {
    if (!isMade) planned.abandon?.();
  }
}

/** A new file's lock needs its folder. Folders that are made for it go again if they stay empty. */
async function withFolders<Result>(paths: readonly string[], work: () => Promise<Result>): Promise<Result> {
  const folders = [...new Set(paths.map((path) => dirname(path)))].filter((folder) => !existsSync(folder));
  const missing = folders.flatMap(foldersUpFrom).filter((folder) => !existsSync(folder));
  try {
    for (const folder of folders) {
      try {
        makeFolder(folder);
      } catch (error) {
        throw cannot("write", folder, error);
      }
    }
    return await work();
  } finally {
    for (const folder of missing) ignoringFailure(() => rmdirSync(folder));
  }
}

/** Waits for this process's earlier calls on each of `paths`, in the order in which their locks are taken. */
function inTurns<Result>(
  context: StoreContext,
  paths: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const waitFor = (next: typeof work, path: string) => () => context.queue(path, () => inTurn(path, next));
  return paths.toSorted().reduceRight(waitFor, work)();
}

/**
 * Changes files as `plan` says, and gives the plan back. `plan` first runs with no lock, since only it can tell which
 * files to lock. If a file that it has read changes meanwhile, it runs again under the locks.
 */
export async function transactTogether<Planned extends PlannedFiles>(
  context: StoreContext,
  plan: Plan<Planned>,
  options: StoreOptions = {},
): Promise<Planned> {
  if (options.dryRun) return (await planOnce(context, plan, options)).planned;
  const made = await untilMade(context, "these files", options, async () => {
    const first = await planOnce(context, plan, options);
    const paths = first.writes.map(({ path }) => path);
    async function underLocks(): Promise<Planned | undefined> {
      const notes = unfinishedChanges(context.env);
      for (const path of paths) stopAtUnfinished(notes, path);
      const isCurrent = [...first.seen].every(([path, content]) => hasBytes(path, content?.bytes));
      const attempt = isCurrent ? first : await planOnce(context, plan, options);
      const locked = new Set(paths);
      const isLocked = attempt.writes.every(({ path }) => locked.has(path));
      return isLocked && (await commit(context, attempt, options)) ? attempt.planned : undefined;
    }
    const size = first.writes.reduce((sum, { old }) => sum + (old?.bytes.length ?? 0), 0);
    const isLong = size >= LONG_BYTES || paths.length > 100;
    return inTurns(context, paths, () => withFolders(paths, () => folderLocks(paths, underLocks, isLong)));
  });
  sweepJournals(context);
  return made;
}
