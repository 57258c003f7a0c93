// What every command says about a task file that is not there.

import { dirname } from "node:path";
import { journalledFiles } from "../store/journal/load.ts";
import { entryPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { pathsWithHistory } from "../workspace/files/changed.ts";
import type { Scope } from "../workspace/files/scope.ts";
import { mainCheckoutNotice } from "../workspace/task-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

export function missingFileError(path: string): TaskError {
  const reason = `${printable(path)} does not exist. Start it with remark-tasks add, or choose another with --file.`;
  return new TaskError("not-found", [reason, ...mainCheckoutNotice(path)].join(" "));
}

/** Whether a missing file has a journal. In a project with no task file, that of any page counts. */
export function hasHistory(workspace: Workspace, path: string, scope: Scope | undefined): boolean {
  const own = entryPath(path);
  if (journalledFiles(workspace, dirname(own)).includes(own)) return true;
  return scope !== undefined && !scope.isChosen && pathsWithHistory(scope).length > 1;
}
