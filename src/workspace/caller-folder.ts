// Where an agent's call works. The agent's folder chooses only the worktree, so a `cd` does not switch lists.
import { join, relative } from "node:path";
import { otherWorktrees, repositoryAt } from "../claims/git/repository.ts";
import type { Environment } from "../store/context.ts";
import { foldersUpFrom, isFolder } from "../store/folders.ts";
import { isUnder, realPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";

const PROJECT_VARIABLES: Readonly<Record<string, string>> = {
  claude: "CLAUDE_PROJECT_DIR",
  cursor: "CURSOR_PROJECT_DIR",
  gemini: "GEMINI_PROJECT_DIR",
};

/** The folder in which `agent`, or with none any agent, says that it was started. */
export function hostsProject(env: Environment, agent?: string): string | undefined {
  return Object.entries(PROJECT_VARIABLES)
    .map(([each, variable]) => (agent ?? each) === each && env[variable]?.trim())
    .find((folder): folder is string => Boolean(folder));
}

/** The counterpart of `project` in the worktree that has `cwd`. `undefined` if git lists no such worktree for it. */
export function folderOfCaller(project: string, cwd: string): string | undefined {
  const own = realPath(project);
  const repository = repositoryAt(own);
  if (!repository) return undefined;
  const roots = [repository, ...otherWorktrees(repository)].map(({ root }) => realPath(root));
  const root = foldersUpFrom(realPath(cwd)).find((folder) => roots.includes(folder));
  if (root === undefined) return undefined;
  const name = relative(repository.root, own);
  const folder = realPath(join(root, name));
  if (isFolder(folder) && (folder === root || isUnder(root, folder))) return folder;
  throw new TaskError(
    "not-found",
    `The worktree ${root} has no folder ${name}, which is this project's. Create it, or work in another worktree.`,
  );
}
