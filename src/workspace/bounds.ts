// Which files a workspace with bounds may read and write. Each place that opens a task file or a spec file asks here.
import { basename, dirname } from "node:path";
import { isUnder, pathFrom, realPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { isPage } from "./project.ts";
import type { Workspace } from "./workspace.ts";

type Bounded = Pick<Workspace, "bounds">;

/** It is the file behind any links that counts. */
function reasonToKeepOut({ bounds }: Bounded, path: string): string | undefined {
  const real = bounds && realPath(path);
  if (!bounds || !real || real === bounds.exception) return undefined;
  const isItsSpec =
    bounds.exception && dirname(real) === dirname(bounds.exception) && /^task-.*\.md$/.test(basename(real));
  if (isItsSpec) return undefined;
  const folder = [bounds.folder, bounds.origin].find((each) => each && isUnder(each, real));
  if (!folder) return "is outside the project, or leads out of it";
  const isGitsOwn = pathFrom(folder, real).toLowerCase().split("/").includes(".git");
  return isPage(real) && !isGitsOwn ? undefined : "is not a markdown task file";
}

/** `path` is absolute. */
export function isInBounds(workspace: Bounded, path: string): boolean {
  return reasonToKeepOut(workspace, path) === undefined;
}

export function checkInBounds(workspace: Bounded, path: string): void {
  const reason = reasonToKeepOut(workspace, path);
  if (reason === undefined) return;
  throw new TaskError(
    "invalid-argument",
    `${printable(path)} ${reason}. Only .md files in ${workspace.bounds?.folder} can be used.`,
  );
}
