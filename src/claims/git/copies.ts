// The copies of task files that other worktrees and recent branches have, each with its merge base. It only reads.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TaskElsewhere } from "../../merge/compare.ts";
import { sameFile, versionOf } from "../../merge/versions.ts";
import { realPath } from "../../store/paths.ts";
import { lazily } from "../../text/memo.ts";
import { readCopy } from "../copy-text.ts";
import type { CallContext } from "../holder.ts";
import { type FetchedBranch, modifiedAt, type OtherBranch, otherBranches } from "./branches.ts";
import { changedPaths, changedTaskFiles, filteredAmong, type GitPlace, textIn, textsIn } from "./history.ts";
import { formerNames, likenessTo, type NamedDocument, namesAfterMove } from "./renames.ts";
import { branchOf, otherWorktrees, type Repository, type Worktree } from "./repository.ts";

export interface OtherCopy extends OtherBranch {
  /** Its real path, if it was read from the disk and not from the commit. */
  readonly path: string | undefined;
  readonly text: string;
  /** Empty if there is no base, or the base lacks the file. */
  readonly baseText: string;
}

export interface BoxElsewhere extends TaskElsewhere {
  readonly copy: OtherCopy;
}

export interface OurFile extends NamedDocument {
  /** What it was called when claims were made on it here. */
  readonly otherNames: readonly string[];
}

/** One task file in its repository. */
export interface FileInGit {
  readonly git: GitPlace;
  /** All that it is called in any copy or base, from the repository's root. Our own name is the first. */
  readonly names: readonly string[];
  readonly copies: readonly OtherCopy[];
  readonly branches: readonly OtherBranch[];
  /** The markdown files that a branch's commits have changed, each with git's letter for how. */
  changedOn(branch: OtherBranch): ReadonlyMap<string, string>;
  /** What the file holds under its present name at a branch's base. */
  textAtBase(base: string): string | undefined;
  /** For each base, the task files that our side has changed or deleted since. */
  changedSince(): ReadonlyMap<string, readonly string[]>;
  /** The branches that have changed the file, and whose copy git cannot give as text. */
  readonly unreadable: readonly string[];
  /** Why git gave no branch at all. */
  readonly refusal: string | undefined;
  /** Our own branch, and its last commit. */
  branch(): string;
  head(): string | undefined;
  /** The worktree, ours included, whose copy of the file has this real path. */
  worktreeOf(path: string): Worktree | undefined;
}

interface CopyOnDisk {
  /** A real path. */
  readonly path: string;
  readonly text: string;
}

/** `undefined` if the worktree has nothing there to read, as in a sparse checkout or while git rewrites the file. */
function copyOnDisk(
  { document }: NamedDocument,
  worktree: Worktree | undefined,
  name: string,
): CopyOnDisk | undefined {
  const path = worktree && join(worktree.root, name);
  if (!path || !existsSync(path)) return undefined;
  const read = (): string | undefined => readCopy(document, path);
  // A file that git is rewriting is empty for a moment, during which git holds this lock.
  const text = read() || (existsSync(join(worktree.gitFolder, "index.lock")) ? undefined : read());
  return text === undefined ? undefined : { path: realPath(path), text };
}

