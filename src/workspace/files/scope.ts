// The files that a command works on: those that were asked for, else the project's TODO.md, else all its task files.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../../store/folders.ts";
import { PLAN_FILE_NAMES } from "../../tasks/dialects/places.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { TaskError } from "../../text/error.ts";
import { lazily } from "../../text/memo.ts";
import { isInBounds } from "../bounds.ts";
import { chosenTaskFile, expandPath, isMarkdown, isTodoFile } from "../project.ts";
import { lookAround, type Surroundings } from "../surroundings.ts";
import { hasOwnTaskFile, locateTaskFile } from "../task-file.ts";
import type { Workspace } from "../workspace.ts";
import { inPathOrder, planAt, searchFolder, searchProject } from "./discovery.ts";
import { isPattern, matchPattern } from "./patterns.ts";
import { createFileReader, type FileReader, type UnreadableFile } from "./reader.ts";

export interface ScopeChoice {
  /** Markdown files, folders or patterns. A folder means its TODO.md, else every markdown file with tasks under it. */
  readonly files?: readonly string[] | undefined;
  /** Adds all of the project's task files. */
  readonly all?: boolean | undefined;
}

export interface TaskFiles {
  readonly files: readonly TaskFile[];
  readonly unreadable: readonly UnreadableFile[];
}

/** Nothing is searched for or read until it is needed, and then only once. So make one for each command. */
export interface Scope {
  readonly workspace: Workspace;
  readonly reader: FileReader;
  /** Whether the user said which files. An id alone then never names a task outside them. */
  readonly isChosen: boolean;
  /** Whether the user or PI_TASKS_FILE said which files, so that `reach.ts` adds none. */
  readonly isConfined: boolean;
  /** The file whose ready tasks are offered before any others. */
  readonly first?: string | undefined;
  /** Whether all of the project's task files were asked for. */
  readonly isAll: boolean;
  /** The files that were asked for one by one, or are the default. They count even if they are missing or empty. */
  readonly named: readonly string[];
  /** The scope's one file, if that is known without a search. */
  readonly only: string | undefined;
  /** Where a new task with no place goes, if that is clear. The file may not exist yet. */
  readonly home: string | undefined;
  /** The project's TODO.md, which may not exist. */
  readonly projectFile: string;
  /** The files that may have tasks, in order, and none of them read yet. */
  paths(): readonly string[];
  /** The same for the whole project. There are none if it is too large to search. */
  projectPaths(): readonly string[];
  /** Those of the project's that are not in the scope. */
  otherPaths(): readonly string[];
  /** The task files, or `home` if there are none. It throws if `only` cannot be read. */
  read(): TaskFiles;
}

/** One file, or all that are under a folder. */
type ScopePart = { readonly file: string } | { readonly folder: string; readonly home: string | undefined };

/**
 * Where a task goes in a folder. If it lacks its `todoFile`, a plan's own folder means that plan, which a new TODO.md would
 * push out of the scope. In a folder of plans, a TODO.md would be taken for one more.
 */
export function homeIn(around: Surroundings, folder: string, todoFile: string): string | undefined {
  if (existsSync(todoFile)) return todoFile;
  if (planAt(around, todoFile)) return undefined;
  const plans = PLAN_FILE_NAMES.map((name) => join(folder, name));
  return plans.find((plan) => planAt(around, plan)?.isGeneral === false && existsSync(plan)) ?? todoFile;
}

function partFor(workspace: Workspace, path: string, isSettled: boolean): ScopePart {
  const target = expandPath(workspace, path);
  // PI_TASKS_FILE may have any name. Anything else that is no markdown file was a folder, and may be gone.
  const isFile =
    isSettled && !isFolder(target) && (isMarkdown(target) || target === locateTaskFile(workspace));
  const file = isFile ? target : locateTaskFile(workspace, path);
  return isFolder(target) && !existsSync(file)
    ? { folder: target, home: homeIn(lookAround(workspace), target, file) }
    : { file };
}

/** Of several links to one file, the first stays. */
function withoutDoubles({ around }: FileReader, files: readonly TaskFile[]): TaskFile[] {
  const seen = new Set<string>();
  return files.filter(({ path }) => {
    const real = around.realPath(path);
    return !seen.has(real) && seen.add(real);
  });
}

/** Reads the task files among `paths`. Those of `named` are task files whatever they hold. */
export function readAmong(
  reader: FileReader,
  paths: readonly string[],
  named: readonly string[] = [],
): TaskFiles {
  const all = paths.flatMap(
    (path) => reader.readIfTasks(path) ?? (named.includes(path) ? reader.read(path) : []),
  );
  return {
    files: withoutDoubles(
      reader,
      all.filter((file) => "document" in file),
    ),
    unreadable: all.filter((file) => "error" in file),
  };
}

