// Undo for every format: it hands the store the rules and the lock of the file's own format.
import { resolve } from "node:path";
import { type UndoFormat, type Undone, undoLastChange } from "../store/undo.ts";
import { todoLock } from "./board/lock.ts";
import { formatOfPath } from "./locate.ts";
import { judge } from "./undo-check.ts";
import { needed } from "./undo-frame.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

export type { Undone };

/**
 * Takes back the last change to the file at `path`, or to any file in the folder at `path`: that of the caller's
 * session, or anyone's if the caller has none. It refuses if that would harm a task that was changed since.
 */
export async function undoChange(
  workspace: Workspace,
  path: string,
  { dryRun }: WriteOptions = {},
): Promise<Undone> {
  const { caller } = workspace;
  const formatOf = (file: string): UndoFormat => {
    const format = formatOfPath(workspace, file);
    if (format === "board") return { lock: todoLock(caller) };
    return format === "tasks" ? { rules: { needed, judge } } : {};
  };
  return undoLastChange(
    workspace,
    resolve(workspace.cwd, path),
    { session: caller.session, dryRun },
    formatOf,
  );
}
