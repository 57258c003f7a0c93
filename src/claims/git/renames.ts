// The other names that a task file has had in git. Git cannot follow a plan that is moved, because ticking changes
// every line. So a file counts as moved only if its tasks show it.

import { join } from "node:path";
import { sameFile } from "../../merge/versions.ts";
import { readIfAble } from "../../store/read.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { OtherBranch } from "./branches.ts";
import { changedMarkdown, type GitPlace, textIn, textsIn } from "./history.ts";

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

/** How surely a text is a later version of `earlier`: 2, 1 or 0. */
export function likenessTo(
  document: TaskDocument,
  earlier: string | undefined,
  text: string | undefined,
): number {
  return [undefined, "doubtful", "sure"].indexOf(sameFile(document, earlier, text ?? ""));
}

export const textOnDisk = (root: string, name: string): string | undefined =>
  readIfAble(join(root, name))?.text;

/** The markdown files that a worktree has added or changed since `base`, committed or not. */
export function writtenOnDisk(git: GitPlace, root: string, base: string): string[] {
  return changedMarkdown({ ...git, cwd: root }, base, undefined, "AM");
}

/** Whether a stash has moved or deleted a version of a file, under whatever name. */
export function isMovedInStash(git: GitPlace, document: TaskDocument, stash: string): boolean {
  return versionsAmong(git, document, `${stash}^`, changedMarkdown(git, `${stash}^`, stash, "D")).length > 0;
}

/**
 * The names that a file had on our side, at some bases of other branches. Either name may have a stub or another plan too,
 * so a base's file has gone to whichever of ours is most like it. `changed` gives the files that may have lost tasks since.
 */
export function formerNames(
  git: GitPlace,
  { name, document }: NamedDocument,
  bases: readonly string[],
  baseTexts: ReadonlyMap<string, string | undefined>,
  changed: () => ReadonlyMap<string, readonly string[]>,
): string[] {
  const hasComeHere = (base: string, former: string): boolean => {
    const old = textIn(git, base, [former]);
    const likeness = likenessTo(document, old, document.source);
    return likeness > 0 && likeness > likenessTo(document, old, textOnDisk(git.cwd, former));
  };
  return bases
    .filter((base) => !sameFile(document, baseTexts.get(`${base}:${name}`)))
    .flatMap(
      (base) =>
        changed()
          .get(base)
          ?.filter((former) => hasComeHere(base, former)) ?? [],
    );
}

/**
 * Where a branch has moved a file that its base had, as when a finished plan is archived. It may have made several of it.
 * A worktree's move counts before it is committed. `left` is what the branch has under the old name, if anything.
 */
export function namesAfterMove(
  git: GitPlace,
  { document }: NamedDocument,
  { commit, base, worktree }: OtherBranch,
  baseText: string,
  left: string | undefined,
): string[] {
  const least = likenessTo(document, baseText, left);
  if (!commit || !base || least === 2) return [];
  const changed = worktree
    ? writtenOnDisk(git, worktree.root, base)
    : versionsAmong(git, document, commit, changedMarkdown(git, base, commit, "AM"));
  const found = changed.filter((name) => {
    const text = worktree ? textOnDisk(worktree.root, name) : textIn(git, commit, [name]);
    return likenessTo(document, baseText, text) > least;
  });
  // A like file that stood beside ours, at the base or here, is another plan.
  const beside = versionsAmong(git, document, base, found);
  return found.filter((name) => !beside.includes(name) && !sameFile(document, textOnDisk(git.cwd, name)));
}
