// The board's folder: which files are todos, reading them, and their places in the archive.
import { lstatSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { shownId } from "../../board/ids.ts";
import { sortTodos } from "../../board/order.ts";
import { brokenTodo, parseTodo } from "../../board/todo.ts";
import type { Todo } from "../../board/types.ts";
import type { CacheKind } from "../../store/cache.ts";
import { cannot, errorCode } from "../../store/failure.ts";
import { namesIn } from "../../store/folders.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import type { Workspace } from "../workspace.ts";

/** A todo, and where it was found. */
export interface FoundTodo {
  readonly todo: Todo;
  readonly path: string;
  readonly archived: boolean;
}

/** `folder` is already absolute and normalised. Calling `join` here would add a tenth to the time of a list. */
export const todoPath = (folder: string, id: string): string => `${folder}${sep}${id}.md`;

export const archiveOf = (folder: string): string => join(folder, "archive");

function todoIds(folder: string): string[] {
  try {
    // Hidden files belong to editors and file systems, and are no todos.
    const names = readdirSync(folder).filter((name) => name.endsWith(".md") && !name.startsWith("."));
    return names.sort().map((name) => name.slice(0, -".md".length));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    if (errorCode(error) !== "ENOTDIR") throw cannot("read", folder, error);
    throw new TaskError(
      "unreadable",
      `${folder} is not a folder. Give the board's folder, such as .pi/todos.`,
    );
  }
}

/** One file that cannot be read must not hide the others, so it becomes a todo with a problem. */
function readTodo(id: string, path: string, view = parseTodo): Todo | undefined {
  try {
    const content = readContent(path);
    return content && view(id, content.text);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    return brokenTodo(id, error.message.replace(path, "the file").replace(/^t/, "T"));
  }
}

/** A board's todos as they were last listed, by id, each with the text that it was parsed from. */
const LISTED_TODOS: CacheKind<ReadonlyMap<string, { text: string; todo: Todo }>> = {
  name: "board",
  sizeOf: (todos) => [...todos.values()].reduce((size, { text }) => size + text.length, 0),
};

/** Reads every todo afresh. An unchanged text gives the same Todo, whose progress is already counted. */
export function listTodos({ cache }: Workspace, folder: string): Todo[] {
  const earlier = cache.get(LISTED_TODOS, folder);
  const listed = new Map<string, { text: string; todo: Todo }>();
  const view = (id: string, text: string): Todo => {
    const old = earlier?.get(id);
    const entry = old?.text === text ? old : { text, todo: parseTodo(id, text) };
    listed.set(id, entry);
    return entry.todo;
  };
  const todos = todoIds(folder).map((id) => readTodo(id, todoPath(folder, id), view));
  cache.set(LISTED_TODOS, folder, listed);
  return sortTodos(todos.filter((todo) => todo !== undefined));
}

/** A todo that is put back and archived again becomes `<id>.2.md`, so that nothing is overwritten. */
function archiveEntry(folder: string, id: string, copy: number): string {
  return todoPath(archiveOf(folder), copy > 1 ? `${id}.${copy}` : id);
}

/** The number of the newest copy in the archive: 0 if there is none. */
function lastCopy(folder: string, id: string): number {
  const pattern = new RegExp(`^${id}(?:\\.(\\d+))?\\.md$`);
  const matches = namesIn(archiveOf(folder)).map((name) => pattern.exec(name));
  return matches.reduce((last, match) => (match ? Math.max(last, Number(match[1] ?? 1)) : last), 0);
}

export function nextArchivePath(folder: string, id: string): string {
  return archiveEntry(folder, id, lastCopy(folder, id) + 1);
}

/** Whether a todo has this id, on the board or in its archive. */
export function isTaken(folder: string, id: string): boolean {
  return lastCopy(folder, id) > 0 || lstatSync(todoPath(folder, id), { throwIfNoEntry: false }) !== undefined;
}

export function findTodo(folder: string, id: string): FoundTodo | undefined {
  const at = (path: string, archived: boolean): FoundTodo | undefined => {
    const todo = readTodo(id, path);
    return todo && { todo, path, archived };
  };
  return at(todoPath(folder, id), false) ?? at(archiveEntry(folder, id, lastCopy(folder, id)), true);
}

export function notOnBoard(folder: string, id: string): TaskError {
  const copy = lastCopy(folder, id);
  const way =
    copy > 0
      ? `It was archived. To change it, move ${archiveEntry(folder, id, copy)} back to ${todoPath(folder, id)}.`
      : "List the todos to see their ids.";
  return new TaskError("not-found", `${shownId(id)} was not found on the board. ${way}`);
}
