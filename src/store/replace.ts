// Swaps a file's bytes in one step, and only if they are still the ones that were read.
import { randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, renameSync, rmSync, type Stats, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { TaskError } from "../text/error.ts";
import { cannot, errorCode } from "./failure.ts";
import type { Settle } from "./journal.ts";
import { pause } from "./lock.ts";
import { namesIn } from "./paths.ts";
import { readBytes } from "./read.ts";

/** Windows refuses a rename for a moment while a scanner or an indexer has the file open. */
const RENAME_ATTEMPTS = process.platform === "win32" ? 50 : 1;

/** A rename would replace a read-only file, and root may write anything, so look at the mode too. */
export function checkWritable(path: string): Stats | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if ((stats.mode & 0o222) === 0) {
    throw new TaskError("unwritable", `${path} is read-only. Make it writable and try again.`);
  }
  accessSync(path, constants.W_OK);
  return stats;
}

async function writeLike(path: string, bytes: Buffer, model: Stats | undefined): Promise<void> {
  const file = await open(path, "wx", model?.mode);
  try {
    if (model) {
      const own = await file.stat();
      // Only root may give a file away, but any member of its group may keep the group.
      if (own.uid !== model.uid || own.gid !== model.gid) {
        await file.chown(own.uid === 0 ? model.uid : own.uid, model.gid).catch(() => {});
      }
      if (own.mode !== model.mode) await file.chmod(model.mode);
    }
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * Removes every other temporary file of `path`. That clears what a killed writer left, and it stops a live
 * one that wrongly believes it holds the lock: either it has renamed already, which our comparison then
 * sees, or it has nothing left to rename.
 */
function sweep(path: string, own: string): void {
  const prefix = `.${basename(path)}.`;
  for (const name of namesIn(dirname(path))) {
    const isTemporary = name.startsWith(prefix) && /^[0-9a-f]{12}\.tmp$/.test(name.slice(prefix.length));
    if (isTemporary && name !== basename(own)) rmSync(join(dirname(path), name), { force: true });
  }
}

function holds(path: string, expected: Buffer | undefined): boolean {
  const found = readBytes(path);
  return found && expected ? found.equals(expected) : found === expected;
}

/** The last look and the rename, with nothing between them. */
async function swap(
  path: string,
  temporary: string,
  expected: Buffer | undefined,
  remove: boolean,
): Promise<boolean> {
  for (let attempt = 1; existsSync(temporary) && holds(path, expected); attempt++) {
    try {
      if (remove) rmSync(path);
      else renameSync(temporary, path);
      return true;
    } catch (error) {
      if (errorCode(error) === "ENOENT") break;
      if (attempt === RENAME_ATTEMPTS) throw error;
      await pause();
    }
  }
  return false;
}

/**
 * Puts `bytes` in place of `expected`; `undefined` is no file. Gives false, with nothing changed, if someone
 * else came first. `announce` runs when all that remains is the comparison and the rename.
 */
export async function replace(
  path: string,
  expected: Buffer | undefined,
  bytes: Buffer | undefined,
  announce?: () => Settle,
): Promise<boolean> {
  const temporary = join(dirname(path), `.${basename(path)}.${randomBytes(6).toString("hex")}.tmp`);
  let settle: Settle | undefined;
  let made = false;
  try {
    checkWritable(dirname(path));
    await writeLike(temporary, bytes ?? Buffer.alloc(0), checkWritable(path));
    sweep(path, temporary);
    settle = announce?.();
    made = await swap(path, temporary, expected, !bytes);
    return made;
  } catch (error) {
    throw cannot("write", path, error);
  } finally {
    settle?.(made);
    if (existsSync(temporary)) rmSync(temporary, { force: true });
  }
}
