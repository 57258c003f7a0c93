// Says which format a path is in. No other module decides a file's format.
import { basename, dirname, join, sep } from "node:path";
import { isTodoId } from "../board/ids.ts";
import { isFolder, namesIn } from "../store/folders.ts";
import { readIfAble } from "../store/read.ts";
import { BOARD_FOLDER, expandPath, locateBoard, type SearchStart } from "./project.ts";

export type FileFormat = "tasks" | "todotxt" | "board";

/** An absolute path, which may not exist yet. A board's path is its folder. */
export interface Located {
  readonly format: FileFormat;
  readonly path: string;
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
  return isFolder(path) && (holdsTodo(path) || holdsTodo(join(path, "archive")));
}

/** The format of exactly this absolute path. A board's folder and each of its todos are `board`. */
export function formatOfPath(workspace: SearchStart, path: string): FileFormat {
  if (/\.txt$/i.test(path)) return "todotxt";
  return isBoard(workspace, isNamedLikeTodo(path) ? dirname(path) : path) ? "board" : "tasks";
}

/** The format of what a user means by `path`. One todo, named by itself, is opened for the checklist in its body. */
export function formatOfGiven(workspace: SearchStart, path: string): FileFormat {
  const target = expandPath(workspace, path);
  return isNamedLikeTodo(target) ? "tasks" : formatOfPath(workspace, target);
}
