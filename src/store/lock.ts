// Taking turns at a file: a queue inside this process, and a lock between processes.
import { close, closeSync, fstatSync, mkdirSync, openSync, rmdirSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TaskError } from "../text/error.ts";
import { letSignalsEndAtOnce, removeAtExit } from "./exit.ts";
import { cannot, errorCode, ignoringFailure, isMissing, mayBeContention } from "./failure.ts";
import { HEARTBEAT_MS, type HeldLock, handToKeeper } from "./keeper.ts";

/** Runs `work` while other processes are kept from the file at `path`. `isLong` says that it may compute for seconds. */
export type FileLock = <Result>(
  path: string,
  work: () => Promise<Result>,
  isLong?: boolean,
) => Promise<Result>;

/** A holder touches its lock every second, so a lock that is this old belongs to a dead or suspended process. */
const STALE_MS = 3000;
const PATIENCE_MS = 30_000;
/** How long Windows is given to finish removing a lock. */
const REMOVAL_MS = 1000;

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` after all that was queued for `path` before it. */
export function inTurn<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const result = (queues.get(path) ?? Promise.resolve()).then(work);
  const leave = (): void => {
    if (queues.get(path) === last) queues.delete(path);
  };
  const last = result.then(leave, leave);
  queues.set(path, last);
  return result;
}

/** A short wait of random length, so that rivals fall out of step. */
export function pause(): Promise<void> {
  return sleep(2 + Math.random() * 20);
}

const touchedAt = (lock: string): number | undefined => statSync(lock, { throwIfNoEntry: false })?.mtimeMs;

function removeStale(lock: string): void {
  try {
    rmdirSync(lock);
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}

function openOwn(lock: string): number {
  try {
    return openSync(lock, "r");
  } catch (error) {
    if (errorCode(error) === "EMFILE") removeStale(lock);
    throw error;
  }
}

/**
 * Makes the lock's folder and opens it. While it is open, no later lock can get its inode number.
 * Two rivals can both clear one stale lock, and both go on. That is harmless: `replace` lets only one of them through.
 */
async function acquire(path: string, lock: string): Promise<number> {
  // Windows refuses with EPERM while a lock is being removed. Long after one was last held, that is a real error.
  let lastHeld = performance.now();
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await pause()) {
    try {
      if ((touchedAt(lock) ?? Infinity) < Date.now() - STALE_MS) removeStale(lock);
      mkdirSync(lock);
      return openOwn(lock);
    } catch (error) {
      // A rival that found the old lock stale too may have removed the new one before it was opened.
      const wasRemoved = isMissing(error) && (error as NodeJS.ErrnoException).syscall === "open";
      if (errorCode(error) === "EEXIST" || wasRemoved) lastHeld = performance.now();
      else if (!mayBeContention(error) || performance.now() - lastHeld > REMOVAL_MS)
        throw cannot("write", path, error);
    }
  }
  throw new TaskError(
    "locked",
    `Another process has kept ${path} locked for 30 seconds. Try again, or remove ${lock} if none is running.`,
  );
}

const isStillHeld = ({ folder, inode }: HeldLock): boolean => statSync(folder).ino === inode;

/** Touches locks every second from this process, until the function that it gives is called. */
function keepFresh(locks: readonly HeldLock[]): () => void {
  function touch(): void {
    for (const lock of locks)
      ignoringFailure(() => isStillHeld(lock) && utimesSync(lock.folder, new Date(), new Date()));
  }
  const timer = setInterval(touch, HEARTBEAT_MS).unref();
  return () => clearInterval(timer);
}

async function hold(path: string): Promise<HeldLock & { release(): void }> {
  const folder = join(dirname(path), `.${basename(path)}.lock`);
  const descriptor = await acquire(path, folder);
  const lock = { folder, inode: fstatSync(descriptor).ino };
  const leaveAtExit = removeAtExit(folder);
  function release(): void {
    leaveAtExit();
    // The work stands either way, and a lock that is left behind goes stale.
    ignoringFailure(() => isStillHeld(lock) && rmdirSync(folder));
    // Closing a removed folder frees its block on the disk, which is slow, so it is not waited for. But on Windows
    // the folder may keep its name until it is closed.
    if (process.platform === "win32") closeSync(descriptor);
    else close(descriptor, () => {});
  }
  return { ...lock, release };
}

/** The default locks of several files. Every writer takes them in the order of their real paths, so no two wait for each other. */
export async function folderLocks<Result>(
  paths: readonly string[],
  work: () => Promise<Result>,
  isLong?: boolean,
): Promise<Result> {
  const held: Awaited<ReturnType<typeof hold>>[] = [];
  const stopTouching = keepFresh(held);
  let takeBack: (() => void) | undefined;
  try {
    for (const path of paths.toSorted()) held.push(await hold(path));
    takeBack = isLong ? handToKeeper(held) : undefined;
    if (takeBack) {
      stopTouching();
      await letSignalsEndAtOnce();
    }
    return await work();
  } finally {
    (takeBack ?? stopTouching)();
    for (const lock of held) lock.release();
    if (takeBack) await letSignalsEndAtOnce();
  }
}

/** The default lock: a folder named `.<file>.lock` beside the file. */
export const folderLock: FileLock = (path, work, isLong) => folderLocks([path], work, isLong);
