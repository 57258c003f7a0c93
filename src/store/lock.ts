// Taking turns at a file: a queue inside this process, and a lock between processes.
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TaskError } from "../text/error.ts";
import { cannot, errorCode, mayBeContention } from "./failure.ts";

/** Runs `work` while other processes are kept from the file at `path`. */
export type FileLock = <Result>(path: string, work: () => Promise<Result>) => Promise<Result>;

/** A holder touches its lock every second, so one that is this old belongs to a dead process. */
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

type Library = typeof import("proper-lockfile");
let library: Promise<Library> | undefined;

/**
 * Node ignores SIGXFSZ, so that a write past a size limit is an ordinary error. The library's exit hook would
 * make it fatal again, unless it has another listener.
 */
function outliveSizeLimit(): void {}

async function loadLibrary(): Promise<Library> {
  // Pi evaluates this module anew for each session, so an earlier listener is known only by its name.
  if (!process.listeners("SIGXFSZ").some(({ name }) => name === outliveSizeLimit.name)) {
    process.on("SIGXFSZ", outliveSizeLimit);
  }
  return (await import("proper-lockfile")).default;
}

async function acquire(path: string): Promise<() => void> {
  library ??= loadLibrary();
  // Each of its few calls on the file system takes less time than a trip to the thread pool.
  const { lockSync } = await library;
  const lockfilePath = join(dirname(path), `.${basename(path)}.lock`);
  // Losing the lock is harmless: `replace` lets only one of two holders through.
  const options = { lockfilePath, realpath: false, stale: STALE_MS, update: 1000, onCompromised: () => {} };
  // When the lock was last seen to be someone's. Being refused for long after that is no contention.
  let lastHeld = performance.now();
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await pause()) {
    try {
      return lockSync(path, options);
    } catch (error) {
      // A rival that clears a stale lock can take ours away while it is being made.
      const cleared = errorCode(error) === "ENOENT" && (error as NodeJS.ErrnoException).syscall !== "mkdir";
      if (errorCode(error) === "ELOCKED" || cleared) lastHeld = performance.now();
      else if (!mayBeContention(error) || performance.now() - lastHeld > REMOVAL_MS)
        throw cannot("write", path, error);
    }
  }
  throw new TaskError(
    "locked",
    `Another process has kept ${path} locked for 30 seconds. Try again, or remove ${lockfilePath} if none is running.`,
  );
}

/** The default lock: a folder named `.<file>.lock` beside the file. */
export const folderLock: FileLock = async (path, work) => {
  const release = await acquire(path);
  try {
    return await work();
  } finally {
    try {
      release();
    } catch {
      // The work stands either way, and a lock that is left behind goes stale.
    }
  }
};
