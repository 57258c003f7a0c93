// The folder that the server works in, and the checks of a call's `file`.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Caller } from "../claims/holder.ts";
import { invalidArgument } from "../commands/arguments.ts";
import { isFolder, projectRoot } from "../store/folders.ts";
import { isUnder, realPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { folderOfCaller, hostsProject } from "../workspace/caller-folder.ts";
import { isPattern } from "../workspace/files/patterns.ts";
import { formatOfGiven } from "../workspace/locate.ts";
import { chosenTaskFile, expandPath, isMarkdown } from "../workspace/project.ts";
import { locateTaskFile } from "../workspace/task-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** `root` is what `--root` says. */
export function projectFolder({ cwd, env }: Workspace, root: string | undefined): string {
  const folder = resolve(cwd, root ?? hostsProject(env) ?? ".");
  if (isFolder(folder)) return realPath(folder);
  throw new TaskError("not-found", `${folder} is not a folder. Give the project's folder with --root.`);
}

/**
 * Gives the folder that a call works in, from the one that its caller says that it is in. A caller that says none, or
 * has gone outside every worktree, stays where it last was.
 */
export function callersFolders(project: string): (caller: Caller, cwd: unknown) => string {
  const last = new Map<string | undefined, string>();
  return ({ session, parent }, cwd) => {
    const said = typeof cwd === "string" ? folderOfCaller(project, cwd) : undefined;
    if (said) last.set(session, said);
    return [last.get(session), last.get(parent)].find((folder) => folder && isFolder(folder)) ?? project;
  };
}

/**
 * An agent that was started deep in a repository should have the TODO.md above it, as the command line has, and not
 * begin a second one. With `isStrict`, the user has named the folder, and meant no more. `origin` is the server's own
 * folder, and `folder` the same in the caller's worktree.
 */
export function boundedTo(
  workspace: Workspace,
  folder: string,
  origin: string,
  isStrict: boolean,
): Workspace {
  const within = (exception: string | undefined): Workspace => ({
    ...workspace,
    cwd: folder,
    bounds: { folder, origin, exception },
  });
  // Any exception lets the search go beyond the folder.
  const list = locateTaskFile(within(folder));
  const own = realPath(list);
  const isAbove = !isStrict && isMarkdown(own) && isUnder(projectRoot(dirname(list)), own);
  return within(chosenTaskFile(workspace) || isAbove ? own : undefined);
}

/** This comes before any look at what is there, so that a refusal tells nothing about files outside. */
export function checkFileArgument(workspace: Workspace, file: string): void {
  const { cwd, bounds } = workspace;
  const path = realPath(expandPath(workspace, file));
  if (chosenTaskFile(workspace) && path === bounds?.exception) return;
  // The path above does not show where a choice in braces leads, as in `{..,x}/TODO.md` or `{/tmp,x}/*.md`.
  const mayClimb = isPattern(workspace, file) && /(?:^|[/{,])\.\.(?:$|[/},])|[{,][/~]/.test(file);
  const isInside = [cwd, bounds?.origin ?? cwd].some((folder) => path === folder || isUnder(folder, path));
  if (mayClimb || !isInside)
    throw invalidArgument(
      `${quote(file)} is outside the project. Give a .md file or a folder inside ${cwd}, or leave file out for the project's own tasks.`,
    );
  if (formatOfGiven(workspace, file) !== "tasks")
    throw invalidArgument(
      `${quote(file)} is not a markdown task file. Give a .md file, or a folder that has some.`,
    );
}

/** A mistyped path would read as an empty list, and `task_next` would say that the work is finished. */
export function checkFileExists(workspace: Workspace, file: string): void {
  const path = expandPath(workspace, file);
  if (existsSync(path) || isPattern(workspace, file) || path === locateTaskFile(workspace)) return;
  throw new TaskError(
    "not-found",
    `${quote(file)} does not exist. Give its path from ${workspace.cwd}, or leave file out for the project's own tasks. task_add starts a new file.`,
  );
}
