// One name for each file, so that every way of spelling a path shares a lock and a journal.
import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { cannot, isMissing } from "./failure.ts";

/** Follows every symbolic link, also one to a file that does not exist yet. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    if (!isMissing(error) || dirname(absolute) === absolute) throw cannot("read", absolute, error);
  }
  const entry = entryPath(absolute);
  const isLink = isFolder(dirname(entry)) && lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(resolve(dirname(entry), readlinkSync(entry))) : entry;
}

/** As `realPath`, but names a symbolic link itself and not what it points at. */
export function entryPath(path: string): string {
  return join(realPath(dirname(resolve(path))), basename(path));
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The names in a folder: none if it is missing or cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
