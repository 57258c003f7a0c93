// Finds the task file. Pi calls this at start-up, so it imports nothing heavy.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isFolder, namesIn } from "../store/folders.ts";

const NAME = "TODO.md";

/** `folder` and each one above it. */
export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

/** No shell has seen a path that comes from a model or a settings file, so `~` is still in it. */
export function absolute(path: string, cwd: string): string {
  return resolve(cwd, path.replace(/^~(?=$|[\\/])/, homedir));
}

/** The folder's TODO.md in any letter case. Of several, the usual spelling wins. */
function taskFileIn(folder: string): string | undefined {
  const names = namesIn(folder).filter((name) => name.toLowerCase() === NAME.toLowerCase());
  return names
    .sort((a, b) => Number(b === NAME) - Number(a === NAME) || (a < b ? -1 : 1))
    .map((name) => join(folder, name))
    .find((path) => !isFolder(path));
}

export function ownTaskFile(folder: string): string {
  return taskFileIn(folder) ?? join(folder, NAME);
}

/**
 * The project's task file, which may not exist yet: `PI_TASKS_FILE`, else the nearest TODO.md from `cwd` up to
 * the repository's root, else TODO.md in `cwd`. Outside a repository, only `cwd` is searched.
 */
export async function findTaskFile(
  cwd: string,
  env: Readonly<Record<string, string | undefined>> = process.env,
): Promise<string> {
  const chosen = env.PI_TASKS_FILE?.trim();
  if (chosen) {
    const path = absolute(chosen, cwd);
    return isFolder(path) ? ownTaskFile(path) : path;
  }
  const folders = ancestors(resolve(cwd));
  const root = folders.findIndex((folder) => existsSync(join(folder, ".git")));
  for (const folder of folders.slice(0, root + 1)) {
    const found = taskFileIn(folder);
    if (found) return found;
  }
  return ownTaskFile(resolve(cwd));
}
