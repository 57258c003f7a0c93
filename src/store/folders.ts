// Looking at folders, where one that cannot be read is as good as none.
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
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
