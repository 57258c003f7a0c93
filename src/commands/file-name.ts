// How an answer names a file.
import { relative, resolve, sep } from "node:path";
import { printable } from "../text/plain.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The path from the working folder, with forward slashes. */
export function relativeName({ cwd }: Workspace, path: string): string {
  return printable(relative(cwd, resolve(cwd, path)).split(sep).join("/")) || ".";
}

/** The shorter of that and the path as it is given. */
export function fileName(workspace: Workspace, path: string): string {
  const near = relativeName(workspace, path);
  return near.length <= path.length ? near : printable(path);
}
