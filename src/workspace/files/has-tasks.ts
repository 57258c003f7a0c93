// Whether there are tasks in the files that lie outside a scope, found out by reading as few of them as possible.
import { realPath } from "../../store/paths.ts";
import { glanceAtProject } from "./discovery.ts";
import type { Scope } from "./scope.ts";

/** A glance gives up after this many files with no task in them. */
const GLANCED_FILES = 200;

/** Whether a file that a search came across has a task. */
export function hasTasks({ reader }: Scope, path: string): boolean {
  const file = reader.readIfTasks(path);
  return file !== undefined && "document" in file && file.document.tasks.length > 0;
}

/** A file with tasks that the project has beside its TODO.md, as far as a glance shows. */
export function anotherTaskFile(scope: Scope): string | undefined {
  const own = realPath(scope.projectFile);
  let left = GLANCED_FILES;
  for (const path of glanceAtProject(scope.reader.around, scope.projectFile)) {
    if (hasTasks(scope, path) && realPath(path) !== own) return path;
    if (--left === 0) break;
  }
  return undefined;
}
