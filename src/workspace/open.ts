// `openWorkspace`: a project's task files for programs, found and named as the command line does it.
import type { Claim, Claims } from "../tasks/claim.ts";
import type { Filter } from "../tasks/query.ts";
import type { Change, NewFields, Place, Task, TaskDocument } from "../tasks/types.ts";
import type { ClaimOptions } from "./claims/guard.ts";
import { claimFinder } from "./claims/lookup.ts";
import { renewClaims, withLostClaims } from "./claims/presence.ts";
import { checkRelease } from "./claims/release.ts";
import { pathsToTakeFrom, type Taken, type TakeOptions, takeTask } from "./claims/take.ts";
import { findAcross } from "./files/across.ts";
import { fileForNewTask, settleRequest } from "./files/placing.ts";
import type { FoundTask, UnreadableFile } from "./files/reader.ts";
import { changeablePaths, openScope, type Scope, type ScopeChoice } from "./files/scope.ts";
import { selectInFiles } from "./files/select.ts";
import { type FileSummary, summarize } from "./files/summary.ts";
import { findInFiles } from "./files/task-names.ts";
import { projectRoot } from "./project.ts";
import { updateTasks } from "./tasks.ts";
import { type Undone, undoChange } from "./undo.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

type StartOptions = Pick<ClaimOptions, "force">;

/** A Change, and the absolute path of the file that it was made to. */
export type FiledChange<Made extends Change> = Made & { readonly path: string };

/**
 * Each call looks at the disk afresh. It works on the project's TODO.md, or with none on all of its task files,
 * unless its `options` choose others.
 */
export interface TaskWorkspace {
  /** The repository that the folder is in, else its vault, else the folder. */
  readonly root: string;
  /** All of the project's task files, or those of `options.files`. */
  files(
    options?: Pick<ScopeChoice, "files">,
  ): Promise<{ files: readonly FileSummary[]; unreadable: readonly UnreadableFile[] }>;
  /** The tasks that match, in the order of `selectTasks`. A file that cannot be read is left out. */
  select(filter?: Filter, options?: ScopeChoice): Promise<FoundTask[]>;
  /** The one task that an id, a label, words, or a name such as `002-pay:T001` means. */
  find(name: string, options?: ScopeChoice): Promise<FoundTask>;
  /** As the function `update`, on the file that has the task. `edit` gets the task as it is under the lock. */
  update<Made extends Change>(
    name: string,
    edit: (document: TaskDocument, task: Task) => Made | Promise<Made>,
    options?: ScopeChoice & WriteOptions & StartOptions,
  ): Promise<FiledChange<Made>>;
  /** Adds to the file that has the place, and otherwise to the TODO.md. The place names its tasks as `find` does. */
  add(
    fields: NewFields,
    place?: Place,
    options?: ScopeChoice & WriteOptions,
  ): Promise<FiledChange<Change<Task>>>;
  /**
   * Starts the most urgent ready task that matches, and claims it. `done` names a task to finish first, with `note`.
   * It draws from that task's file, else from TODO.md, else from the current plan, unless `options` choose files.
   */
  take(
    filter?: Filter,
    options?: ScopeChoice & TakeOptions & { done?: string; note?: string },
  ): Promise<Taken>;
  /** Gives back a task that the caller holds. With `force`, anyone's. */
  release(
    name: string,
    options?: ScopeChoice & WriteOptions & StartOptions,
  ): Promise<FiledChange<Change<Task>>>;
  /** Every task that someone holds, or that another branch has dealt with. */
  claims(options?: ScopeChoice): Promise<(FoundTask & { readonly claim: Claim })[]>;
  /**
   * Takes back the last change to any of the project's task files, or to those of `options.files`. A caller with a name
   * takes back only its own, unless `any`.
   */
  undo(options?: Pick<ScopeChoice, "files"> & WriteOptions & { any?: boolean }): Promise<Undone>;
}

/** Those of a place's names that are given. */
function namesOf(place: Place): [keyof Place, string][] {
  return (["parent", "before", "after"] as const).flatMap((key): [keyof Place, string][] => {
    const name = place[key];
    return typeof name === "string" ? [[key, name]] : [];
  });
}

