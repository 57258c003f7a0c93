// The board on disk: joins the todo view and its rules to the store. Pi and the CLI both call this.

import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  appendToTodo,
  claimTodo,
  newTodoText,
  releaseTodo,
  respectClaim,
  type TodoSource,
  updateTodo,
} from "../../board/edit.ts";
import { todoId } from "../../board/ids.ts";
import { parseTodo } from "../../board/todo.ts";
import type { Claimant, NewTodo, Todo, TodoFields } from "../../board/types.ts";
import { cannot } from "../../store/failure.ts";
import { makeFolder } from "../../store/flush.ts";
import { moveFile } from "../../store/move.ts";
import { type StoreOptions, transact } from "../../store/transact.ts";
import type { Undone } from "../../store/types.ts";
import { undoLastChange } from "../../store/undo.ts";
import { applySplices, difference, type Splice } from "../../text/splice.ts";
import { MARKDOWN_LINES } from "../line-syntax.ts";
import { locateBoard } from "../project.ts";
import type { Workspace } from "../workspace.ts";
import { type Collected, collect } from "./collect.ts";
import {
  type FoundTodo,
  findTodo,
  isTaken,
  listTodos,
  nextArchivePath,
  notOnBoard,
  todoPath,
} from "./folder.ts";
import { type LockOptions, todoLock } from "./lock.ts";

export type { Collected, FoundTodo, NewTodo, Todo, TodoFields };

/** Given when the board is opened, they hold for every call. Given to a call, they hold for that one. */
export interface BoardOptions extends Claimant, LockOptions {
  /** Gives the change, and neither locks nor writes. */
  dryRun?: boolean | undefined;
}

export interface BoardChange {
  /** As it is after the change. */
  readonly todo: Todo;
  readonly path: string;
  /** The text that `splices` apply to: empty for a new todo. */
  readonly before: string;
  /** None if nothing needed changing, or if the file was moved. */
  readonly splices: readonly Splice[];
  /** Where in the archive a deleted todo went. */
  readonly movedTo?: string;
  readonly warnings: readonly string[];
}

/** An id is `TODO-<hex>`, `<hex>` or `#<hex>`. Every call works on what is on disk now. */
export interface Board {
  readonly folder: string;
  /** Every todo: assigned, open, unreadable and then closed ones, oldest first. */
  list(): Promise<Todo[]>;
  /** Looks in the archive too. */
  get(id: string): Promise<FoundTodo>;
  create(fields: NewTodo, options?: BoardOptions): Promise<BoardChange>;
  update(id: string, fields: TodoFields, options?: BoardOptions): Promise<BoardChange>;
  append(id: string, text: string, options?: BoardOptions): Promise<BoardChange>;
  claim(id: string, options?: BoardOptions): Promise<BoardChange>;
  release(id: string, options?: BoardOptions): Promise<BoardChange>;
  /** Moves the todo to `archive/`. */
  delete(id: string, options?: BoardOptions): Promise<BoardChange>;
  /** Archives closed todos as settings.json says. */
  collect(options?: BoardOptions): Promise<Collected>;
  /** As `undo(folder)`, under the lock that the other programs know. */
  undo(options?: BoardOptions): Promise<Undone>;
}

type PlannedTodoChange = Omit<BoardChange, "warnings">;

function storeOptions(options: BoardOptions): StoreOptions {
  return {
    session: options.session,
    dryRun: options.dryRun,
    lock: todoLock(options),
    syntax: MARKDOWN_LINES,
  };
}

function changeOf(id: string, path: string, before: string, splices: readonly Splice[]): PlannedTodoChange {
  return { todo: parseTodo(id, applySplices(before, splices)), path, before, splices };
}

async function withWarnings(
  options: BoardOptions,
  work: (store: StoreOptions) => Promise<PlannedTodoChange>,
): Promise<BoardChange> {
  const warnings: string[] = [];
  const made = await work({ ...storeOptions(options), onWarning: (warning) => warnings.push(warning) });
  return { ...made, warnings };
}

