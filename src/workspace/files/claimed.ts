// The files in which work has been claimed, which a command may cover beside those of its scope.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { holderOf } from "../../claims/holder.ts";
import { leasesOf } from "../../claims/leases.ts";
import { claimFinder } from "../../claims/lookup.ts";
import { hasMovedTo, type ProjectRecord, recordsInProject } from "../../claims/project-records.ts";
import { type ClaimRecord, formsElsewhere, isHeld } from "../../claims/records.ts";
import { wordToSearch } from "../../merge/namesakes.ts";
import { projectRoot } from "../../store/folders.ts";
import { pathFrom } from "../../store/paths.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { keepsTaken } from "../../tasks/ready/claim.ts";
import { lazily } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import { isInBounds } from "../bounds.ts";
import { currentFeature } from "../surroundings.ts";
import type { Scope } from "./scope.ts";

export interface FiledRecord {
  readonly record: ClaimRecord;
  /** Whether it was made in our copy of its file. */
  readonly isHere: boolean;
  /** Our copy, if we have one that can be read. */
  file(): TaskFile | undefined;
  /** If we have none, those of our files that it may be, after a rename here or in its own worktree. */
  unmatchedFiles(): TaskFile[];
}

export function taskFileAt({ reader }: Scope, path: string): TaskFile | undefined {
  const file = reader.readIfTasks(path);
  return file && "document" in file ? file : undefined;
}

function filed(
  scope: Scope,
  stored: ProjectRecord,
  all: readonly ProjectRecord[],
  realRoot: string,
): FiledRecord {
  const { workspace, reader } = scope;
  const { record, worktree, name } = stored;
  const root = projectRoot(workspace.cwd);
  // A file that is in the scope through a link keeps that name.
  const nameInScope = (real: string): string | undefined =>
    scope.named.find((path) => reader.around.realPath(path) === real);
  const isHere = (worktree?.root ?? realRoot) === realRoot || nameInScope(record.copy) !== undefined;
  const isMovedTo = (path: string): boolean =>
    hasMovedTo(stored, all, reader.around.realPath(path), () => taskFileAt(scope, path)?.document);
  const file = lazily(() => {
    const usual = nameInScope(record.copy) ?? nameInScope(join(realRoot, name)) ?? join(root, name);
    const path =
      existsSync(usual) || !isHere || !isHeld(record) ? usual : scope.projectPaths().find(isMovedTo);
    return path !== undefined && isInBounds(workspace, path) ? taskFileAt(scope, path) : undefined;
  });
  const mayBeIt = (path: string): boolean =>
    !existsSync(record.copy) || !existsSync(join(worktree?.root ?? root, pathFrom(root, path)));
  const unmatchedFiles = (): TaskFile[] =>
    scope
      .projectPaths()
      .filter(mayBeIt)
      .flatMap((path) => taskFileAt(scope, path) ?? []);
  return { record, isHere, file, unmatchedFiles };
}

/** The stored claims of the project and of the files that the scope names, newest first. */
export const recordsAround = onceForEach((scope: Scope): FiledRecord[] => {
  const { workspace, reader } = scope;
  const root = reader.around.realPath(projectRoot(workspace.cwd));
  const stored = recordsInProject(workspace.env, root, scope.named.map(reader.around.realPath));
  return stored.map((each) => filed(scope, each, stored, root));
});

/** A claim's own file, and if that lacks its task, those into which the task may have been pasted or moved. */
function filesThatMayHave(scope: Scope, { record, file, unmatchedFiles }: FiledRecord): TaskFile[] {
  const own = file();
  if (!own) return unmatchedFiles();
  if (own.document.get(record.task.id)?.description === record.task.description) return [own];
  const word = wordToSearch(record.task.description);
  const movedTo = formsElsewhere(scope.workspace.env, record).map(({ copy }) => copy);
  const others = [...scope.projectPaths(), ...movedTo].flatMap((path) => taskFileAt(scope, path) ?? []);
  return [own, ...others.filter(({ document }) => document.source.includes(word))];
}

/** The files, beside `covered`, in which someone's claim has neither ended nor expired. With `onlyOwn`, the caller's. */
export function pathsWithClaims(scope: Scope, covered: readonly string[], onlyOwn = false): string[] {
  const { workspace } = scope;
  const around = scope.isConfined ? [] : recordsAround(scope);
  const { isLive } = leasesOf(
    workspace,
    around.map(({ record }) => record),
  );
  const counts = (record: ClaimRecord): boolean =>
    isHeld(record) && isLive(record) && (!onlyOwn || record.holder?.id === holderOf(workspace).id);
  const candidates = around
    .filter(({ record }) => counts(record))
    .flatMap((each) => filesThatMayHave(scope, each));
  const files = [...new Set(candidates)].filter(({ path }) => !covered.includes(path));
  // A record alone does not show that its box is still there.
  const claimOf = claimFinder(workspace, files);
  const isClaimed = ({ document }: TaskFile): boolean =>
    document.tasks.some((task) => {
      const claim = claimOf(document, task);
      return keepsTaken(claim) && (isHeld(claim) || claim.isDoubtful) && (claim.isMine || !onlyOwn);
    });
  return files.filter(isClaimed).map(({ path }) => path);
}

/** The file in which the caller last took or started a task, unless spec-kit has gone on to another feature since. */
export function lastPathOf(scope: Scope): string | undefined {
  const { workspace } = scope;
  const { id } = holderOf(workspace);
  const last = recordsAround(scope).find(({ record }) => (record.holder?.id ?? record.starter) === id);
  const feature = currentFeature(scope.reader.around);
  return feature === undefined || feature === last?.record.feature ? last?.file()?.path : undefined;
}
