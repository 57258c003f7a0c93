// How an answer names a file.
import { dirname } from "node:path";
import { foldersUpFrom, projectRoot } from "../store/folders.ts";
import { absolutePath, isUnder, pathFrom } from "../store/paths.ts";
import { printable } from "../text/plain.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The path from the working folder, with forward slashes. */
function relativeName({ cwd }: Workspace, path: string): string {
  return printable(pathFrom(cwd, absolutePath(cwd, path))) || ".";
}

/**
 * For the headers of one diff, where `../` would make `patch` and `git apply` refuse it. They all start at the working folder,
 * else at the project's root as git's own do, else at the nearest folder that has them all.
 */
export function diffNames(workspace: Workspace, given: readonly string[]): string[] {
  const paths = given.map((path) => absolutePath(workspace.cwd, path));
  const starts = [
    workspace.cwd,
    projectRoot(workspace.cwd),
    ...foldersUpFrom(dirname(paths[0] ?? workspace.cwd)),
  ];
  const cwd = starts.find((folder) => paths.every((path) => isUnder(folder, path))) ?? workspace.cwd;
  return paths.map((path) => relativeName({ ...workspace, cwd }, path));
}

/** The shorter of the path from the working folder and the path as it is given. */
export function fileName(workspace: Workspace, path: string): string {
  const near = relativeName(workspace, path);
  return near.length <= path.length ? near : printable(path);
}
