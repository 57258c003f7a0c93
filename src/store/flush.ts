// A file's name is part of its folder. A new name survives a power cut only once that folder is flushed.
import { closeSync, fsync, fsyncSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";

export function flushFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, "r");
    fsyncSync(descriptor);
  } catch {
    // Windows and some network file systems cannot flush a folder. The change has been made all the same.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Makes a folder and any that are missing above it, so that they survive a power cut. */
export function makeFolder(folder: string, mode?: number): void {
  const topmost = mkdirSync(folder, { recursive: true, mode });
  if (topmost === undefined) return;
  for (let made = folder; made.length >= topmost.length; made = dirname(made)) flushFolder(dirname(made));
}

/** Flushes a file or a folder while other work goes on. As in `flushFolder`, a failure is passed over. */
export async function flushInBackground(path: string): Promise<void> {
  let descriptor: number | undefined;
  try {
    // Windows flushes only a file that is open for writing.
    descriptor = openSync(path, process.platform === "win32" ? "r+" : "r");
    await promisify(fsync)(descriptor);
  } catch {
    // Only an undo after a power cut depends on it.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
