// Which file a command works on, and in which of the three formats.
import { existsSync } from "node:fs";
import { TaskError } from "../text/error.ts";
import { type Located, locate } from "../workspace/locate.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import { type GlobalFlags, shownPath } from "./output.ts";

export type Target = Located;

export const workspace = createWorkspace({ cwd: process.cwd() });

export async function targetOf({ file }: GlobalFlags): Promise<Target> {
  return locate(workspace, file);
}

/** For the commands that need a TODO.md which is there, so that a mistyped path does not pass as an empty list. */
export async function taskFileOf(flags: GlobalFlags): Promise<string> {
  const { format, path } = await targetOf(flags);
  if (format !== "tasks") {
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
