// The public `remark-tasks/node`: task files on disk, through one workspace that follows the process.

import { renewClaims, withLostClaims } from "../claims/presence.ts";
import { createFileCache } from "../store/cache.ts";
import type { Environment } from "../store/context.ts";
import { isFolder } from "../store/folders.ts";
import type { Change, ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import type { TodoTxtChange, TodoTxtDocument } from "../todotxt/types.ts";
import { type Board, type BoardOptions, boardAt } from "./board/board.ts";
import { type CallerChoice, callerFrom } from "./caller.ts";
import { type TaskWorkspace, taskWorkspace } from "./open.ts";
import { locateTaskFile } from "./task-file.ts";
import { readTasks, updateTasks } from "./tasks.ts";
import { readTodoTxtFile, updateTodoTxtFile } from "./todotxt.ts";
import { updateEach } from "./together.ts";
import type { StartOptions, UpdatedFiles } from "./types.ts";
import { type UndoResult, undoChange } from "./undo.ts";
import { warnProgram } from "./unfinished.ts";
import { createWorkspace, type Workspace } from "./workspace.ts";

export { watch } from "../store/watch.ts";
export type { TaskFile } from "../tasks/file.ts";
export type { Claim } from "../tasks/ready/claim.ts";
export type { WorkState } from "../tasks/ready/outlook.ts";
export type { BoardChange, Collected, FoundTodo, NewTodo, Todo, TodoFields } from "./board/board.ts";
export type { FoundTask, UnreadableFile } from "./files/reader.ts";
export type { ScopeChoice } from "./files/scope.ts";
export type { FileKind, FileSummary } from "./files/summary.ts";
export type { FiledChange, Taken } from "./types.ts";
export type { Board, BoardOptions, TaskWorkspace, UndoResult as Undone, UpdatedFiles };

export interface UndoOptions {
  /** The caller's name. By default REMARK_TASKS_AS, else the session of the agent that runs this process. */
  session?: string | undefined;
  /** Gives the result, and writes nothing. */
  dryRun?: boolean | undefined;
}

export interface UpdateOptions extends ParseOptions, UndoOptions, Pick<CallerChoice, "lease">, StartOptions {}

export interface TodoTxtUpdateOptions extends UndoOptions {
  /** `YYYY-MM-DD`. By default, the local calendar day. */
  today?: string | undefined;
}

export interface OpenWorkspaceOptions extends CallerChoice {
  /** By default, `process.env`. */
  env?: Environment | undefined;
}

const cache = createFileCache();

/** The working folder and the environment are read at each call, since a program may change them. */
function defaultWorkspace(choice?: CallerChoice): Workspace {
  return createWorkspace({ cwd: process.cwd(), caller: choice && callerFrom(process.env, choice), cache });
}

/**
 * The project's task file, which may not exist yet: `PI_TASKS_FILE`, else the nearest TODO.md from `cwd` up to
 * the repository's root, else TODO.md in `cwd`. Outside a repository, only `cwd` is searched.
 */
export async function findTaskFile(cwd: string, env: Environment = process.env): Promise<string> {
  return locateTaskFile({ cwd, env });
}

/** The task files of the project that `folder` is in. Nothing is read until a method is called. */
export function openWorkspace(
  folder: string = process.cwd(),
  { env = process.env, ...choice }: OpenWorkspaceOptions = {},
): TaskWorkspace {
  if (!isFolder(folder))
    throw new TaskError("not-found", `${folder} is not a folder. Give the folder of a project.`);
  return taskWorkspace(createWorkspace({ cwd: folder, env, caller: callerFrom(env, choice), cache }));
}

/** The tasks of a file as it is now. A missing file reads as the empty text, and is not created. */
export async function read(path: string, options: ParseOptions = {}): Promise<TaskDocument> {
  const workspace = defaultWorkspace();
  warnProgram(workspace, [path]);
  return readTasks(workspace, path, options);
}

/**
 * Applies `edit` to the file as it is now: locked, atomic and journalled. `edit` runs again if an editor saves
 * the file meanwhile, so it should do nothing but make its Change.
 */
export async function update<Made extends Change>(
  path: string,
  edit: (document: TaskDocument) => Made | Promise<Made>,
  options: UpdateOptions = {},
): Promise<Made> {
  const workspace = defaultWorkspace(options);
  if (!options.dryRun) renewClaims(workspace);
  const change = await updateTasks(workspace, path, (document) => edit(document), options);
  return withLostClaims(workspace, change, options);
}

/**
 * As `update`, for several files in one change, which one `undo` takes back. `edit` gets their documents in the order of
 * `paths`, and gives a Change for each, or `undefined` to leave it alone. If anything is refused, no file is written.
 */
export async function updateAll<Made extends Change>(
  paths: readonly string[],
  edit: (documents: TaskDocument[]) => readonly (Made | undefined)[] | Promise<readonly (Made | undefined)[]>,
  options: UpdateOptions = {},
): Promise<UpdatedFiles<Made>> {
  const workspace = defaultWorkspace(options);
  if (!options.dryRun) renewClaims(workspace);
  return withLostClaims(workspace, await updateEach(workspace, paths, edit, options), options);
}

/**
 * Takes back the last change to the file at `path`, or in the folder at `path`: that of the caller, if it has a
 * name or an agent's session, and else, or with `any`, anyone's. It refuses if that would harm a task that was added or changed since.
 */
export async function undo(path: string, options: UndoOptions & { any?: boolean } = {}): Promise<UndoResult> {
  return undoChange(defaultWorkspace(options), path, { dryRun: options.dryRun, any: options.any });
}

/** As `read`, for a todo.txt. */
export async function readTodoTxt(path: string, options: { today?: string } = {}): Promise<TodoTxtDocument> {
  return readTodoTxtFile(defaultWorkspace(), path, options);
}

/** As `update`, for a todo.txt. */
export async function updateTodoTxt<Made extends TodoTxtChange>(
  path: string,
  edit: (document: TodoTxtDocument) => Made | Promise<Made>,
  options: TodoTxtUpdateOptions = {},
): Promise<Made> {
  return updateTodoTxtFile(defaultWorkspace(options), path, edit, options);
}

/** Opens the board in `folder`: by default PI_TODO_PATH, else `.pi/todos`. Only the first todo creates it. */
export function openBoard(folder?: string, options: BoardOptions = {}): Board {
  return boardAt(defaultWorkspace(), folder, options);
}
