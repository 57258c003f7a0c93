// Selects tasks over several files, and keeps each with its file.

import { existsSync } from "node:fs";
import { type ClaimLookup, troublesOfAdded } from "../../claims/lookup.ts";
import { pathFrom } from "../../store/paths.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { mention } from "../../tasks/names/mention.ts";
import { type ClaimFinder, taskAsSeen } from "../../tasks/ready/claim.ts";
import type { NamedFile } from "../../tasks/ready/finished.ts";
import { type OfferFilter, offeredTasks } from "../../tasks/ready/offers.ts";
import { type Outlook, outlookWithNothingOffered } from "../../tasks/ready/outlook.ts";
import { selectAcross } from "../../tasks/ready/query.ts";
import { isOpenWork } from "../../tasks/ready/work.ts";
import type { Task } from "../../tasks/types.ts";
import { printable } from "../../text/plain.ts";
import { listInMainCheckout, mainCheckoutNotice } from "../task-file.ts";
import { asChosen } from "./chosen.ts";
import { readAmong, type Scope, type TaskFiles } from "./scope.ts";

/** With `ready`, these are the tasks that `take` would choose from, and those of the file at `first` lead. */
export function selectInFiles<File extends TaskFile>(
  files: readonly File[],
  filter: OfferFilter,
  claimOf: ClaimFinder,
  first?: string,
): { file: File; task: Task }[] {
  const fileOf = new Map(files.map((file) => [file.document, file]));
  const documents = [...fileOf.keys()];
  const selected = filter.ready
    ? offeredTasks(documents, filter, claimOf)
    : selectAcross(documents, filter, undefined, (doc, task) => taskAsSeen(doc, task, claimOf));
  const found = selected.map(({ document, task }) => ({ file: fileOf.get(document) as File, task }));
  if (!filter.ready || filter.sort || first === undefined) return found;
  return found.sort((a, b) => Number(b.file.path === first) - Number(a.file.path === first));
}

/** Why some files of a scope have no task to offer. */
export function outlookOfFiles(
  scope: Scope,
  { files, unreadable }: TaskFiles,
  filter: OfferFilter,
  claimOf: ClaimLookup,
): Outlook {
  const { workspace, reader, projectPaths, projectFile } = scope;
  const named = (file: TaskFile): NamedFile => ({
    name: pathFrom(workspace.cwd, file.path),
    document: file.document,
    exists: existsSync(file.path),
    messages: () => asChosen(scope, file).messages,
  });
  const others = (): TaskFile[] => {
    const own = new Set(files.map(({ path }) => reader.around.realPath(path)));
    const inMain = existsSync(projectFile) ? [] : listInMainCheckout(projectFile);
    return readAmong(reader, [...inMain, ...projectPaths()]).files.filter(
      ({ path }) => !own.has(reader.around.realPath(path)),
    );
  };
  const sources = {
    files: files.map(named),
    unreadable: [
      ...unreadable.map(({ error }) => error.message),
      ...files.flatMap(({ path }) => (existsSync(path) ? [] : mainCheckoutNotice(path))),
    ],
    otherFiles: () => others().map(named),
    troublesOfAdded: () => files.flatMap(({ document }) => troublesOfAdded(document, claimOf)),
    addedElsewhere: () =>
      files
        .flatMap(({ document }) => claimOf.newsOf(document).added())
        .flatMap(({ copy, document, tasks }) =>
          [...tasks].flatMap((task) =>
            isOpenWork(document, task) ? `${mention(task)} on ${printable(copy.branch)}` : [],
          ),
        ),
  };
  return outlookWithNothingOffered(sources, filter, claimOf, workspace.now());
}
