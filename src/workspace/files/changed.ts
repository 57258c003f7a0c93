// Where undo, redo and log look. `--file` can name a file that no search of the project finds, so they also ask the
// journals. Otherwise undo would pass over the last change, and take back an earlier one.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { otherWorktrees, repositoryAt } from "../../claims/git/repository.ts";
import { foldersUpFrom, isRepository, projectRoot } from "../../store/folders.ts";
import { allJournalledFiles } from "../../store/journal/load.ts";
import { realPath } from "../../store/paths.ts";
import { isInBounds } from "../bounds.ts";
import { formatOfPath } from "../locate.ts";
import { isPage } from "../project.ts";
import type { Workspace } from "../workspace.ts";
import { changeablePaths, type Scope } from "./scope.ts";

interface HistoryChoice {
  /** Also looks beyond the files that were chosen. */
  readonly orOthers?: boolean;
  /** It is not only the caller's own changes that count. */
  readonly any?: boolean | undefined;
  /** An undo may have removed the file. */
  readonly redo?: boolean;
}

/** An agent's session may have moved between worktrees, and undo must not pass over what it did there. */
function rootsFor({ cwd, caller, bounds }: Workspace, staysHere: boolean | undefined): string[] {
  const repository = caller.sessionTitle && !staysHere ? repositoryAt(realPath(cwd)) : undefined;
  const others = repository ? otherWorktrees(repository).map(({ root }) => root) : [];
  return [projectRoot(cwd), projectRoot(bounds?.origin ?? cwd), ...others].map((root) => realPath(root));
}

/** As `changeablePaths`, with every other markdown file of the project that has a journal. */
export function pathsWithHistory(
  scope: Scope,
  { orOthers, any, redo }: HistoryChoice = {},
): [string, ...string[]] {
  const known = changeablePaths(scope, orOthers);
  if (scope.isChosen && !orOthers) return known;
  const { workspace, reader } = scope;
  const roots = rootsFor(workspace, any || scope.isChosen);
  const isInProject = (file: string): boolean => {
    const folders = foldersUpFrom(dirname(file));
    const root = folders.findIndex((folder) => roots.includes(folder));
    return root >= 0 && !folders.slice(0, root).some(isRepository);
  };
  const found = allJournalledFiles(workspace).filter(
    (file) =>
      isPage(file) &&
      isInProject(file) &&
      (redo || existsSync(file)) &&
      isInBounds(workspace, file) &&
      formatOfPath(workspace, file) === "tasks",
  );
  const seen = new Set(found.length > 0 ? known.map((path) => reader.around.realPath(path)) : []);
  return [...known, ...found.filter((file) => !seen.has(file))];
}
