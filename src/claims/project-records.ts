// The stored claims of a whole project, whatever files and worktrees they were made in.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { sameFile } from "../merge/versions.ts";
import type { Environment } from "../store/context.ts";
import { isUnder, pathFrom } from "../store/paths.ts";
import { readIfAble } from "../store/read.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { memoized } from "../text/memo.ts";
import { type Repository, repositoryAt } from "./git/repository.ts";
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

/** Whether a claim's file is the one that our worktree, at `root`, has under another name. */
export function isOnRenamed(
  { record, worktree, name }: ProjectRecord,
  root: string,
  ours: { readonly name: string; document(): TaskDocument | undefined },
): boolean {
  if (existsSync(join(root, name))) return false;
  // A worktree that has a file under each name has two files.
  const isThere = existsSync(record.copy);
  if (isThere ? existsSync(join(worktree?.root ?? root, ours.name)) : !isHeld(record)) return false;
  const document = ours.document();
  return (
    document !== undefined &&
    sameFile(document, record.task.text?.() ?? readIfAble(record.copy)?.text) !== undefined
  );
}
