// Which file is the project's own list.

import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { repositoryAt, sharedPath } from "../claims/git/repository.ts";
import { askGit } from "../claims/git/run.ts";
import { isFolder } from "../store/folders.ts";
import { realPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import {
  chosenTaskFile,
  expandPath,
  isMarkdown,
  isTodoFile,
  nearbyTaskFile,
  nearestTaskFile,
  type SearchStart,
  taskFileIn,
} from "./project.ts";

/** A new worktree lacks a TODO.md that git does not track. A server's caller that has gone there keeps the list that it had. */
function untrackedTaskFile({ cwd, env, bounds }: SearchStart): string | undefined {
  const file =
    bounds?.origin !== undefined && bounds.origin !== cwd ? nearestTaskFile(bounds.origin) : undefined;
  const tracked = file && askGit({ cwd: dirname(file), env }, ["ls-files", "--", basename(file)]);
  return tracked?.length === 0 ? file : undefined;
}

/**
 * `PI_TASKS_FILE`, else the nearest TODO.md, else the server's own if git does not track it, else TODO.md in the
 * working folder.
 */
function projectTaskFile(workspace: SearchStart): string {
  if (chosenTaskFile(workspace)) return nearbyTaskFile(workspace);
  const cwd = resolve(workspace.cwd);
  const { bounds } = workspace;
  const found = nearestTaskFile(cwd) ?? untrackedTaskFile(workspace);
  // With bounds, a list beyond their folders counts only if they have an exception for it.
  const isInReach = !bounds || bounds.exception || (found && dirname(found) === bounds.origin);
  return (isInReach && found) || taskFileIn(cwd);
}

/** Whether the project has a list of its own: a TODO.md that exists, or what PI_TASKS_FILE names. */
export function hasOwnTaskFile(start: SearchStart): boolean {
  return chosenTaskFile(start) !== undefined || existsSync(projectTaskFile(start));
}

/** The markdown file that `path` means, which must be a folder or a .md file. With no path, the project's. */
export function locateTaskFile(workspace: SearchStart, path?: string): string {
  if (path === undefined) return projectTaskFile(workspace);
  const target = expandPath(workspace, path);
  if (isFolder(target)) return taskFileIn(target);
  if (isMarkdown(target) && isFolder(dirname(target))) return target;
  if (existsSync(target)) {
    throw new TaskError("invalid-argument", `${target} is not a markdown file. Give a folder or a .md file.`);
  }
  const folder = isMarkdown(target) ? dirname(target) : target;
  throw new TaskError("not-found", `The folder ${folder} does not exist. Create it, or choose another path.`);
}

/** Git does not put a file that it ignores into a new worktree, so a missing list may well be in the main one. */
export function listInMainCheckout(missing: string): string[] {
  const own = realPath(missing);
  const shared = sharedPath(repositoryAt(dirname(own)), own);
  // In a subfolder, the list that is missed may be one further up.
  const looksUp = isTodoFile(own) && !nearestTaskFile(dirname(own));
  const main = looksUp ? nearestTaskFile(dirname(shared)) : shared;
  return shared !== own && main && existsSync(main) ? [main] : [];
}

export function mainCheckoutNotice(missing: string): string[] {
  return listInMainCheckout(missing).map((main) =>
    printable(`The main checkout has a ${basename(main)}. To share it, set PI_TASKS_FILE=${main}`),
  );
}
