// Finds the file of a task that the caller holds, which may be outside the files that a command works on by default.
import { dirname, join, sep } from "node:path";
import { realPath } from "../../store/paths.ts";
import { holderOf } from "../caller.ts";
import type { FileReader } from "../files/reader.ts";
import { holdersOf } from "../files/task-names.ts";
import { isRepository, projectRoot } from "../project.ts";
import type { Workspace } from "../workspace.ts";
import { claimFinder } from "./lookup.ts";
import { copiesHeldBy } from "./records.ts";

/** A worktree can lie inside the main one, and is no part of it. */
function isInProject(root: string, path: string): boolean {
  const nearest = projectRoot(dirname(path));
  return path.startsWith(join(root, sep)) && (nearest === root || !isRepository(nearest));
}

/** The one file of the project in which the caller holds a task that has `name` as its id or label. */
export function fileHolding(workspace: Workspace, reader: FileReader, name: string): string | undefined {
  const root = projectRoot(realPath(workspace.cwd));
  const files = copiesHeldBy(workspace.env, holderOf(workspace))
    .filter((path) => isInProject(root, path))
    .flatMap((path) => reader.readIfTasks(path) ?? [])
    .filter((file) => "document" in file);
  const claimOf = claimFinder(workspace, files);
  const [only, ...others] = holdersOf(files, name).filter(
    ({ document, task }) => claimOf(document, task)?.isMine,
  );
  return others.length === 0 ? only?.path : undefined;
}
