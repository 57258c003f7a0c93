// Says when a TODO.md keeps the project's other task files out of sight.
import { dirname } from "node:path";
import { projectRoot } from "../../store/folders.ts";
import { clip } from "../../text/plain.ts";
import { anotherTaskFile, hasTasks } from "../../workspace/files/has-tasks.ts";
import { hasOwnTaskFile } from "../../workspace/task-file.ts";
import type { CommandCall } from "../answer.ts";
import { fileName } from "../file-name.ts";

const LONGEST_NAME = 120;

const ALL = { person: "--all", model: "task_list with all: true" };

/** For the foot of a list of the project's TODO.md. */
export function moreFilesNotice({ workspace, scope, reader }: CommandCall): string[] {
  const other = scope.only && !scope.isChosen ? anotherTaskFile(scope) : undefined;
  if (!other) return [];
  return [`${ALL[reader]} has more, such as ${clip(fileName(workspace, other), LONGEST_NAME)}.`];
}

/** For a call that is about to create its file. */
export function newDefaultNotice({ workspace, scope, path, name, reader }: CommandCall): string[] {
  const isNew = path === scope.projectFile && !hasOwnTaskFile(workspace);
  if (!isNew || !scope.projectPaths().some((other) => hasTasks(scope, other))) return [];
  const where = dirname(path) === projectRoot(workspace.cwd) ? "" : " in this folder";
  return [
    `${name} is new, and is now the default${where}. ${ALL[reader]} has the project's other task files too.`,
  ];
}
