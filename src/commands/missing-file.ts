// What every command says about a task file that is not there.
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { repositoryAt, sharedPath } from "../claims/git/repository.ts";
import { journalledFiles } from "../store/journal/load.ts";
import { entryPath, realPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Git does not put a file that it ignores into a new worktree, so the list may well be in the main one. */
export function mainCheckoutNotice(path: string): string[] {
  const own = realPath(path);
  const main = sharedPath(repositoryAt(dirname(own)), own);
  if (main === own || !existsSync(main)) return [];
  return [
    `The main checkout has a ${printable(basename(own))}. To share it, set PI_TASKS_FILE=${printable(main)}`,
  ];
}

export function missingFileError(path: string): TaskError {
  const reason = `${printable(path)} does not exist. Start it with remark-tasks add, or choose another with --file.`;
  return new TaskError("not-found", [reason, ...mainCheckoutNotice(path)].join(" "));
}

export function hasJournal(workspace: Workspace, path: string): boolean {
  const own = entryPath(path);
  return journalledFiles(workspace, dirname(own)).includes(own);
}
