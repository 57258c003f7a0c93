// Finds the file of a task that the caller holds, which may be outside the files that a command works on by default.
import { dirname } from "node:path";
import { realPath } from "../../store/paths.ts";
import { holderOf } from "../caller.ts";
import { isUnder } from "../files/listing.ts";
import type { Scope } from "../files/scope.ts";
import { holdersOf } from "../files/task-names.ts";
import { isRepository, projectRoot } from "../project.ts";
import type { Workspace } from "../workspace.ts";
import { claimFinder } from "./lookup.ts";
import { copiesHeldBy } from "./records.ts";

/** A worktree can lie inside the main one, and is no part of it. */
function isInProject(root: string, path: string): boolean {
  const nearest = projectRoot(dirname(path));
  return isUnder(root, path) && (nearest === root || !isRepository(nearest));
}

/**
 * The one file of the project in which the caller holds a task that has `name` as its id or label, unless that is the
 * scope's only file.
 */
export function otherFileHolding(workspace: Workspace, scope: Scope, name: string): string | undefined {
  const { reader } = scope;
  const root = projectRoot(realPath(workspace.cwd));
  const usual = scope.only && reader.around.realPath(scope.only);
  const paths = copiesHeldBy(workspace.env, holderOf(workspace)).filter((path) => isInProject(root, path));
  // That is most calls, which are spared a look at the other branches.
  if (paths.every((path) => path === usual)) return undefined;
  const files = paths.flatMap((path) => reader.readIfTasks(path) ?? []).filter((file) => "document" in file);
  const claimOf = claimFinder(workspace, files);
  const [held, ...others] = holdersOf(files, name).filter(
    ({ document, task }) => claimOf(document, task)?.isMine,
  );
  if (!held || others.length > 0 || held.path === usual) return undefined;
  // A file that is in the scope through a link keeps that name.
  return scope.paths().find((path) => reader.around.realPath(path) === held.path) ?? held.path;
}