/** A worktree or commit may have a file under several of our file's names, as when a plan was renamed over a stub. */
function likeliest<Found>(
  { document }: NamedDocument,
  found: readonly Found[],
  textOf: (each: Found) => string | undefined,
): Found | undefined {
  const likeness = (each: Found): number => likenessTo(document, textOf(each), document.source);
  return found.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

/** For each of `files`, in their order. `known` are worktrees of `repository` that git itself may not know of. */
export function filesInGit(
  context: CallContext,
  repository: Repository,
  files: readonly OurFile[],
  known: readonly Worktree[],
  fetched?: FetchedBranch,
): FileInGit[] {
  const git = { ...context, cwd: repository.root };
  const worktrees = otherWorktrees(repository, known);
  // Git changes a worktree's files before its HEAD. So when the commits are read first, no copy is older than its base.
  const others = otherBranches(git, repository, worktrees, context.now(), fetched);
  const withBases = others.all.flatMap(({ commit, base }) =>
    commit && base ? [[commit, base] as const] : [],
  );
  const changed = changedPaths(
    git,
    new Map(withBases),
    files.flatMap(({ name, otherNames }) => [name, ...otherNames]),
  );
  // Most branches have changed only code, and nothing more is read of those.
  const branches = others.all.filter(
    ({ worktree, commit = "" }) => worktree || changed.get(commit)?.size !== 0,
  );
  const bases = [...new Set(branches.flatMap(({ base }) => base ?? []))];
  const baseTexts = textsIn(
    git,
    bases.flatMap((base) => files.map(({ name }) => `${base}:${name}`)),
  );
  const changedSince = lazily(() => changedTaskFiles(git, bases, others.head() ?? "HEAD"));
  const sought = files.map((file) => {
    const former = formerNames(git, file, bases, baseTexts, changedSince);
    const names = [...new Set([file.name, ...file.otherNames, ...former])];
    const places = branches.map((branch) => {
      const onDisk = names.flatMap((name) => copyOnDisk(file, branch.worktree, name) ?? []);
      return { branch, disk: likeliest(file, onDisk, ({ text }) => text) };
    });
    return { file, names, places };
  });

  const allNames = sought.flatMap(({ names }) => names);
  const hasChanged = ({ commit = "" }: OtherBranch, name: string): boolean =>
    changed.get(commit)?.has(name) ?? true;
  for (const each of sought) {
    const ownPath = join(repository.root, each.file.name);
    each.places = each.places.filter(({ branch, disk }) =>
      branch.worktree ? disk?.path !== ownPath : each.names.some((name) => hasChanged(branch, name)),
    );
  }

  const idsIn = (commit: string | undefined | false, names: readonly string[]): string[] =>
    commit ? names.map((name) => `${commit}:${name}`) : [];
  // A copy on disk that equals ours says nothing new, so its base is not read.
  const texts = textsIn(
    git,
    sought.flatMap(({ file, names, places }) =>
      places.flatMap(({ branch, disk }) => [
        ...idsIn(!disk && branch.commit, names),
        ...idsIn(disk?.text !== file.document.source && branch.base, names),
      ]),
    ),
  );
  const filtered = lazily(() => filteredAmong(git, others.head() ?? "", allNames));

  return sought.map(({ file, names, places }) => {
    const idIn = (commit: string | undefined): string | undefined =>
      likeliest(
        file,
        idsIn(commit, names).filter((id) => texts.has(id)),
        (id) => texts.get(id),
      );
    const movedTo: string[] = [];
    const unreadable: string[] = [];

    /** A branch without the file may only have stopped tracking it, which says nothing of its tasks. */
    function copiesAfterMove(branch: OtherBranch, left: string | undefined): Partial<CopyOnDisk>[] {
      const baseText = texts.get(idIn(branch.base) ?? "");
      const moved = baseText && baseText !== left ? namesAfterMove(git, file, branch, baseText, left) : [];
      movedTo.push(...moved);
      return moved.map(
        (name) => copyOnDisk(file, branch.worktree, name) ?? { text: textIn(git, branch.commit, [name]) },
      );
    }

    function copiesOf(branch: OtherBranch, disk: CopyOnDisk | undefined): Partial<CopyOnDisk>[] {
      const left = branch.worktree ? disk?.text : texts.get(idIn(branch.commit) ?? "");
      const moved = copiesAfterMove(branch, left);
      // What is left under the old name may be the file all the same, much changed. Only one with no task is passed over.
      if (moved.length > 0 && !versionOf(file.document, left ?? "")?.entries.all.length) return moved;
      return [...copyInPlace(branch, disk), ...moved];
    }

    function copyInPlace(branch: OtherBranch, disk: CopyOnDisk | undefined): Partial<CopyOnDisk>[] {
      if (disk) return [disk];
      const id = idIn(branch.commit);
      const text = texts.get(id ?? "");
      const hasFile = names.some((name) => /[AM]/.test(changed.get(branch.commit ?? "")?.get(name) ?? ""));
      // The default branch may have finished a plan and then deleted it, and the remote's records go once it has their work.
      const isDeleted = branch.commit === fetched?.commit && idIn(branch.base) !== undefined;
      if (id === undefined && !hasFile) return isDeleted ? [{ text: "" }] : [];
      // What a filter has stored, such as a cipher, is not the file's text.
      if (text !== undefined && (!filtered().has(file.name) || sameFile(file.document, text)))
        return [{ text }];
      unreadable.push(branch.branch);
      return [];
    }

    const copies = places.flatMap(({ branch, disk }) =>
      copiesOf(branch, disk).flatMap(({ path, text }): OtherCopy[] => {
        const baseText = texts.get(idIn(branch.base) ?? "") ?? "";
        const changedAt = path ? modifiedAt(path) : branch.changedAt;
        return text === undefined ? [] : [{ ...branch, path, text, baseText, changedAt }];
      }),
    );
    const everyName = [...new Set([...names, ...movedTo])];
    return {
      git,
      names: everyName,
      copies,
      branches,
      textAtBase: (base) => baseTexts.get(`${base}:${file.name}`),
      changedOn: ({ commit = "" }) => changed.get(commit) ?? new Map(),
      changedSince,
      unreadable,
      refusal: others.refusal,
      branch: lazily(() => branchOf(repository)),
      head: others.head,
      worktreeOf: (path) =>
        [repository, ...worktrees].find(({ root }) => everyName.some((name) => join(root, name) === path)),
    };
  });
}