/** One path that was given is where a task should go. Among several, only a TODO.md that is there can be meant. */
function homeOf(parts: readonly ScopePart[], isOnePath: boolean): string | undefined {
  const homes = parts.flatMap((part) => {
    if ("folder" in part) return (isOnePath && part.home) || [];
    return isOnePath || isTodoFile(part.file) ? part.file : [];
  });
  const lists = [...new Set(homes)];
  return lists.length === 1 ? lists[0] : undefined;
}

/** `isSettled` says that the paths were checked when they were chosen, and are to be taken as they are. */
export async function openScope(
  workspace: Workspace,
  { files: given = [], all }: ScopeChoice = {},
  isSettled = false,
): Promise<Scope> {
  const reader = createFileReader(workspace);
  const projectFile = locateTaskFile(workspace);
  const own = hasOwnTaskFile(workspace) ? [projectFile] : [];
  const isChosen = given.length > 0;
  const isMany = (path: string): boolean => !isSettled && isPattern(workspace, path);
  const parts: ScopePart[] = [];
  const named = isChosen ? [] : [...own];
  for (const path of given) {
    const matches = isMany(path) ? inPathOrder(await matchPattern(workspace, path)) : undefined;
    const found = (matches ?? [path]).map((each) => partFor(workspace, each, isSettled));
    if (!matches) named.push(...found.flatMap((part) => ("file" in part ? part.file : [])));
    parts.push(...found);
  }
  const isOnePath = given.length === 1 && !given.some(isMany);
  const home = isChosen ? homeOf(parts, isOnePath) : projectFile;
  const only = !all && (isOnePath || !isChosen) ? named[0] : undefined;

  const search = lazily(() =>
    [...new Set([...own, ...searchProject(reader.around)])].filter((path) => isInBounds(workspace, path)),
  );
  const paths = lazily(() => [
    ...new Set([
      ...parts
        .flatMap((part) => ("file" in part ? part.file : searchFolder(reader.around, part.folder)))
        .filter((path) => isInBounds(workspace, path)),
      ...named,
      ...(all || (!isChosen && !only) ? search() : []),
    ]),
  ]);

  const projectPaths = lazily(() => {
    try {
      return search();
    } catch (error) {
      if (error instanceof TaskError && error.code === "too-large") return [];
      throw error;
    }
  });
  const otherPaths = lazily(() => {
    const inScope = new Set(paths());
    return projectPaths().filter((path) => !inScope.has(path));
  });

  const read = lazily((): TaskFiles => {
    if (only) return { files: [reader.read(only)], unreadable: [] };
    const found = readAmong(reader, paths(), named);
    if (found.files.length > 0 || found.unreadable.length > 0) return found;
    if (home) return { files: [reader.read(home)], unreadable: [] };
    throw new TaskError("not-found", `No file of ${given.join(", ")} has a task. Choose other files.`);
  });

  return {
    workspace,
    reader,
    isChosen,
    isConfined: isChosen || chosenTaskFile(workspace) !== undefined,
    isAll: all === true,
    named,
    only,
    home,
    projectFile,
    paths,
    projectPaths,
    otherPaths,
    read,
  };
}

/** The scope with more task files after its own. */
export function widened(scope: Scope, more: readonly string[]): Scope {
  const own = new Set(more.length > 0 ? scope.paths() : []);
  const added = [...new Set(more)].filter((path) => !own.has(path));
  if (added.length === 0) return scope;
  const paths = new Set([...own, ...added]);
  const read = lazily(() => {
    const found = readAmong(scope.reader, [...paths], scope.named);
    return found.files.length + found.unreadable.length > 0 ? found : scope.read();
  });
  const otherPaths = lazily(() => scope.otherPaths().filter((path) => !paths.has(path)));
  return { ...scope, only: undefined, paths: () => [...paths], otherPaths, read };
}

/** Where the last change may be: in the files that were chosen, or in any of the project's if none were or `orOthers`. */
export function changeablePaths(scope: Scope, orOthers = false): [string, ...string[]] {
  const chosen = scope.isChosen ? scope.paths() : [];
  const others = !scope.isChosen || orOthers ? [scope.projectFile, ...scope.projectPaths()] : [];
  const first = scope.home ?? chosen[0] ?? scope.projectFile;
  return [first, ...new Set([...chosen, ...others].filter((path) => path !== first))];
}

/** The scope's file, for work that cannot be spread over several. `what` names that work in the refusal. */
export function onlyFileOf(scope: Scope, what: string): string {
  if (scope.only) return scope.only;
  const { files, unreadable } = scope.read();
  const [first, ...others] = [...files, ...unreadable];
  if (first && others.length === 0) return first.path;
  throw new TaskError(
    "ambiguous",
    `${what} works on one file, and there are ${others.length + 1}. Choose one with --file; remark-tasks files lists them.`,
  );
}
