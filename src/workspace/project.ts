// Where a project's files are. Pi loads this at start-up, so it reads no file and imports little.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { foldersUpFrom, homeFolder, isFolder, isRepository, namesIn, projectRoot } from "../store/folders.ts";
import { TaskError } from "../text/error.ts";
import type { Workspace } from "./workspace.ts";

/** All that it takes to find a file. */
export type SearchStart = Pick<Workspace, "cwd" | "env" | "bounds">;

const TASK_FILE = "TODO.md";
export const BOARD_FOLDER = join(".pi", "todos");

export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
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

function taskFileIn(folder: string): string {
  return existingTaskFile(folder) ?? join(folder, TASK_FILE);
}

/** What PI_TASKS_FILE says, if anything. */
export function chosenTaskFile({ env }: Pick<Workspace, "env">): string | undefined {
  return env.PI_TASKS_FILE?.trim() || undefined;
}

/**
 * `PI_TASKS_FILE`, else the nearest TODO.md from the working folder up to the repository's root, else TODO.md
 * in the working folder. Outside a repository, no folder above is searched.
 */
function projectTaskFile(workspace: SearchStart): string {
  const chosen = chosenTaskFile(workspace);
  if (chosen) {
    const path = expandPath(workspace, chosen);
    return isFolder(path) ? taskFileIn(path) : path;
  }
  const cwd = resolve(workspace.cwd);
  const folders = foldersUpFrom(cwd);
  const root = folders.findIndex(isRepository);
  const { bounds } = workspace;
  // With bounds, the working folder is the top one, unless the TODO.md above it is their exception.
  for (const folder of bounds && !bounds.exception ? [] : folders.slice(0, root + 1)) {
    const found = existingTaskFile(folder);
    if (found) return found;
  }
  return taskFileIn(cwd);
}

/** Whether the project has a list of its own: a TODO.md that exists, or what PI_TASKS_FILE names. */
export function hasOwnTaskFile(start: SearchStart): boolean {
  return chosenTaskFile(start) !== undefined || existsSync(projectTaskFile(start));
}

/** The markdown file that `path` means, which must be a folder or a .md file. With no path, the project's. */
export function locateTaskFile(workspace: SearchStart, path?: string): string {
  if (path === undefined) return projectTaskFile(workspace);
  const target = expandPath(workspace, path);
  if (isFolder(target)) return taskFileIn(target);
  if (isMarkdown(target) && isFolder(dirname(target))) return target;
  if (existsSync(target)) {
    throw new TaskError("invalid-argument", `${target} is not a markdown file. Give a folder or a .md file.`);
  }
  const folder = isMarkdown(target) ? dirname(target) : target;
  throw new TaskError("not-found", `The folder ${folder} does not exist. Create it, or choose another path.`);
}

/** What PI_TODO_PATH says, if anything. */
export function chosenBoard({ env }: Pick<Workspace, "env">): string | undefined {
  return env.PI_TODO_PATH?.trim() || undefined;
}

/** The project's board. This is exactly where the other programs look, so no folder above is searched. */
export function locateBoard(workspace: SearchStart): string {
  return resolve(workspace.cwd, chosenBoard(workspace) ?? BOARD_FOLDER);
}
