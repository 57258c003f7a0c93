// One change to several markdown files: joins their documents and their claims to the store.

import { keepClaims } from "../claims/carry.ts";
import { repositoryAt } from "../claims/git/repository.ts";
import { type ClaimOptions, type GuardedChange, guardChange, UNGUARDED } from "../claims/guard.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "../claims/lookup.ts";
import { absolutePath } from "../store/paths.ts";
import { checkFileCount, type PlannedFiles, transactTogether } from "../store/together/transact.ts";
import type { TaskFile } from "../tasks/file.ts";
import type { Change, ParseOptions, Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { lazily, memoized } from "../text/memo.ts";
import { count } from "../text/plain.ts";
import { checkInBounds } from "./bounds.ts";
import { createFileReader } from "./files/reader.ts";
import { MARKDOWN_LINES } from "./line-syntax.ts";
import { attemptWithRemote, shareChanges } from "./remote.ts";
import { createSpecs, discardSpecs } from "./specs.ts";
import { currentFeature } from "./surroundings.ts";
import { checkChange, openForChange } from "./tasks.ts";
import type { UpdatedFiles } from "./types.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

/** A file as a plan finds it. One that is missing has the empty text. */
export interface OpenedFile extends TaskFile {
  readonly exists: boolean;
  /** To ask for this, and not for the document, spares the file a parse. */
  readonly text: string;
  claims(): FileClaims;
}

/** A change that touches no task needs no document, and has nothing to do with claims. */
export type TextChange = Pick<Change, "source" | "splices" | "warnings">;

export const hasDocument = (change: TextChange): change is Change => "document" in change;

/** `path` is absolute. A missing file is created if the change writes in it. */
export interface ChangeOfFile<Made extends TextChange = Change> {
  readonly path: string;
  /** Made from the document that `open` gave. */
  readonly change: Made;
  /** The file is created even if it stays empty. */
  readonly created?: true | undefined;
  /** The change takes all of the text away, and the file goes too. */
  readonly removed?: true | undefined;
  /**
   * The nth task is still the nth and has its status, as when only links change. So each claim stays on its task, whatever
   * that now says. A file with no stored claims is not parsed for this.
   */
  readonly keepsTasks?: true | undefined;
  /** Stands in for the usual rules on claims, to which a task that moves would be one that is deleted or started. */
  readonly guard?: GuardedChange | undefined;
}

export interface FilesPlan<Made extends TextChange = Change> {
  readonly changes: readonly ChangeOfFile<Made>[];
  /** What the change does and to which files, such as `moved a.md to b.md`, for `log` and `undo`. */
  readonly summary: string;
  readonly warnings?: readonly string[];
}

type FilesOptions = ParseOptions & WriteOptions & ClaimOptions;

type FilesPlanner<Planned> = (open: (path: string) => OpenedFile) => Planned | Promise<Planned>;

async function writeTogether<Planned extends FilesPlan<TextChange>>(
  workspace: Workspace,
  plan: FilesPlanner<Planned>,
  options: FilesOptions,
): Promise<Planned & { readonly warnings: readonly string[] }> {
  const notices: string[] = [];

  async function planFiles(read: (path: string) => string | undefined, id: string) {
    const reader = createFileReader(workspace);
    const openAt = memoized((path): OpenedFile => {
      checkInBounds(workspace, path);
      const text = read(path);
      const opened = lazily(() => openForChange(workspace, reader, path, text ?? "", options));
      return {
        path,
        exists: text !== undefined,
        text: text ?? "",
        get document() {
          return opened().own.document;
        },
        claims: () => opened().known(),
      };
    });
    const planned = await plan((path) => openAt(absolutePath(workspace.cwd, path)));
    for (const { path, change } of planned.changes) checkChange(change, openAt(path).text, path);
    // Asking git takes time, so it is asked once for all the files whose tasks are edited.
    const edited = planned.changes.filter(
      ({ change }) => hasDocument(change) && change.operations.length > 0,
    );
    const claims = lazily(() =>
      lookUpClaims(
        workspace,
        edited.map(({ path }) => openAt(path)),
      ),
    );

    function usualGuard(file: OpenedFile, change: Change): GuardedChange {
      const known = (): FileClaims => claims().get(file.document) ?? file.claims();
      return guardChange(workspace, file, change, known, options, currentFeature(reader.around), id);
    }
    const repositoryOf = memoized(repositoryAt);

    function guardOf({ path, change, keepsTasks }: ChangeOfFile<TextChange>): GuardedChange {
      const file = openAt(path);
      if (!keepsTasks) return hasDocument(change) ? usualGuard(file, change) : UNGUARDED;
      const before = (): TaskDocument => file.document;
      const after = lazily(() => (hasDocument(change) ? change : before().splice(change.splices)).document);
      const selfOf = (old: Task): Task | undefined => after().tasks[before().tasks.indexOf(old)];
      return keepClaims(workspace, placeOfClaims(path, repositoryOf), before, after, selfOf);
    }
    const parts = planned.changes.map((each) => {
      const { path, change, created, removed } = each;
      const whole = hasDocument(change) ? change : undefined;
      const guarded = each.guard ?? guardOf(each);
      const isWritten = change.splices.length > 0 || created || removed || guarded.entry !== undefined;
      const file = { path, splices: change.splices, result: whole?.document.source, removed };
      const isUsual = whole && !each.guard && !each.keepsTasks;
      const shared = isUsual ? { path, before: openAt(path).document, change: whole } : { path };
      return { file, specified: whole?.specified ?? [], guarded, isWritten, shared };
    });
    const specs: string[] = [];
    const files: PlannedFiles = {
      summary: planned.summary,
      files: parts.filter(({ isWritten }) => isWritten).map(({ file }) => file),
      begin() {
        if (!parts.every(({ guarded }) => guarded.begin())) return false;
        for (const { file, specified } of parts) createSpecs(workspace, file.path, specified, specs);
        return true;
      },
      mayStand: () => parts.every(({ guarded }) => guarded.finish()),
      abandon() {
        discardSpecs(specs);
        for (const { guarded } of parts) guarded.abandon();
      },
    };
    return { ...files, planned, parts };
  }

  const tell = (notice: string): number => notices.push(notice);
  const { planned, parts } = await transactTogether(workspace, planFiles, {
    session: workspace.caller.session,
    dryRun: options.dryRun,
    onWarning: tell,
    onFinished: tell,
    syntax: MARKDOWN_LINES,
  });
  const written = options.dryRun ? [] : parts.flatMap(({ isWritten, shared }) => (isWritten ? shared : []));
  const ofGuards = parts.flatMap(({ guarded }) => guarded.warnings);
  const ofRemote = await shareChanges(workspace, written, !options.turnAt);
  return { ...planned, warnings: [...notices, ...(planned.warnings ?? []), ...ofGuards, ...ofRemote] };
}

/**
 * Makes the changes that `plan` gives, in all of their files or in none. `plan` runs again if a file that it has opened
 * changes before the write, so it should do nothing but plan. `warnings` are those that the changes themselves lack.
 */
export async function updateTogether<Planned extends FilesPlan<TextChange>>(
  workspace: Workspace,
  plan: FilesPlanner<Planned>,
  options: FilesOptions = {},
): Promise<Planned & { readonly warnings: readonly string[] }> {
  return attemptWithRemote(workspace, (turnAt) => writeTogether(workspace, plan, { ...options, turnAt }));
}

/** For the library's `updateAll`. */
export async function updateEach<Made extends Change>(
  workspace: Workspace,
  paths: readonly string[],
  edit: (documents: TaskDocument[]) => readonly (Made | undefined)[] | Promise<readonly (Made | undefined)[]>,
  options: FilesOptions,
): Promise<UpdatedFiles<Made>> {
  if (!Array.isArray(paths))
    throw new TaskError("invalid-argument", "Give a list of paths. For one file, use update.");
  checkFileCount(paths.length);
  async function plan(open: (path: string) => OpenedFile): Promise<FilesPlan<Made>> {
    const files = paths.map((path) => open(path));
    const made = await edit(files.map(({ document }) => document));
    if (!Array.isArray(made) || made.length !== files.length) {
      const reason = `The edit must give a list of ${files.length}: for each file a Change, or undefined to leave it alone.`;
      throw new TaskError("invalid-argument", reason);
    }
    const changes = files.flatMap(({ path }, at) =>
      made[at] === undefined ? [] : { path, change: made[at] },
    );
    const changed = changes.filter(({ change }) => change?.splices?.length > 0);
    return { changes, summary: `changed ${count(changed.length, "file")}` };
  }
  const { changes, warnings } = await updateTogether(workspace, plan, options);
  return { changes: changes.map(({ path, change }) => ({ ...change, path })), warnings };
}
