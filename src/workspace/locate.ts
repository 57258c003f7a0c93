// Says which file a path stands for, and in which format. No other module decides a file's format.
// Pi loads this at start-up, so it imports nothing heavy.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isTodoId } from "../board/ids.ts";
import { homeFolder } from "../store/context.ts";
import { isFolder, namesIn } from "../store/folders.ts";
import { readIfAble } from "../store/read.ts";
import { TaskError } from "../text/error.ts";
import type { Workspace } from "./workspace.ts";

export type FileFormat = "tasks" | "todotxt" | "board";

/** An absolute path, which may not exist yet. A board's path is its folder. */
export interface Located {
  readonly format: FileFormat;
  readonly path: string;
}

/** All that it takes to find a file. */
type SearchStart = Pick<Workspace, "cwd" | "env">;

const TASK_FILE = "TODO.md";
const BOARD_FOLDER = join(".pi", "todos");

/** `folder` and each one above it. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** No shell has seen a path that comes from a model or a settings file, so `~` is still in it. */
function expand({ cwd, env }: SearchStart, path: string): string {
  return resolve(
    cwd,
    path.replace(/^~(?=$|[\\/])/, () => homeFolder(env)),
  );
}

/** The folder's TODO.md in any letter case. Of several, the usual spelling wins. */
function existingTaskFile(folder: string): string | undefined {
  const names = namesIn(folder).filter((name) => name.toLowerCase() === TASK_FILE.toLowerCase());
  return names
    .sort((a, b) => Number(b === TASK_FILE) - Number(a === TASK_FILE) || (a < b ? -1 : 1))
    .map((name) => join(folder, name))
    .find((path) => !isFolder(path));
}

function taskFileIn(folder: string): string {
  return existingTaskFile(folder) ?? join(folder, TASK_FILE);
}

/**
 * `PI_TASKS_FILE`, else the nearest TODO.md from the working folder up to the repository's root, else TODO.md
 * in the working folder. Outside a repository, no folder above is searched.
 */
function projectTaskFile(workspace: SearchStart): string {
  const chosen = workspace.env.PI_TASKS_FILE?.trim();
  if (chosen) {
    const path = expand(workspace, chosen);
    return isFolder(path) ? taskFileIn(path) : path;
  }
  const cwd = resolve(workspace.cwd);
  const folders = foldersUpFrom(cwd);
  const root = folders.findIndex((folder) => existsSync(join(folder, ".git")));
  for (const folder of folders.slice(0, root + 1)) {
    const found = existingTaskFile(folder);
    if (found) return found;
  }
  return taskFileIn(cwd);
}

/** As `locate`, for a caller that takes only markdown: `path` must be a folder or a .md file. */
export function locateTaskFile(workspace: SearchStart, path?: string): string {
  if (path === undefined) return projectTaskFile(workspace);
  const target = expand(workspace, path);
  if (isFolder(target)) return taskFileIn(target);
  const isMarkdown = /\.(?:md|markdown)$/i.test(target);
  if (isMarkdown && isFolder(dirname(target))) return target;
  if (existsSync(target)) {
    throw new TaskError("invalid-argument", `${target} is not a markdown file. Give a folder or a .md file.`);
  }
  const folder = isMarkdown ? dirname(target) : target;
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

function isNamedLikeTodo(path: string): boolean {
  return path.endsWith(".md") && isTodoId(basename(path, ".md"));
}

/** A date such as 20270301 is eight hex digits too, so the file must also open with a todo's JSON object. */
function isTodo(path: string): boolean {
  const text = isNamedLikeTodo(path) ? (readIfAble(path)?.text ?? "") : "";
  return /^\s*\{\s*"/.test(text) && /"(?:id|title|status)"\s*:/.test(text);
}

/** A board need not exist yet, so its name is enough. Any other folder must hold a todo, archived or not. */
function isBoard(workspace: SearchStart, path: string): boolean {
  if (path === locateBoard(workspace) || path.endsWith(sep + BOARD_FOLDER)) return true;
  const holdsTodo = (folder: string): boolean => namesIn(folder).some((name) => isTodo(join(folder, name)));
  return holdsTodo(path) || holdsTodo(join(path, "archive"));
}

/** The format of exactly this absolute path. A board's folder and each of its todos are `board`. */
export function formatOfPath(workspace: SearchStart, path: string): FileFormat {
  if (/\.txt$/i.test(path)) return "todotxt";
  return isBoard(workspace, isNamedLikeTodo(path) ? dirname(path) : path) ? "board" : "tasks";
}

/**
 * What a user means by `path`: a todo.txt, a board, a folder's TODO.md, or a markdown file. With no path, it is
 * the project's task file. Nothing is created.
 */
export function locate(workspace: SearchStart, path?: string): Located {
  if (path !== undefined) {
    const target = expand(workspace, path);
    // One todo, named by itself, is opened for the checklist in its body.
    const format = isNamedLikeTodo(target) ? "tasks" : formatOfPath(workspace, target);
    if (format !== "tasks") return { format, path: target };
  }
  return { format: "tasks", path: locateTaskFile(workspace, path) };
}
