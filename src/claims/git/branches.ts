// The other worktrees of a repository, and its recent branches that none of them has merged.
import { statSync } from "node:fs";
import { lazily } from "../../text/memo.ts";
import { type GitPlace, mergeBases, resolveCommits, unmergedBranches } from "./history.ts";
import { hasOneBranch, type OtherWorktree, type Repository } from "./repository.ts";

/** A branch with no commit for this long is taken to be abandoned. */
const RECENT_MS = 14 * 24 * 60 * 60 * 1000;

export interface OtherBranch {
  readonly branch: string;
  readonly isRemote?: boolean;
  /** It is the default branch as it came with the claims on the remote, which no branch of the clone need show. */
  readonly isDefault?: true;
  readonly worktree?: OtherWorktree;
  /** Its last commit. */
  readonly commit: string | undefined;
  /** Our merge base with it, if there is a common history. */
  readonly base: string | undefined;
  readonly changedAt: number;
}

export interface OtherBranches {
  readonly all: readonly OtherBranch[];
  /** Our own last commit. */
  head(): string | undefined;
  /** Why git would not list the branches. `all` then has only the worktrees. */
  readonly refusal: string | undefined;
}

export interface FetchedBranch {
  readonly commit: string;
  readonly time: number;
}

export function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function otherBranches(
  git: GitPlace,
  repository: Repository,
  worktrees: readonly OtherWorktree[],
  now: Date,
  fetched?: FetchedBranch,
): OtherBranches {
  const heads = lazily(() => resolveCommits(git, ["HEAD", ...worktrees.map(({ headName }) => headName)]));
  const checkedOut = worktrees.map((worktree, at) => {
    const { branch, gitFolder } = worktree;
    return { branch, worktree, commit: heads()[at + 1], changedAt: modifiedAt(gitFolder) };
  });
  // A branch that a worktree has merged says nothing that the worktree's copy does not.
  const merged = worktrees.length > 0 ? heads().flatMap((commit) => commit ?? []) : ["HEAD"];
  const isAlone = worktrees.length === 0 && hasOneBranch(repository);
  const { branches, refusal } = isAlone
    ? { branches: [], refusal: undefined }
    : unmergedBranches(git, merged);
  const recent = branches
    .filter(({ time }) => now.getTime() - time < RECENT_MS)
    .map(({ name, isRemote, commit, time }) => ({ branch: name, isRemote, commit, changedAt: time }));
  const found: Omit<OtherBranch, "base">[] = [...checkedOut, ...recent];
  if (fetched && !found.some(({ commit }) => commit === fetched.commit)) {
    const { commit, time } = fetched;
    found.push({
      branch: "the remote's default branch",
      isRemote: true,
      isDefault: true,
      commit,
      changedAt: time,
    });
  }
  const head = found.length > 0 ? heads()[0] : undefined;
  const commits = found.flatMap(({ commit }) => commit ?? []);
  const bases = head ? mergeBases(git, head, commits) : undefined;
  const all = found.map((each) => ({ ...each, base: each.commit && bases?.get(each.commit) }));
  return { all, head: () => heads()[0], refusal };
}
