// The other names that a task file has had in git. Git cannot follow a plan that is moved, because ticking changes
// every line. So a file counts as moved only if its tasks show it.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sharedTasks } from "../../merge/versions.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { lazily } from "../memo.ts";
import type { OtherBranch, OtherBranches } from "./branches.ts";
import { filesOnlyIn, type GitPlace, missingAmong, textIn, trackedFiles } from "./history.ts";

export interface NamedDocument {
  /** From the repository's root. */
  readonly name: string;
  readonly document: TaskDocument;
}

/** A move keeps the file's name, and a rename keeps its folder. */
export function mayBeRenamed(from: string, to: string): boolean {
  return from !== to && (basename(from) === basename(to) || dirname(from) === dirname(to));
}

/** Whether `text` is a version of a document's file: most of the tasks of the two are surely the same. */
export function isVersionOf(document: TaskDocument, text: string | undefined): boolean {
  return text !== undefined && sharedTasks(document, text) > 0.5;
}

/** Those of `names`, which are files of `commit`, that are versions of a file and that our worktree lacks. */
function versionsAmong(
  git: GitPlace,
  file: NamedDocument,
  commit: string,
  names: readonly string[],
): string[] {
  return names
    .filter((name) => mayBeRenamed(name, file.name) && !existsSync(join(git.cwd, name)))
    .filter((name) => isVersionOf(file.document, textIn(git, commit, [name])));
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
  const tracked = lazily(() => trackedFiles(git));
  return files.map((file) => {
    const lacks = (commit: string): boolean => missing.has(`${commit}:${file.name}`);
    const uncommitted = lacks(head) ? versionsAmong(git, file, head, tracked()) : [];
    const committed = bases
      .filter((base) => base !== head && lacks(base))
      .flatMap((base) => versionsAmong(git, file, base, filesOnlyIn(git, base, head)));
    return [...new Set([...uncommitted, ...committed])];
  });
}

/** Where a branch that no longer has a file has moved it, as when a finished plan is archived. It may have made several of it. */
export function namesAfterMove(git: GitPlace, file: NamedDocument, { commit, base }: OtherBranch): string[] {
  return commit && base ? versionsAmong(git, file, commit, filesOnlyIn(git, commit, base)) : [];
}
