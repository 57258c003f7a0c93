// A file that is chosen for work gets a message for each piece of work that has no box. Other files get none, since a
// project may keep dozens of old plans.
import { basename } from "node:path";
import { pathFrom } from "../../store/paths.ts";
import { DIALECTS } from "../../tasks/dialects/index.ts";
import { withUnboxedMessages } from "../../tasks/document.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { hasUnboxedWork } from "../../tasks/ready/standing.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Scope } from "./scope.ts";

/** Any file that was given and has no task may be meant as a plan. A README's "Step 1" is for its readers, though. */
function mayLackBoxes({ isConfined, named }: Scope, { path, document }: TaskFile): boolean {
  const { mayLackBoxes, lanesIn } = DIALECTS[document.dialect];
  const isGiven = isConfined && named.includes(path) && !/^readme\b/i.test(basename(path));
  return mayLackBoxes || (isGiven && !lanesIn && document.tasks.length === 0);
}

export function asChosen(scope: Scope, file: TaskFile): TaskDocument {
  const { path, document } = file;
  return mayLackBoxes(scope, file) && hasUnboxedWork(document)
    ? withUnboxedMessages(document, pathFrom(scope.workspace.cwd, path))
    : document;
}
