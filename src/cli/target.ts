// Which file a command works on, and in which of the three formats.
import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { isTodoId } from "../board/ids.ts";
import { isFolder, namesIn } from "../store/folders.ts";
import { TaskError } from "../text/error.ts";
import { findBoard } from "../workspace/board/locate.ts";
import { findTaskFile } from "../workspace/locate.ts";
import { resolveTaskFile } from "../workspace/resolve.ts";
import { type GlobalFlags, shownPath } from "./output.ts";

export interface Target {
  readonly format: "tree" | "board" | "todotxt";
  readonly path: string;
}

/** A board need not exist yet, so its name is enough. Elsewhere, its files give it away. */
function isBoard(path: string): boolean {
  if (path === findBoard(process.cwd()) || path.endsWith(join(sep, ".pi", "todos"))) return true;
  return isFolder(path) && namesIn(path).some((name) => name.endsWith(".md") && isTodoId(name.slice(0, -3)));
}

export async function targetOf({ file }: GlobalFlags): Promise<Target> {
  if (file === undefined) return { format: "tree", path: await findTaskFile(process.cwd()) };
  const path = resolve(file);
  if (/\.txt$/i.test(path)) return { format: "todotxt", path };
  return isBoard(path)
    ? { format: "board", path }
    : { format: "tree", path: await resolveTaskFile(file, process.cwd()) };
}

/** For the commands that need a TODO.md which is there, so that a mistyped path does not pass as an empty list. */
export async function taskFileOf(flags: GlobalFlags): Promise<string> {
  const { format, path } = await targetOf(flags);
  if (format !== "tree") {
    throw new TaskError("invalid-argument", `On ${shownPath(path)}, only list, add, done, rm and undo work.`);
  }
  return requireExisting(path);
}

export function requireExisting(path: string): string {
  if (existsSync(path)) return path;
  throw new TaskError(
    "not-found",
    `${path} does not exist. Start it with remark-tasks add, or choose another with --file.`,
  );
}
