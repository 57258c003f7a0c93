// Looking at folders, where one that cannot be read is as good as none.

import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Environment } from "./context.ts";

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

/** As `os.homedir()`, but for the given environment and not only the process's own. */
export function homeFolder(env: Environment): string {
  return env[process.platform === "win32" ? "USERPROFILE" : "HOME"] || homedir();
}

export function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

export function isVault(folder: string): boolean {
  return isFolder(join(folder, ".obsidian"));
}

/** `folder` and each one above it. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** The repository that `folder` is in, else its Obsidian vault, else the folder itself. */
export function projectRoot(folder: string): string {
  const folders = foldersUpFrom(folder);
  return folders.find(isRepository) ?? folders.find(isVault) ?? folder;
}
