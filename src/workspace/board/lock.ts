// The `<id>.lock` files, which other programs in the folder make and honour too.
import { rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shownId } from "../../board/ids.ts";
import type { Caller } from "../../claims/holder.ts";
import { cannot, errorCode, ignoringFailure, mayBeContention } from "../../store/failure.ts";
import { type FileLock, folderLock, pause } from "../../store/lock.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { describeOwner, isOwnerDead, lockContent } from "./lock-owner.ts";

/** The age at which the other programs take a lock for stale. */
const STALE_MS = 30 * 60_000;
const PATIENCE_MS = 2000;

export type LockOptions = Pick<Caller, "sessionFile" | "confirmStale">;

interface SeenLock {
  readonly content: string;
  /** When it was last modified. */
  readonly time: number;
}

function readLock(file: string): SeenLock | undefined {
  const time = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const content = readContent(file)?.text;
  return time === undefined || content === undefined ? undefined : { content, time };
}

/** Removes the lock only while it is still the one that was seen: someone else may have taken it over since. */
function removeLock(file: string, { content, time }: Pick<SeenLock, "content"> & Partial<SeenLock>): void {
  const now = readLock(file);
  if (now?.content === content && (time ?? now.time) === now.time) rmSync(file, { force: true });
}

/** False if someone holds the lock. */
function createLock(file: string, content: string): boolean {
  try {
    writeFileSync(file, content, { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    // On a full disk the file is made and the write fails. Left there, it would block everyone.
    if ((error as NodeJS.ErrnoException).syscall === "write") rmSync(file, { force: true });
    throw error;
  }
}

/** Those who clear a lock take turns. Otherwise a slow one could remove the lock that is made next. */
function clearLock(file: string, seen: SeenLock): Promise<void> {
  return folderLock(file, async () => removeLock(file, seen));
}

/** Throws unless the caller agrees to take over a stale lock. */
async function confirmTakeover(
  id: string,
  file: string,
  seen: SeenLock,
  { confirmStale }: LockOptions,
): Promise<void> {
  const since = new Date(seen.time).toISOString();
  const fact = `${shownId(id)} has a stale lock, held by ${describeOwner(seen.content)} since ${since}.`;
  if (await confirmStale?.(`${fact} Take it over?`)) return;
  const why = confirmStale ? "Taking it over was declined." : "There is nobody to confirm taking it over.";
  throw new TaskError("locked", `${fact} ${why} If its owner has ended, remove ${file}.`);
}

/** Gives what it wrote into the lock. */
async function acquire(id: string, file: string, options: LockOptions, patience: number): Promise<string> {
  for (let deadline = performance.now() + patience; ; await pause()) {
    const content = lockContent(id, options.sessionFile);
    let seen: SeenLock | undefined;
    try {
      if (createLock(file, content)) return content;
      seen = readLock(file);
      if (seen && isOwnerDead(seen.content)) {
        await clearLock(file, seen);
        continue;
      }
    } catch (error) {
      if (!mayBeContention(error) || performance.now() >= deadline) throw cannot("write", file, error);
    }
    if (seen && Date.now() - seen.time > STALE_MS) {
      await confirmTakeover(id, file, seen, options);
      await clearLock(file, seen).catch((error) => Promise.reject(cannot("write", file, error)));
      deadline = performance.now() + patience;
    } else if (performance.now() >= deadline) {
      throw new TaskError(
        "locked",
        `${shownId(id)} is locked by ${describeOwner(seen?.content ?? "")}. Try again shortly; if its owner has ended, remove ${file}.`,
      );
    }
  }
}

/** The store's lock for a todo's file. Another's fresh lock is waited for, up to `patience` milliseconds. */
export function todoLock(options: LockOptions, patience = PATIENCE_MS): FileLock {
  return async (path, work) => {
    const id = basename(path, ".md");
    const file = join(dirname(path), `${id}.lock`);
    const content = await acquire(id, file, options, patience);
    try {
      return await work();
    } finally {
      // The work stands either way, and a lock that is left behind can be taken once this process has ended.
      ignoringFailure(() => removeLock(file, { content }));
    }
  };
}
