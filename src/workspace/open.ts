// `openWorkspace`: a project's task files for programs, found and named as the command line does it.

import { claimFinder } from "../claims/lookup.ts";
import { renewClaims, withLostClaims } from "../claims/presence.ts";
import { isHeld } from "../claims/records.ts";
import { checkRelease } from "../claims/release.ts";
import { syncSoon } from "../claims/remote/renewal.ts";
import { projectRoot } from "../store/folders.ts";
import type { Claim, ClaimFinder } from "../tasks/ready/claim.ts";
import type { Filter } from "../tasks/ready/query.ts";
import type { Change, NewFields, Place, Task, TaskDocument } from "../tasks/types.ts";
import { findAcross } from "./files/across.ts";
import { pathsWithHistory } from "./files/changed.ts";
import { newsOfOwnTasks } from "./files/own-tasks.ts";
import { fileForNewTask, settleRequest } from "./files/placing.ts";
import { scopeForLists, scopeForNext } from "./files/reach.ts";
import type { FoundTask, UnreadableFile } from "./files/reader.ts";
import { openScope, type Scope, type ScopeChoice } from "./files/scope.ts";
import { selectInFiles } from "./files/select.ts";
import { type FileSummary, summarize } from "./files/summary.ts";
import { findInFiles, type NameRules, preferredFor, taskUnderLock } from "./files/task-names.ts";
import { planAnswer, planQuestion } from "./questions.ts";
import { fetchIfAble } from "./remote.ts";
import { takeTask } from "./take.ts";
import { updateTasks } from "./tasks.ts";
import type { FiledChange, StartOptions, Taken, TakeOptions } from "./types.ts";
import { type UndoResult, undoChange } from "./undo.ts";
import { warnProgram } from "./unfinished.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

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
   * It draws from the same files as the command `take`.
   */
  take(filter?: Filter, options?: ScopeChoice & TakeOptions): Promise<Taken>;
  /** Gives back a task that the caller holds. With `force`, anyone's, and it sets aside what other branches have done with it. */
  release(
    name: string,
    options?: ScopeChoice & WriteOptions & StartOptions,
  ): Promise<FiledChange<Change<Task>>>;
  /** Writes a question under a task, and gives the task back. It is not offered until the question has an answer. */
  ask(name: string, text: string, options?: ScopeChoice & WriteOptions): Promise<FiledChange<Change<Task>>>;
  /** Answers a task's open question, which may have been asked in another copy. */
  answer(
    name: string,
    text: string,
    options?: ScopeChoice & WriteOptions,
  ): Promise<FiledChange<Change<Task>>>;
  /** Every task that someone holds, or that another branch has dealt with. */
  claims(options?: ScopeChoice): Promise<(FoundTask & { readonly claim: Claim })[]>;
  /**
   * Takes back the last change to any of the project's markdown files, or to those of `options.files`. A caller with a name
   * takes back only its own, unless `any`.
   */
  undo(options?: Pick<ScopeChoice, "files"> & WriteOptions & { any?: boolean }): Promise<UndoResult>;
}

/** Those of a place's names that are given. */
function namesOf(place: Place): [keyof Place, string][] {
  return (["parent", "before", "after"] as const).flatMap((key): [keyof Place, string][] => {
    const name = place[key];
    return typeof name === "string" ? [[key, name]] : [];
  });
}

/** The one file that a filter's parent or section is in, if it names one, and the filter as it reads there. */
function narrowed(scope: Scope, filter: Filter): { path: string | undefined; filter: Filter } {
  const { path, names } = settleRequest(namesOf({ parent: filter.parent }), filter.section, { scope });
  if (path === undefined) return { path, filter };
  const parent = names.parent && findInFiles([scope.reader.read(path)], names.parent, { scope }).task.id;
  return {
    path,
    filter: { ...filter, parent: parent ?? filter.parent, section: names.section ?? filter.section },
  };
}

