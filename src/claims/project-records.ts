// The stored claims of a whole project, whatever files and worktrees they were made in.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { sameFile } from "../merge/versions.ts";
import type { Environment } from "../store/context.ts";
import { isUnder, pathFrom } from "../store/paths.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { memoized } from "../text/memo.ts";
import { type Repository, repositoryAt } from "./git/repository.ts";
import { claimedTask } from "./marks.ts";
import { type ClaimRecord, isHeld, readAllRecords } from "./records.ts";

export interface ProjectRecord {
  readonly record: ClaimRecord;
  /** The worktree in which it was made, if the project is a repository. */
  readonly worktree: Repository | undefined;
  /** What its file is called there, from the project's root. */
  readonly name: string;
}

/**
 * Newest first. `root` is the real path of a worktree, or of a project that is no repository. The claims on the
 * files at `outside` count too.
 */
export function recordsInProject(
  env: Environment,
  root: string,
  outside: readonly string[] = [],
): ProjectRecord[] {
  const findRepository = memoized(repositoryAt);
  return readAllRecords(env).flatMap((record) => {
    const worktree = findRepository(dirname(record.copy));
    const top = worktree?.root ?? root;
    const isOurs = worktree?.commonFolder === findRepository(root)?.commonFolder && isUnder(top, record.copy);
    if (isOurs) return { record, worktree, name: pathFrom(top, record.copy) };
    return outside.includes(record.copy) ? { record, worktree, name: pathFrom(root, record.copy) } : [];
  });
}

/**
 * Whether a claim that was made here, in a file that is gone, is on the file at `path`. Its box must have come along: after a
 * switch of branches, a plan with the same first steps is another plan. `all` are the project's records.
 */
export function hasMovedTo(
  { record }: ProjectRecord,
  all: readonly ProjectRecord[],
  path: string,
  read: () => TaskDocument | undefined,
): boolean {
  const document =
    isHeld(record) &&
    !existsSync(record.copy) &&
    !all.some((each) => each.record.copy === path && isHeld(each.record)) &&
    read();
  if (!document || claimedTask(document, record)?.task.status !== "in-progress") return false;
  return sameFile(document, record.task.text?.() ?? document.source) !== undefined;
}
