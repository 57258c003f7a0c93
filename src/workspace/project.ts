// Where a project's files are. Pi loads this at start-up, so it reads no file and imports little.
import { basename, join, resolve } from "node:path";
import { foldersUpFrom, homeFolder, isFolder, isRepository, namesIn, projectRoot } from "../store/folders.ts";
import type { Workspace } from "./workspace.ts";

/** All that it takes to find a file. */
export type SearchStart = Pick<Workspace, "cwd" | "env" | "bounds">;

const TASK_FILE = "TODO.md";
export const BOARD_FOLDER = join(".pi", "todos");

export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
}

/** A page can be edited by its sections, tables and keys. One in MDX is never a task file. */
export function isPage(path: string): boolean {
  return isMarkdown(path) || /\.mdx$/i.test(path);
}

/** Whether a file is called TODO.md, in any letter case. */
export function isTodoFile(path: string): boolean {
  return basename(path).toLowerCase() === TASK_FILE.toLowerCase();
}

/** The working folder and each one above it, as far as the project's root. */
export function foldersToRoot({ cwd }: SearchStart): string[] {
  const folders = foldersUpFrom(cwd);
  return folders.slice(0, folders.indexOf(projectRoot(cwd)) + 1);
}

/** No shell has seen a path that comes from a model or a settings file, so `~` is still in it. */
export function expandHome({ env }: SearchStart, path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homeFolder(env));
}

export function expandPath(start: SearchStart, path: string): string {
  return resolve(start.cwd, expandHome(start, path));
}

/** The folder's TODO.md in any letter case. Of several, the usual spelling wins. */
function existingTaskFile(folder: string): string | undefined {
  const names = namesIn(folder).filter(isTodoFile);
  return names
    .sort((a, b) => Number(b === TASK_FILE) - Number(a === TASK_FILE) || (a < b ? -1 : 1))
    .map((name) => join(folder, name))
    .find((path) => !isFolder(path));
}

export function taskFileIn(folder: string): string {
  return existingTaskFile(folder) ?? join(folder, TASK_FILE);
}

/** What PI_TASKS_FILE says, if anything. */
export function chosenTaskFile({ env }: Pick<Workspace, "env">): string | undefined {
  return env.PI_TASKS_FILE?.trim() || undefined;
}

/** The nearest TODO.md from `folder` up to the repository's root. Outside a repository, there is none. */
export function nearestTaskFile(folder: string): string | undefined {
  const folders = foldersUpFrom(folder);
  for (const each of folders.slice(0, folders.findIndex(isRepository) + 1)) {
    const found = existingTaskFile(each);
    if (found) return found;
  }
  return undefined;
}

/** The project's list as far as it is known without git: see `locateTaskFile`. */
export function nearbyTaskFile(start: SearchStart): string {
  const [chosen, cwd] = [chosenTaskFile(start), resolve(start.cwd)];
  if (!chosen) return nearestTaskFile(cwd) ?? taskFileIn(cwd);
  const path = expandPath(start, chosen);
  return isFolder(path) ? taskFileIn(path) : path;
}

/** What PI_TODO_PATH says, if anything. */
export function chosenBoard({ env }: Pick<Workspace, "env">): string | undefined {
  return env.PI_TODO_PATH?.trim() || undefined;
}

/** The project's board. This is exactly where the other programs look, so no folder above is searched. */
export function locateBoard(workspace: SearchStart): string {
  return resolve(workspace.cwd, chosenBoard(workspace) ?? BOARD_FOLDER);
}
