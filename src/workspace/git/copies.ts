// The copies of task files that other worktrees and recent branches have, each with its merge base. It only reads.
import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { realPath } from "../../store/paths.ts";
import { readIfAble } from "../../store/read.ts";
import { groupBy } from "../../text/group.ts";
import { pathFrom } from "../files/listing.ts";
import { lazily } from "../memo.ts";
import type { Workspace } from "../workspace.ts";
import {
  addedPaths,
  changedPaths,
  type GitPlace,
  mergeBases,
  resolveCommits,
  textIn,
  textsIn,
  unmergedBranches,
} from "./history.ts";
import { type OtherWorktree, otherWorktrees, type Repository, type Worktree } from "./repository.ts";

/** A branch with no commit for this long is taken to be abandoned. */
const RECENT_MS = 14 * 24 * 60 * 60 * 1000;

/** Another worktree, or a branch that none has merged. */
interface OtherBranch {
  readonly branch: string;
  readonly worktree?: OtherWorktree;
  /** Its last commit. */
  readonly commit: string | undefined;
  /** Our merge base with it, if there is a common history. */
  readonly base: string | undefined;
  readonly changedAt: number;
}

export interface OtherCopy extends OtherBranch {
  /** Its real path, if it was read from the disk and not from the commit. */
  readonly path: string | undefined;
  readonly text: string;
  /** Empty if there is no base, or the base lacks the file. */
  readonly baseText: string;
}

/** One task file in its repository. */
export interface FileInGit {
  readonly git: GitPlace;
  /** From the repository's root. */
  readonly name: string;
  readonly copies: readonly OtherCopy[];
  /** Our own last commit. */
  head(): string | undefined;
  /** The worktree, ours included, whose copy of the file has this real path. */
  worktreeOf(path: string): Worktree | undefined;
}

interface CopyOnDisk {
  /** A real path. */
  readonly path: string;
  readonly text: string;
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function otherBranches(
  git: GitPlace,
  worktrees: readonly OtherWorktree[],
  heads: () => (string | undefined)[],
  now: Date,
): OtherBranch[] {
  const checkedOut = worktrees.map((worktree, at) => {
    const { branch, gitFolder } = worktree;
    return { branch, worktree, commit: heads()[at + 1], changedAt: modifiedAt(gitFolder) };
  });
  // A branch that a worktree has merged says nothing that the worktree's copy does not.
  const merged = worktrees.length > 0 ? heads().flatMap((commit) => commit ?? []) : ["HEAD"];
  const recent = unmergedBranches(git, merged)
    .filter(({ time }) => now.getTime() - time < RECENT_MS)
    .map(({ name, commit, time }) => ({ branch: name, commit, changedAt: time }));
  const all = [...checkedOut, ...recent];
  const head = all.length > 0 ? heads()[0] : undefined;
  const bases = head
    ? mergeBases(
        git,
        head,
        all.flatMap(({ commit }) => commit ?? []),
      )
    : undefined;
  return all.map((each) => ({ ...each, base: each.commit && bases?.get(each.commit) }));
}

/** `undefined` if the worktree has nothing there to read, as in a sparse checkout or while git rewrites the file. */
function copyOnDisk({ root }: Worktree, name: string): CopyOnDisk | undefined {
  const text = readIfAble(join(root, name))?.text;
  return text ? { path: realPath(join(root, name)), text } : undefined;
}

/**
 * The text of a file that a branch has moved, as when a finished plan is archived. Git cannot follow that, because
 * ticking changes every line. So it is the one new file of that name, or of several, the one whose folder is alike.
 */
function textAfterMove(git: GitPlace, { commit, base }: OtherBranch, name: string): string {
  const added = commit && base ? addedPaths(git, base, commit) : [];
  const namesakes = added.filter((path) => basename(path) === basename(name));
  const withFolder = name.split("/").slice(-2).join("/");
  const [moved, another] =
    namesakes.length > 1 ? namesakes.filter((path) => path.endsWith(withFolder)) : namesakes;
  return moved && !another ? textIn(git, commit, moved) : "";
}

/** For each of `files`, in their order. All of them are in `repository`. */
export function filesInGit(
  workspace: Workspace,
  repository: Repository,
  files: readonly CopyOnDisk[],
): FileInGit[] {
  const git = { ...workspace, cwd: repository.root };
  const worktrees = otherWorktrees(repository);
  const heads = lazily(() => resolveCommits(git, ["HEAD", ...worktrees.map(({ headName }) => headName)]));
  // Git changes a worktree's files before its HEAD. So when the commits are read first, no copy is older than its base.
  const branches = otherBranches(git, worktrees, heads, workspace.now());
  const names = files.map(({ path }) => pathFrom(repository.root, path));
  const candidates = files.flatMap((own, at) => {
    const name = names[at] as string;
    return branches.map((branch) => ({
      own,
      name,
      branch,
      disk: branch.worktree && copyOnDisk(branch.worktree, name),
    }));
  });

  const committed = candidates.flatMap(({ branch: { commit, base }, disk }) =>
    !disk && commit && base ? [[commit, base] as const] : [],
  );
  const changed = changedPaths(git, new Map(committed), names);
  const found = candidates.filter(({ own, name, branch, disk }) =>
    disk ? disk.path !== own.path : (changed.get(branch.commit ?? "")?.has(name) ?? true),
  );
  // A copy that equals ours says nothing new, so its base is not read.
  const texts = textsIn(
    git,
    found.flatMap(({ own, name, branch, disk }) =>
      [!disk && branch.commit, disk?.text !== own.text && branch.base].flatMap((commit) =>
        commit ? `${commit}:${name}` : [],
      ),
    ),
  );

  const byFile = groupBy(found, ({ own }) => own);
  return files.map((own, at) => {
    const name = names[at] as string;
    const textAt = (commit: string | undefined): string => texts.get(`${commit}:${name}`) ?? "";
    const copies = (byFile.get(own) ?? []).map(({ branch, disk }) => ({
      ...branch,
      path: disk?.path,
      text: disk?.text ?? (textAt(branch.commit) || textAfterMove(git, branch, name)),
      baseText: textAt(branch.base),
      changedAt: disk ? modifiedAt(disk.path) : branch.changedAt,
    }));
    return {
      git,
      name,
      // A branch without the file may only have stopped tracking it, which says nothing of its tasks.
      copies: copies.filter(({ text }) => text !== ""),
      head: () => heads()[0],
      worktreeOf: (path) => [repository, ...worktrees].find(({ root }) => join(root, name) === path),
    };
  });
}
