// Where a repository's worktrees are. It is read from the .git folder, so it is known on a machine with no git too.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { foldersUpFrom, isFolder, isRepository, namesIn } from "../../store/folders.ts";
import { realPath } from "../../store/paths.ts";
import { readIfAble } from "../../store/read.ts";

export interface Worktree {
  readonly root: string;
  /** What git keeps for this worktree alone, such as its HEAD. */
  readonly gitFolder: string;
}

export interface Repository extends Worktree {
  /** What all of its worktrees share. */
  readonly commonFolder: string;
}

export interface OtherWorktree extends Worktree {
  /** How git is asked for its HEAD from any worktree. */
  readonly headName: string;
  /** Its branch, or with none its folder's name. */
  readonly branch: string;
}

function lineIn(folder: string, name: string): string | undefined {
  return readIfAble(join(folder, name))?.text.trim();
}

/** The repository whose worktree has `folder`, which is a real path. */
export function repositoryAt(folder: string): Repository | undefined {
  const root = foldersUpFrom(folder).find(isRepository);
  if (root === undefined) return undefined;
  const link = isFolder(join(root, ".git")) ? ".git" : lineIn(root, ".git")?.replace(/^gitdir: /, "");
  const gitFolder = realPath(resolve(root, link ?? ".git"));
  // Codex's sandbox makes an empty .git in a folder that has none.
  if (!existsSync(join(gitFolder, "HEAD"))) return undefined;
  return { root, gitFolder, commonFolder: resolve(gitFolder, lineIn(gitFolder, "commondir") ?? ".") };
}

/** A bare repository and a submodule have no worktree round their git folder. */
function mainRootOf({ commonFolder }: Repository): string | undefined {
  return basename(commonFolder) === ".git" ? dirname(commonFolder) : undefined;
}

/** One name for a file and its copies in the other worktrees. It is the path of the main worktree's copy. */
export function sharedPath(repository: Repository | undefined, path: string): string {
  if (!repository) return path;
  return join(mainRootOf(repository) ?? repository.commonFolder, relative(repository.root, path));
}

/** While it is rebased, a branch is not checked out. */
export function branchOf({ root, gitFolder }: Worktree): string {
  const refs = ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"].map((name) =>
    lineIn(gitFolder, name),
  );
  // Where refs are kept in tables, HEAD names the placeholder `.invalid`.
  return refs.map((ref) => /refs\/heads\/([^.].*)/.exec(ref ?? "")?.[1]).find(Boolean) ?? basename(root);
}

/** Whether a repository has no worktree but this one. */
export function isOnlyWorktree({ gitFolder, commonFolder }: Repository): boolean {
  return gitFolder === commonFolder && namesIn(join(commonFolder, "worktrees")).length === 0;
}

/** Whether the branch that is checked out is surely the only one, which spares a run of git. */
export function hasOneBranch({ commonFolder, gitFolder }: Repository): boolean {
  const refsIn = (folder: string): string[] =>
    namesIn(join(commonFolder, folder)).map((name) => `ref: ${folder}/${name}`);
  const refs = [...refsIn("refs/heads"), ...refsIn("refs/remotes")];
  const isPacked = /refs\/(?:heads|remotes)/.test(lineIn(commonFolder, "packed-refs") ?? "");
  return !isPacked && refs.length === 1 && refs[0] === lineIn(gitFolder, "HEAD");
}

/** A submodule's settings say where its files are. */
function configuredRootOf({ commonFolder }: Repository): string | undefined {
  const [, root] = /^\s*worktree = "?(.*?)"?$/m.exec(lineIn(commonFolder, "config") ?? "") ?? [];
  return root && resolve(commonFolder, root);
}

/**
 * The main worktree comes first. One that has been deleted is left out. After `git init --separate-git-dir`, git keeps
 * no note of where the main worktree is, so it is then found only if it is among `known`.
 */
export function otherWorktrees(repository: Repository, known: readonly Worktree[] = []): OtherWorktree[] {
  const { commonFolder } = repository;
  const linked = namesIn(join(commonFolder, "worktrees")).map((id) => {
    const gitFolder = join(commonFolder, "worktrees", id);
    const link = lineIn(gitFolder, "gitdir");
    return { root: link && dirname(resolve(gitFolder, link)), gitFolder, headName: `worktrees/${id}/HEAD` };
  });
  const mainRoot =
    known.find(({ gitFolder }) => gitFolder === commonFolder)?.root ??
    mainRootOf(repository) ??
    configuredRootOf(repository);
  const main = { root: mainRoot, gitFolder: commonFolder, headName: "main-worktree/HEAD" };
  return [main, ...linked].flatMap(({ root, gitFolder, headName }) =>
    root && gitFolder !== repository.gitFolder && isRepository(root)
      ? { root, gitFolder, headName, branch: branchOf({ root, gitFolder }) }
      : [],
  );
}

/** Whether git has put a worktree's own changes aside, to rebase or merge beneath them. */
export function hasChangesAside({ gitFolder }: Worktree): boolean {
  return ["rebase-merge", "rebase-apply", "MERGE_AUTOSTASH"].some((name) =>
    existsSync(join(gitFolder, name)),
  );
}
