// Collection: closed todos that nobody has changed for a while go to the archive.
import { lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import { keepingTime } from "../../board/settings.ts";
import { parseTodo } from "../../board/todo.ts";
import type { Todo } from "../../board/types.ts";
import { moveFile } from "../../store/move.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import type { Workspace } from "../workspace.ts";
import { nextArchivePath, todoPath } from "./folder.ts";
import { type LockOptions, todoLock } from "./lock.ts";

export interface Collected {
  readonly archived: readonly Todo[];
  /** Why nothing was collected, or why a todo stayed. */
  readonly warnings: readonly string[];
}

/** For how many milliseconds a closed todo stays on the board. */
async function readSettings(folder: string): Promise<number> {
  const path = join(folder, "settings.json");
  const text = readContent(path)?.text;
  if (text === undefined && lstatSync(path, { throwIfNoEntry: false })) {
    throw new TaskError("unreadable", `${path} is a link to a file that is missing. Repair the link.`);
  }
  return keepingTime(text, path);
}

export async function collect(
  workspace: Workspace,
  folder: string,
  todos: readonly Todo[],
  { sessionFile, dryRun }: LockOptions & { dryRun?: boolean | undefined },
): Promise<Collected> {
  const archived: Todo[] = [];
  const warnings: string[] = [];
  /** A todo that is locked is in use, which is no fault: its turn comes another day. */
  const note = (what: string, error: unknown): void => {
    if (!(error instanceof TaskError)) throw error;
    if (error.code !== "locked") warnings.push(`${what} ${error.message}`);
  };

  const keep = await readSettings(folder).catch((error) => note("No todos were collected.", error));
  if (keep === undefined) return { archived, warnings };

  const isDue = ({ id, closed }: Todo): boolean => {
    const stats = closed ? statSync(todoPath(folder, id), { throwIfNoEntry: false }) : undefined;
    return stats !== undefined && workspace.now().getTime() - Math.floor(stats.mtimeMs) >= keep;
  };
  // The moves have no session, so that no session's undo takes them back. They lose no text, so nobody needs to
  // hear that they could not be journalled.
  const options = { dryRun, lock: todoLock({ sessionFile }, 0), onWarning: () => {} };
  for (const { id } of todos.filter(isDue)) {
    // It may have been reopened, or collected by another session, since it was listed.
    const plan = (text = "") => {
      const todo = parseTodo(id, text);
      return { todo, to: isDue(todo) ? nextArchivePath(folder, id) : undefined };
    };
    const moved = await moveFile(workspace, todoPath(folder, id), plan, options).catch((error) =>
      note("A closed todo was not collected.", error),
    );
    if (moved?.to) archived.push(moved.todo);
  }
  return { archived, warnings };
}
