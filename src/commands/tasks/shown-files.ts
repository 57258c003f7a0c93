// The files of a scope as an answer shows them: each with its name, and all with one title.

import { type ClaimLookup, claimFinder } from "../../claims/lookup.ts";
import type { AddedTasks } from "../../claims/news.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { type Claim, taskAsSeen } from "../../tasks/ready/claim.ts";
import type { Outlook } from "../../tasks/ready/outlook.ts";
import type { Filter } from "../../tasks/ready/query.ts";
import type { Task } from "../../tasks/types.ts";
import { type Progress, progressOf } from "../../tasks/view/family.ts";
import { lazily } from "../../text/memo.ts";
import { count } from "../../text/plain.ts";
import { asChosen } from "../../workspace/files/chosen.ts";
import { prefixesAmong } from "../../workspace/files/path-parts.ts";
import type { UnreadableFile } from "../../workspace/files/reader.ts";
import type { Scope, TaskFiles } from "../../workspace/files/scope.ts";
import { outlookOfFiles } from "../../workspace/files/select.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileName } from "../file-name.ts";
import { countsText } from "./rows.ts";

export interface ShownFile extends TaskFile {
  readonly name: string;
  /** What to put before the name of one of its tasks, so that no other file's is meant. Empty if it is the only file. */
  prefix(): string;
  /** Present if it is another copy of our file, which is shown for these tasks alone. */
  readonly added?: AddedTasks;
}

export interface ShownFiles {
  /** The name of the one file, or how many there are. */
  readonly title: string;
  readonly files: readonly ShownFile[];
  readonly unreadable: readonly UnreadableFile[];
  readonly claimOf: ClaimLookup;
  /** The file whose ready tasks lead. */
  readonly first: string | undefined;
  /** Why no task that matches is ready. */
  outlook(filter: Filter): Outlook;
  /** What the ages of claims are counted to. */
  readonly now: Date;
}

export function shownFiles(
  workspace: Workspace,
  scope: Scope,
  { files, unreadable }: TaskFiles = scope.read(),
): ShownFiles {
  const prefixes = lazily(() => prefixesAmong(scope, scope.paths()));
  const shown = files.map((file) => ({
    path: file.path,
    document: files.length === 1 || scope.named.includes(file.path) ? asChosen(scope, file) : file.document,
    name: fileName(workspace, file.path),
    prefix: () => (files.length > 1 ? prefixes()(file.path) : ""),
  }));
  const claimOf = claimFinder(workspace, shown);
  const [only] = shown.length === 1 ? shown : [];
  return {
    title: only?.name ?? count(shown.length, "task file"),
    files: shown,
    unreadable,
    claimOf,
    first: scope.first,
    outlook: (filter) => outlookOfFiles(scope, { files: shown, unreadable }, filter, claimOf),
    now: workspace.now(),
  };
}

export function fetchNotices({ claimOf, now }: ShownFiles): string[] {
  return claimOf.ages(now).map((age) => `The ${age}. To fetch them, run remark-tasks sync.`);
}

export function tasksIn({ files }: ShownFiles): Task[] {
  return files.flatMap(({ document }) => document.tasks);
}

/** A file, and after it each of its copies that has added tasks. */
export function withCopies({ claimOf }: ShownFiles, file: ShownFile): ShownFile[] {
  const copies = claimOf.newsOf(file.document).added();
  return [file, ...copies.map((added) => ({ ...file, document: added.document, added }))];
}

export function claimIn(
  { claimOf }: ShownFiles,
  { document, added }: ShownFile,
  task: Task,
): Claim | undefined {
  return added ? added.claims.get(task.id) : claimOf(document, task);
}

/** How far some files are, with what their other copies have done and added. */
export function tally(shown: ShownFiles, files = shown.files): { progress: Progress; counts: string } {
  const all: Task[] = [];
  let differs = false;
  for (const { document } of files) {
    for (const task of document.tasks) {
      const seen = taskAsSeen(document, task, shown.claimOf);
      differs ||= seen.status !== task.status;
      all.push(seen);
    }
    const added = shown.claimOf.newsOf(document).added();
    differs ||= added.length > 0;
    for (const { tasks } of added) for (const task of tasks) all.push(task);
  }
  return {
    progress: progressOf(all),
    counts: countsText(all) + (differs ? ", counting other branches" : ""),
  };
}
