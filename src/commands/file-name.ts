// How an answer names a file.
import { basename } from "node:path";
import { projectRoot } from "../store/folders.ts";
import { absolutePath, pathFrom } from "../store/paths.ts";
import { printable } from "../text/plain.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The path from the working folder, with forward slashes. */
function relativeName({ cwd }: Workspace, path: string): string {
  return printable(pathFrom(cwd, absolutePath(cwd, path))) || ".";
}

/** For the header of a diff, where `../` would make `patch` and `git apply` refuse it. Git's own start at the root. */
export function diffName(workspace: Workspace, path: string): string {
  const names = [workspace.cwd, projectRoot(workspace.cwd)].map((cwd) =>
    relativeName({ ...workspace, cwd }, path),
  );
  return names.find((name) => !name.startsWith("../")) ?? printable(basename(path));
}

/** The shorter of the path from the working folder and the path as it is given. */
export function fileName(workspace: Workspace, path: string): string {
  const near = relativeName(workspace, path);
  return near.length <= path.length ? near : printable(path);
}
