// A file's name is part of its folder. A new name survives a power cut only once that folder is flushed.
import { closeSync, fsyncSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";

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