export function taskWorkspace(workspace: Workspace): TaskWorkspace {
  const taskIn = (path: string, document: TaskDocument, name: string): Task =>
    findInFiles([{ path, document }], name, {}).task;

  /** Any call shows that the caller is still at work. */
  function scopeFor(options: (ScopeChoice & WriteOptions) | undefined): Promise<Scope> {
    if (!options?.dryRun) renewClaims(workspace);
    return openScope(workspace, options);
  }

  /** `edit` gets the task, and its claim, as they are under the lock. */
  async function change<Made extends Change>(
    name: string,
    edit: (document: TaskDocument, task: Task, claims: () => Claims) => Made | Promise<Made>,
    options: ScopeChoice & WriteOptions & StartOptions = {},
  ): Promise<FiledChange<Made>> {
    const { path, name: within } = findAcross(await scopeFor(options), name);
    const { dryRun, force } = options;
    const made = await updateTasks(
      workspace,
      path,
      (document, claims) => edit(document, taskIn(path, document, within), claims),
      { dryRun, force },
    );
    return { ...withLostClaims(workspace, made, options), path };
  }

  /** `parent` leaves one file to select from, and is given as it is called there. */
  async function select(filter: Filter = {}, options?: ScopeChoice): Promise<FoundTask[]> {
    const scope = await scopeFor(options);
    const parent = typeof filter.parent === "string" ? findAcross(scope, filter.parent) : undefined;
    const files = parent ? [parent] : scope.read().files;
    return selectInFiles(
      files,
      parent ? { ...filter, parent: parent.task.id } : filter,
      claimFinder(workspace, files),
    ).map(({ file: { path, document }, task }) => ({ path, document, task }));
  }

  return {
    root: projectRoot(workspace.cwd),
    files: async ({ files } = {}) => summarize(await openScope(workspace, { files, all: !files?.length })),
    select,

    async find(name, options) {
      const { path, document, task } = findAcross(await scopeFor(options), name);
      return { path, document, task };
    },

    update: (name, edit, options) => change(name, (document, task) => edit(document, task), options),

    async take(filter = {}, options = {}) {
      const { done, note } = options;
      const scope = await scopeFor(options);
      const parent = typeof filter.parent === "string" ? findAcross(scope, filter.parent) : undefined;
      const last =
        done === undefined
          ? undefined
          : await change(done, (document, { id }) => document.edit(id, { status: "done", note }), options);
      const paths = parent
        ? [parent.path]
        : pathsToTakeFrom(scope, "Give files or all in the options.", last?.path);
      const taken = await takeTask(
        workspace,
        paths,
        parent ? { ...filter, parent: parent.task.id } : filter,
        options,
        last,
      );
      return withLostClaims(
        workspace,
        { ...taken, warnings: [...(last?.warnings ?? []), ...taken.warnings] },
        options,
      );
    },

    release: (name, options) =>
      change(
        name,
        (document, task, claims) => {
          checkRelease(task, claims().get(task.id), workspace.now(), options?.force);
          return document.edit(task.id, { status: "open" });
        },
        options,
      ),

    async claims(options) {
      const { files } = (await scopeFor(options)).read();
      const claimOf = claimFinder(workspace, files);
      return files.flatMap(({ path, document }) =>
        document.tasks.flatMap((task) => {
          const claim = claimOf(document, task);
          return claim ? { path, document, task, claim } : [];
        }),
      );
    },

    async add(fields, place = {}, options = {}) {
      const scope = await scopeFor(options);
      const settled = settleRequest(scope, namesOf(place), place.section);
      const path = settled.path ?? fileForNewTask(scope, place.section);
      const plan = (document: TaskDocument): Change<Task> => {
        const ids = namesOf(settled.names).map(([key, name]) => [key, taskIn(path, document, name).id]);
        return document.add(fields, { ...place, ...settled.names, ...Object.fromEntries(ids) });
      };
      return { ...(await updateTasks(workspace, path, plan, { dryRun: options.dryRun })), path };
    },

    async undo({ files, dryRun, any } = {}) {
      const [path, ...others] = changeablePaths(await scopeFor({ files, dryRun }));
      return undoChange(workspace, path, { dryRun, others, any });
    },
  };
}
