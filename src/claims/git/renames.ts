// The other names that a task file has had in git. Git cannot follow a plan that is moved, because ticking changes
// every line. So a file counts as moved only if its tasks show it.

import { join } from "node:path";
import { sameFile } from "../../merge/versions.ts";
import { readIfAble } from "../../store/read.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { OtherBranch, OtherBranches } from "./branches.ts";
import { changedMarkdown, deletedMarkdown, type GitPlace, textIn, textsIn } from "./history.ts";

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

function hasVersion(root: string, document: TaskDocument, name: string): boolean {
  return sameFile(document, readIfAble(join(root, name))?.text) !== undefined;
}

/** Whether a stash has moved or deleted a version of a file, under whatever name. */
export function isMovedInStash(git: GitPlace, document: TaskDocument, stash: string): boolean {
  return versionsAmong(git, document, `${stash}^`, changedMarkdown(git, `${stash}^`, stash, "D")).length > 0;
}

/** For each of `files`, the names that it had on our side, at the bases of the other branches. */
export function formerNames(
  git: GitPlace,
  files: readonly NamedDocument[],
  others: OtherBranches,
): string[][] {
  const bases = [...new Set(others.all.flatMap(({ base }) => base ?? []))];
  const head = bases.length > 0 && others.head();
  const deleted = head ? [...deletedMarkdown(git, bases, head)] : [];
  // One run of git reads them all, and `textIn` then finds them in the cache.
  textsIn(
    git,
    deleted.flatMap(([base]) => files.map(({ name }) => `${base}:${name}`)),
  );
  return files.map(({ name, document }) => {
    const found = deleted
      .filter(([base]) => !sameFile(document, textIn(git, base, [name])))
      .flatMap(([base, names]) => versionsAmong(git, document, base, names));
    return [...new Set(found)].filter((former) => !hasVersion(git.cwd, document, former));
  });
}

/**
 * Where a branch has moved a file that its base had, as when a finished plan is archived. It may have made several of it.
 * A worktree's move counts before it is committed.
 */
export function namesAfterMove(
  git: GitPlace,
  { document }: NamedDocument,
  { commit, base, worktree }: OtherBranch,
): string[] {
  if (!commit || !base) return [];
  const found = worktree
    ? changedMarkdown({ ...git, cwd: worktree.root }, base, undefined, "AM").filter((name) =>
        hasVersion(worktree.root, document, name),
      )
    : versionsAmong(git, document, commit, changedMarkdown(git, base, commit, "AM"));
  // A like file that stood beside ours, at the base or here, is another plan.
  const beside = versionsAmong(git, document, base, found);
  return found.filter((name) => !beside.includes(name) && !hasVersion(git.cwd, document, name));
}
