// Tells when a file, or any file in a folder, has changed. It only looks, and never keeps the process alive.
import { type FSWatcher, statSync, watch as watchFolder } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { statsOf } from "./failure.ts";
import { isFolder, namesIn } from "./folders.ts";
import { realPath } from "./paths.ts";

const POLL_MS = 500;
/** An editor's save is a burst of events, between which the file may be empty or missing. */
const SETTLE_MS = 30;

function stamp(path: string): string {
  const stats = statsOf(path);
  return stats?.isFile() ? `${path} ${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}\n` : "";
}

/** Differs whenever what a reader would see may differ. Locks and temporary files do not count. */
function fingerprint(path: string): string {
  if (!isFolder(path)) return stamp(path);
  const names = namesIn(path).filter((name) => !/^\.|\.(?:lock|tmp)$/.test(name));
  return names.map((name) => stamp(join(path, name))).join("");
}

/**
 * Calls `onChange` soon after each change to one of `paths`, which need not exist yet. Gives the function that stops it.
 * Only the folder of the first is watched through the system. The rest are polled.
 */
export function watch(paths: string | readonly string[], onChange: () => void): () => void {
  const all = [paths].flat().map((path) => resolve(path));
  const [absolute = ""] = all;
  const fingerprints = (): string => all.map(fingerprint).join("");
  let seen = fingerprints();
  let watched: string | undefined;
  let watcher: FSWatcher | undefined;
  let settling: NodeJS.Timeout | undefined;

  function unlisten(): void {
    watcher?.close();
    [watcher, watched] = [undefined, undefined];
  }

  /**
   * Many editors save by renaming a new file over the old one, which ends a watch on the file. So its folder is
   * watched.
   */
  function listen(): void {
    try {
      const folder = isFolder(absolute) ? absolute : dirname(realPath(absolute));
      const identity = `${folder} ${statSync(folder).ino}`;
      if (identity === watched) return;
      unlisten();
      watcher = watchFolder(folder, { persistent: false }, () => {
        settling ??= setTimeout(look, SETTLE_MS).unref();
      }).on("error", unlisten);
      watched = identity;
    } catch {
      // No folder yet, or no watches left: the poll goes on alone, and tries again.
      unlisten();
    }
  }

  function look(): void {
    settling = undefined;
    listen();
    const previous = seen;
    seen = fingerprints();
    if (seen !== previous) onChange();
  }

  listen();
  // A millisecond for each path keeps the polling of a whole vault to about one percent of the time.
  const poll = setInterval(() => settling ?? look(), Math.max(POLL_MS, all.length)).unref();
  return () => {
    clearInterval(poll);
    clearTimeout(settling);
    unlisten();
  };
}
