// Spec files: `task-<id>.md` beside the list, made once and then left to whoever writes in them.
import { rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { cannot, errorCode } from "../store/failure.ts";
import { realPath } from "../store/paths.ts";
import { readContent } from "../store/read.ts";
import type { Task } from "../tasks/types.ts";
import { checkInBounds } from "./bounds.ts";
import type { Workspace } from "./workspace.ts";

/** Beside the real file, so that every link to one list finds the same specs. */
export function specPath({ cwd }: Workspace, path: string, task: Task): string | undefined {
  return task.spec && join(dirname(realPath(resolve(cwd, path))), basename(task.spec));
}

/** The text of a task's spec file: `undefined` if it links none, or the file is missing. */
export async function readSpec(workspace: Workspace, path: string, task: Task): Promise<string | undefined> {
  const file = specPath(workspace, path, task);
  if (file) checkInBounds(workspace, file);
  return file && readContent(file)?.text;
}

/** Makes the spec files that are missing, and adds each to `made`. */
export function createSpecs(
  workspace: Workspace,
  path: string,
  tasks: readonly Task[],
  made: string[],
): void {
  for (const task of tasks) {
    const file = specPath(workspace, path, task);
    if (!file) continue;
    checkInBounds(workspace, file);
    try {
      made.push(file);
      writeFileSync(file, `# ${task.description}\n`, { flag: "wx", flush: true });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw cannot("write", file, error);
      made.pop();
    }
  }
}

/** Removes the files that were made for a change that was not. */
export function discardSpecs(made: string[]): void {
  for (const file of made.splice(0)) {
    try {
      rmSync(file);
    } catch {
      // Where a file could not be made there is none to remove, and that failure is the one to report.
    }
  }
}