export function taskWorkspace(workspace: Workspace): TaskWorkspace {
  /** Any call shows that the caller is still at work. */
  function scopeFor(options: (ScopeChoice & WriteOptions) | undefined): Promise<Scope> {
    if (!options?.dryRun) {
      renewClaims(workspace);
      syncSoon(workspace);
    }
    warnProgram(workspace);
    return openScope(workspace, options);
  }

  /** The result of `work`, with what the caller has yet to be told before its own warnings. */
  async function withNews<Result extends { readonly warnings: readonly string[] }>(
    options: ScopeChoice & WriteOptions,
    work: (scope: Scope) => Promise<Result>,
  ): Promise<Result> {
    const scope = await scopeFor(options);
    const tell = options.dryRun ? undefined : newsOfOwnTasks(scope);
    const result = await work(scope);
    return withLostClaims(
      workspace,
      { ...result, warnings: [...(tell?.() ?? []), ...result.warnings] },
      options,
    );
  }

  /** `edit` gets the task, and its claim, as they are under the lock. */
  function change<Made extends Change>(
    name: string,
    edit: (document: TaskDocument, task: Task, claimOf: ClaimFinder) => Made | Promise<Made>,
    options: ScopeChoice & WriteOptions & StartOptions = {},
    prefers?: NameRules["prefers"],
  ): Promise<FiledChange<Made>> {
    return withNews(options, async (scope) => {
      const found = findAcross(name, { scope, prefers });
      const { path } = found;
      const plan = (document: TaskDocument, claimOf: ClaimFinder): Made | Promise<Made> =>
        edit(document, taskUnderLock(found, document), claimOf);
      const { dryRun, force } = options;
      return { ...(await updateTasks(workspace, path, plan, { dryRun, force })), path };
    });
  }

  return {
    root: projectRoot(workspace.cwd),
    files: async ({ files } = {}) => summarize(await openScope(workspace, { files, all: !files?.length })),

    async select(given = {}, options) {
      const scope = await scopeFor(options);
      const { path, filter } = narrowed(scope, given);
      const { read, first } = (filter.ready ? scopeForNext : scopeForLists)(scope);
      const files = path === undefined ? read().files : [scope.reader.read(path)];
      const found = selectInFiles(files, filter, claimFinder(workspace, files), first);
      return found.map(({ file, task }) => ({ ...file, task }));
    },

    async find(name, options) {
      const { path, document, task } = findAcross(name, { scope: await scopeFor(options) });
      return { path, document, task };
    },

    update: (name, edit, options) => change(name, (document, task) => edit(document, task), options),

    take: (filter = {}, options = {}) =>
      withNews(options, async (scope) => {
        const wayOut = "Give files or all in the options.";
        const { taken, done } = await takeTask({ ...options, ...narrowed(scope, filter), wayOut }, { scope });
        return { ...taken, warnings: [...(done?.warnings ?? []), ...taken.warnings] };
      }),

    async release(name, options) {
      if (options?.force && !options.dryRun) await fetchIfAble(workspace);
      return change(
        name,
        (document, task, claimOf) => {
          checkRelease(task, claimOf(document, task), workspace.now(), options?.force);
          return document.edit(task.id, { status: "open" });
        },
        options,
        isHeld,
      );
    },

    ask: (name, text, options) =>
      change(
        name,
        (document, task, claimOf) => planQuestion(document, task, claimOf, text, workspace.now()),
        options,
        isHeld,
      ),

    async answer(name, text, options) {
      if (!options?.dryRun) await fetchIfAble(workspace);
      return change(
        name,
        (document, task, claimOf) => planAnswer(document, task, claimOf, text),
        options,
        preferredFor("done"),
      );
    },

    async claims(options) {
      const { files } = scopeForNext(await scopeFor(options)).read();
      const claimOf = claimFinder(workspace, files);
      return files.flatMap(({ path, document }) =>
        document.tasks.flatMap((task) => {
          const claim = claimOf(document, task);
          return claim ? { path, document, task, claim } : [];
        }),
      );
    },

    add: (fields, place = {}, options = {}) =>
      withNews(options, async (scope) => {
        const settled = settleRequest(namesOf(place), place.section, { scope });
        const path = settled.path ?? fileForNewTask(scope, place.section);
        const plan = (document: TaskDocument): Change<Task> => {
          const idOf = (name: string): string => findInFiles([{ path, document }], name, { scope }).task.id;
          const ids = namesOf(settled.names).map(([key, name]) => [key, idOf(name)]);
          return document.add(fields, { ...place, ...settled.names, ...Object.fromEntries(ids) });
        };
        return { ...(await updateTasks(workspace, path, plan, { dryRun: options.dryRun })), path };
      }),

    async undo({ files, dryRun, any } = {}) {
      const [path, ...others] = pathsWithHistory(await scopeFor({ files, dryRun }), { any });
      return undoChange(workspace, path, { dryRun, others, any, inProject: !files?.length });
    },
  };
}
