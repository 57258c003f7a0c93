// The files of a scope as an answer shows them: each with its name, and all with one title.

import { type ClaimLookup, claimFinder } from "../../claims/lookup.ts";
import type { TaskFile } from "../../tasks/file.ts";
import type { Outlook } from "../../tasks/ready/outlook.ts";
import type { Filter } from "../../tasks/ready/query.ts";
import type { Task } from "../../tasks/types.ts";
import { lazily } from "../../text/memo.ts";
import { count } from "../../text/plain.ts";
import { asChosen } from "../../workspace/files/chosen.ts";
import { prefixesAmong } from "../../workspace/files/path-parts.ts";
import type { UnreadableFile } from "../../workspace/files/reader.ts";
import type { Scope, TaskFiles } from "../../workspace/files/scope.ts";
import { outlookOfFiles } from "../../workspace/files/select.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileName } from "../file-name.ts";

export interface ShownFile extends TaskFile {
  readonly name: string;
  /** What to put before the name of one of its tasks, so that no other file's is meant. Empty if it is the only file. */
  prefix(): string;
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

export function tasksIn({ files }: ShownFiles): Task[] {
  return files.flatMap(({ document }) => document.tasks);
}
