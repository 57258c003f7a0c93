// The `<id>.lock` files, which other programs in the folder make and honour too.
import { rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shownId } from "../../board/ids.ts";
import { cannot, errorCode } from "../../store/failure.ts";
import { type Lock, pause } from "../../store/lock.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { clip, printable } from "../../text/plain.ts";
import type { Caller } from "../workspace.ts";

const STALE_MS = 30 * 60_000;
const PATIENCE_MS = 2000;

export type LockOptions = Pick<Caller, "sessionFile" | "confirmStale">;

interface Found {
  readonly content: string;
  readonly time: number;
}

function look(file: string): Found | undefined {
  const time = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const content = readContent(file)?.text;
  return time === undefined || content === undefined ? undefined : { content, time };
}

/** Removes the lock only while it is still the one that was seen: it may have been taken as stale since. */
function remove(file: string, { content, time }: Pick<Found, "content"> & Partial<Found>): void {
  const now = look(file);
  if (now?.content === content && (time ?? now.time) === now.time) rmSync(file, { force: true });
}

function ownerOf(content = ""): string {
  try {
    const { session, pid } = JSON.parse(content);
    const names = [session && `session ${session}`, pid && `process ${pid}`].filter(Boolean);
    return clip(printable(names.join(", ")), 400) || "an unknown program";
  } catch {
    // A lock is empty for a moment after it is made, and stays so if its owner dies then.
    return "an unknown program";
  }
}

function make(file: string, content: string): boolean {
  try {
    writeFileSync(file, content, { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    // On a full disk the file is made and the write fails. Left there, it would block everyone.
    if ((error as NodeJS.ErrnoException).syscall === "write") rmSync(file, { force: true });
    throw cannot("write", file, error);
  }
}

async function takeStale(
  id: string,
  file: string,
  found: Found,
  { confirmStale }: LockOptions,
): Promise<void> {
  const since = new Date(found.time).toISOString();
  const fact = `${shownId(id)} has a stale lock, held by ${ownerOf(found.content)} since ${since}.`;
  if (!(await confirmStale?.(`${fact} Take it over?`))) {
    const way = confirmStale ? "Taking it over was declined." : "There is nobody to confirm taking it over.";
    throw new TaskError("locked", `${fact} ${way} If its owner has ended, remove ${file}.`);
  }
  try {
    remove(file, found);
  } catch (error) {
    throw cannot("write", file, error);
  }
}

/** Gives what it wrote into the lock. */
async function acquire(id: string, file: string, options: LockOptions, patience: number): Promise<string> {
  for (let deadline = performance.now() + patience; ; await pause()) {
    const owner = { id, pid: process.pid, session: options.sessionFile, created_at: new Date() };
    const content = JSON.stringify(owner, null, 2);
    if (make(file, content)) return content;
    const found = look(file);
    if (found && Date.now() - found.time > STALE_MS) {
      await takeStale(id, file, found, options);
      deadline = performance.now() + patience;
    } else if (performance.now() >= deadline) {
      throw new TaskError(
        "locked",
        `${shownId(id)} is locked by ${ownerOf(found?.content)}. Try again shortly; if its owner has ended, remove ${file}.`,
      );
    }
  }
}

/** The store's lock for a todo's file. A fresh lock is waited for, up to `patience` milliseconds. */
export function todoLock(options: LockOptions, patience = PATIENCE_MS): Lock {
  return async (path, work) => {
    const id = basename(path, ".md");
    const file = join(dirname(path), `${id}.lock`);
    const content = await acquire(id, file, options, patience);
    try {
      return await work();
    } finally {
      try {
        remove(file, { content });
      } catch {
        // The work stands either way, and a lock that is left behind goes stale.
      }
    }
  };
}
