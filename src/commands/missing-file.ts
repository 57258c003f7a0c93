// What every command says about a task file that is not there.

import { dirname } from "node:path";
import { journalledFiles } from "../store/journal/load.ts";
import { entryPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { mainCheckoutNotice } from "../workspace/task-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

export function missingFileError(path: string): TaskError {
  const reason = `${printable(path)} does not exist. Start it with remark-tasks add, or choose another with --file.`;
  return new TaskError("not-found", [reason, ...mainCheckoutNotice(path)].join(" "));
}

export function hasJournal(workspace: Workspace, path: string): boolean {
  const own = entryPath(path);
  return journalledFiles(workspace, dirname(own)).includes(own);
}
