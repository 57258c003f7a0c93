// Swaps a file's bytes in one step, and only if they are still the ones that were read.
import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { TaskError } from "../text/error.ts";
import { groupBy } from "../text/group.ts";
import { removeAtExit } from "./exit.ts";
import { cannot, errorCode, ignoringFailure, statsOf } from "./failure.ts";
import { flushFolder } from "./flush.ts";
import { namesIn } from "./folders.ts";
import { pause } from "./lock.ts";
import { hasBytes } from "./read.ts";

/** Windows refuses a rename for a moment while a scanner or an indexer has the file open. */
const RENAME_ATTEMPTS = process.platform === "win32" ? 50 : 1;

/**
 * Throws if `path` is not meant to be written, and else gives its stats. `access` alone is not enough:
 * root passes it for a read-only file, and a rename would replace that file.
 */
export function checkWritable(path: string): Stats | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Windows sets the read-only attribute on folders that have an icon of their own. It forbids nothing there.
  if (!stats || (process.platform === "win32" && stats.isDirectory())) return stats;
  if ((stats.mode & 0o222) === 0) {
    throw new TaskError("unwritable", `${path} is read-only. Make it writable and try again.`);
  }
  accessSync(path, constants.W_OK);
  return stats;
}

/**
 * Writes a new file with the mode and owner of `model`. Only the flush is asynchronous: the other calls take
 * less time than a trip to the thread pool. `meanwhile` runs while the disk is at work.
 */
async function writeLike(
  path: string,
  bytes: Buffer,
  model: Stats | undefined,
  meanwhile?: () => void,
): Promise<void> {
  const descriptor = openSync(path, "wx", model?.mode);
  try {
    const own = fstatSync(descriptor);
    // Only root may set an owner. If this fails the file becomes ours, as it does when an editor saves it by rename.
    if (model && (own.uid !== model.uid || own.gid !== model.gid))
      ignoringFailure(() => fchownSync(descriptor, own.uid === 0 ? model.uid : own.uid, model.gid));
    if (model && own.mode !== model.mode) fchmodSync(descriptor, model.mode);
    writeFileSync(descriptor, bytes);
    const flushed = promisify(fsync)(descriptor);
    try {
      meanwhile?.();
    } finally {
      await flushed;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** New bytes for the file at `path`, which wait in a temporary file beside it. */
export interface Staged {
  readonly path: string;
  readonly temporary: string;
}

/**
 * Removes every other temporary file of these files. That clears what a killed writer left. It also stops a rival
 * that wrongly believes it holds the lock, say after being suspended: either the rival has renamed its file already,
 * and our comparison sees new bytes, or the rival has nothing left to rename.
 */
export function removeRivalTemporaries(staged: readonly Staged[]): void {
  for (const [folder, files] of groupBy(staged, ({ path }) => dirname(path))) {
    const own = new Map(files.map(({ path, temporary }) => [basename(path), basename(temporary)]));
    for (const name of namesIn(folder)) {
      const [, file = ""] = /^\.(.+)\.[0-9a-f]{12}\.tmp$/s.exec(name) ?? [];
      if (own.has(file) && own.get(file) !== name) rmSync(join(folder, name), { force: true });
    }
  }
}

function temporaryFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.${randomBytes(6).toString("hex")}.tmp`);
}

/** Names a temporary file for `path`, which `discard` or the end of the process removes. */
export function reserveTemporary(path: string): Staged & { discard(): void } {
  const temporary = temporaryFor(path);
  const leaveAtExit = removeAtExit(temporary);
  function discard(): void {
    if (existsSync(temporary)) rmSync(temporary, { force: true });
    leaveAtExit();
  }
  return { path, temporary, discard };
}

/** Writes and flushes the temporary file. A file that is new gets the mode and owner of the file at `like`. */
export async function stage(
  { path, temporary }: Staged,
  bytes: Buffer | undefined,
  { like, check }: Pick<ReplaceSteps, "like" | "check">,
): Promise<void> {
  try {
    checkWritable(dirname(path));
    const model = checkWritable(path) ?? (like === undefined ? undefined : statsOf(like));
    await writeLike(temporary, bytes ?? Buffer.alloc(0), model, check);
  } catch (error) {
    throw cannot("write", path, error);
  }
}

/** Compares the file for the last time and renames over it. No other code of this process can run between the two. */
export async function swap(
  { path, temporary }: Staged,
  expected: Buffer | undefined,
  remove: boolean,
): Promise<boolean> {
  for (let attempt = 1; existsSync(temporary) && hasBytes(path, expected); attempt++) {
    try {
      if (remove) rmSync(path);
      else renameSync(temporary, path);
      return true;
    } catch (error) {
      if (errorCode(error) === "ENOENT") break;
      if (attempt === RENAME_ATTEMPTS) throw cannot("write", path, error);
      await pause();
    }
  }
  return false;
}

/** A caller's own steps. If one throws, the file stays as it is. */
interface ReplaceSteps {
  /** Runs while the temporary file is flushed, so that a slow check adds little time. */
  readonly check?: () => void;
  /** Runs when all that remains is the comparison and the rename. */
  readonly announce?: () => void;
  readonly like?: string | undefined;
}

/**
 * Puts `bytes` in place of `expected`; `undefined` is no file. Gives false, with nothing changed, if someone
 * else came first.
 */
export async function replace(
  path: string,
  expected: Buffer | undefined,
  bytes: Buffer | undefined,
  steps: ReplaceSteps = {},
): Promise<boolean> {
  const staged = reserveTemporary(path);
  try {
    await stage(staged, bytes, steps);
    removeRivalTemporaries([staged]);
    steps.announce?.();
    const made = await swap(staged, expected, !bytes);
    if (made) flushFolder(dirname(path));
    return made;
  } catch (error) {
    throw cannot("write", path, error);
  } finally {
    staged.discard();
  }
}

/** As `replace`, for a private file that need not survive a power cut. `time` becomes its time of modification. */
export function replaceUnflushed(
  path: string,
  expected: Buffer | undefined,
  text: string,
  time: Date,
): boolean {
  const temporary = temporaryFor(path);
  writeFileSync(temporary, text, { mode: 0o600 });
  try {
    utimesSync(temporary, time, time);
    removeRivalTemporaries([{ path, temporary }]);
    if (!hasBytes(path, expected)) return false;
    renameSync(temporary, path);
    return true;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return false;
    throw error;
  } finally {
    rmSync(temporary, { force: true });
  }
}
