// One name for each file, so that every way of spelling a path shares a lock and a journal.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { cannot, isMissing } from "./failure.ts";
import { isFolder } from "./folders.ts";

/** Only the system's own call gives a name its true letter case, but it fails on some virtual drives of Windows. */
function resolveLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (process.platform !== "win32") throw error;
    return realpathSync(path);
  }
}

/** A path that `resolve` would leave as it is. */
const PLAIN_PATH = /^(?:\/[^/.][^/]*)+$/;

/** As `resolve`, which is slow enough to matter when a vault has thousands of paths. */
export function absolutePath(folder: string, path: string): string {
  return sep === "/" && PLAIN_PATH.test(path) ? path : resolve(folder, path);
}

/** Follows every symbolic link, also one to a file that does not exist yet. */
export function realPath(path: string): string {
  const absolute = absolutePath(".", path);
  try {
    return resolveLinks(absolute);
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

export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

export const withSeparator = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep);

export function isUnder(folder: string, path: string): boolean {
  return path.startsWith(withSeparator(folder));
}

/** The way from `folder` to `path`, with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return withSlashes(
    isUnder(folder, path) ? path.slice(withSeparator(folder).length) : relative(folder, path),
  );
}
