// The other names that a task file has had in git. Git cannot follow a plan that is moved, because ticking changes
// every line. So a file counts as moved only if its tasks show it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { sameFile } from "../../merge/versions.ts";
import { readIfAble } from "../../store/read.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { lazily } from "../../text/memo.ts";
import type { OtherBranch, OtherBranches } from "./branches.ts";
import { filesOfWorktree, filesOnlyIn, type GitPlace, missingAmong, textsIn } from "./history.ts";

export interface NamedDocument {
  /** From the repository's root. */
  readonly name: string;
  readonly document: TaskDocument;
}

/** Those of `names`, which are files of `commit`, that may be versions of a file. */
function versionsAmong(
  git: GitPlace,
  document: TaskDocument,
  commit: string,
  names: readonly string[],
): string[] {
  const texts = textsIn(
    git,
    names.map((name) => `${commit}:${name}`),
  );
  return names.filter((name) => sameFile(document, texts.get(`${commit}:${name}`)));
}

/** Whether a stash has moved or deleted a version of a file, under whatever name. */
export function isMovedInStash(git: GitPlace, document: TaskDocument, stash: string): boolean {
  return versionsAmong(git, document, `${stash}^`, filesOnlyIn(git, `${stash}^`, stash)).length > 0;
}

/** A worktree that has a file under each name has two files. */
function absentHere({ cwd }: GitPlace, names: readonly string[]): string[] {
  return names.filter((name) => !existsSync(join(cwd, name)));
}

/** For each of `files`, the names that it had on our side, at the bases of the other branches. */
export function formerNames(
  git: GitPlace,
  files: readonly NamedDocument[],
  others: OtherBranches,
): string[][] {
  const bases = [...new Set(others.all.flatMap(({ base }) => base ?? []))];
  const head = bases.length > 0 && others.head();
  if (!head) return files.map(() => []);
  const missing = missingAmong(
    git,
    [...new Set([head, ...bases])].flatMap((commit) => files.map(({ name }) => `${commit}:${name}`)),
  );
  const tracked = lazily(() => absentHere(git, filesOfWorktree(git)));
  return files.map((file) => {
    const lacks = (commit: string): boolean => missing.has(`${commit}:${file.name}`);
    const uncommitted = lacks(head) ? versionsAmong(git, file.document, head, tracked()) : [];
    const committed = bases
      .filter((base) => base !== head && lacks(base))
      .flatMap((base) =>
        versionsAmong(git, file.document, base, absentHere(git, filesOnlyIn(git, base, head))),
      );
    return [...new Set([...uncommitted, ...committed])];
  });
}

/**
 * Where a branch has moved a file that its base had, as when a finished plan is archived. It may have made several of it.
 * A worktree's move counts before it is committed.
 */
export function namesAfterMove(
  git: GitPlace,
  file: NamedDocument,
  { commit, base, worktree }: OtherBranch,
): string[] {
  if (!commit || !base) return [];
  if (!worktree)
    return versionsAmong(git, file.document, commit, absentHere(git, filesOnlyIn(git, commit, base)));
  const names = absentHere(git, filesOfWorktree({ ...git, cwd: worktree.root }));
  const notInBase = missingAmong(
    git,
    names.map((name) => `${base}:${name}`),
  );
  return names.filter(
    (name) =>
      notInBase.has(`${base}:${name}`) &&
      sameFile(file.document, readIfAble(join(worktree.root, name))?.text),
  );
}