/**
 * The path of a todo, and a function that parses the text which is found there under the lock. The todo is
 * looked for before that too, because no lock can be made in a folder that does not exist.
 */
function existing(folder: string, spelling: string): [path: string, read: (text?: string) => TodoSource] {
  const id = todoId(spelling);
  const path = todoPath(folder, id);
  if (!existsSync(path)) throw notOnBoard(folder, id);
  const read = (text?: string): TodoSource => {
    if (text === undefined) throw notOnBoard(folder, id);
    return { todo: parseTodo(id, text), text, path };
  };
  return [path, read];
}

async function create(
  workspace: Workspace,
  folder: string,
  fields: NewTodo,
  store: StoreOptions,
): Promise<PlannedTodoChange> {
  const id = randomBytes(4).toString("hex");
  const text = newTodoText(id, fields, workspace.now());
  try {
    if (!store.dryRun) makeFolder(folder);
  } catch (error) {
    throw cannot("write", folder, error);
  }
  const path = todoPath(folder, id);
  const plan = (): PlannedTodoChange =>
    changeOf(id, path, "", isTaken(folder, id) ? [] : difference("", text));
  const made = await transact(workspace, path, plan, store);
  // No splices means that the random id was taken, so another is tried.
  return made.splices.length > 0 ? made : create(workspace, folder, fields, store);
}

async function archive(
  workspace: Workspace,
  folder: string,
  id: string,
  claimant: Claimant,
  store: StoreOptions,
): Promise<PlannedTodoChange> {
  const [path, read] = existing(folder, id);
  const plan = (found?: string) => {
    const { todo, text } = read(found);
    respectClaim(todo, claimant, "delete it");
    return { todo, before: text, to: nextArchivePath(folder, todo.id) };
  };
  const { todo, before, to } = await moveFile(workspace, path, plan, store);
  return { todo, path, before, splices: [], movedTo: to };
}

/** Opens the board in `path`: by default PI_TODO_PATH, else `.pi/todos`. Only the first todo creates it. */
export function boardAt(
  workspace: Workspace,
  path: string = locateBoard(workspace),
  defaults: BoardOptions = {},
): Board {
  const folder = resolve(workspace.cwd, path);
  const list = (): Todo[] => listTodos(workspace, folder);
  const all = (options?: BoardOptions): BoardOptions => ({ ...workspace.caller, ...defaults, ...options });

  const edit = (id: string, options: BoardOptions, rule: (source: TodoSource, by: Claimant) => Splice[]) =>
    withWarnings(options, (store) => {
      const [file, read] = existing(folder, id);
      const plan = (text?: string): PlannedTodoChange => {
        const source = read(text);
        return changeOf(source.todo.id, file, source.text, rule(source, options));
      };
      return transact(workspace, file, plan, store);
    });

  return {
    folder,
    list: async () => list(),
    async get(spelling) {
      const id = todoId(spelling);
      const found = findTodo(folder, id);
      if (!found) throw notOnBoard(folder, id);
      return found;
    },
    create: (fields, options) =>
      withWarnings(all(options), (store) => create(workspace, folder, fields, store)),
    update: (id, fields, options) => edit(id, all(options), (source) => updateTodo(source, fields)),
    append: (id, text, options) => edit(id, all(options), (source) => appendToTodo(source, text)),
    claim: (id, options) => edit(id, all(options), claimTodo),
    release: (id, options) => edit(id, all(options), releaseTodo),
    delete: (id, options) =>
      withWarnings(all(options), (store) => archive(workspace, folder, id, all(options), store)),
    collect: async (options) => collect(workspace, folder, list(), all(options)),
    undo(options) {
      const { lock, ...settings } = storeOptions(all(options));
      return undoLastChange(workspace, folder, settings, () => ({ lock, syntax: MARKDOWN_LINES }));
    },
  };
}
