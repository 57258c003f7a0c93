// Undo for every format. The store knows no format, so this tells it how to read and judge each file's lines.

import { dirname, resolve } from "node:path";
import type { CarryingGuard } from "../claims/carry.ts";
import { repositoryAt } from "../claims/git/repository.ts";
import { carryBack, checkUndo, followUndo, readUndo } from "../claims/undo.ts";
import { ignoringFailure } from "../store/failure.ts";
import { projectRoot } from "../store/folders.ts";
import { realPath } from "../store/paths.ts";
import type { UndoFormat } from "../store/take-back.ts";
import type { Undone } from "../store/types.ts";
import { undoLastChange } from "../store/undo.ts";
import type { Task } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { onceForEach } from "../text/once.ts";
import { printable } from "../text/plain.ts";
import { todoLock } from "./board/lock.ts";
import { checkInBounds, isInBounds } from "./bounds.ts";
import { openDocument } from "./documents.ts";
import { createFileReader } from "./files/reader.ts";
import { MARKDOWN_LINES, TODO_TXT_LINES } from "./line-syntax.ts";
import { type FileFormat, formatOfPath } from "./locate.ts";
import { shareChanges } from "./remote.ts";
import { markdownLinesInUse } from "./undo/lines-in-use.ts";
import { changesToLookalikes } from "./undo/replaced.ts";
import { judgeTaskUndo } from "./undo/tasks.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

export interface UndoResult extends Undone {
  /** The tasks whose takeover was taken back. Their earlier holders have them again. */
  readonly givenBack: readonly Task[];
  /** The tasks on which the change had set aside other branches' work, which now counts again. */
  readonly countedAgain: readonly Task[];
}

interface UndoChoice extends WriteOptions {
  /** The absolute paths of more files. The last change to any of them, or to `path`, is the one to take back. */
  readonly others?: readonly string[];
  /** Takes back the last change by anyone, also for a caller with a session. */
  readonly any?: boolean | undefined;
  /** The caller has named no file, and means the last change in the whole project. */
  readonly inProject?: boolean | undefined;
  /** Takes back the caller's last undo instead. */
  readonly redo?: boolean | undefined;
}

/** Subagents can share a session, so its change in another worktree may be another's work. */
function checkWorktree({ cwd, bounds }: Workspace, file: string): void {
  const worktreeOf = (folder: string): string | undefined => repositoryAt(realPath(folder))?.root;
  if ([cwd, bounds?.origin ?? cwd].map(worktreeOf).includes(worktreeOf(dirname(file)))) return;
  const reason = `This session's last change is to ${printable(file)}, in another worktree, and may be a subagent's. Take it back from there, or name a file here.`;
  throw new TaskError("undo-conflict", reason);
}

/**
 * Takes back the last change to the file at `path`, or to any file in the folder at `path`: that of the caller's
 * session, or anyone's if the caller has none. It refuses if that would harm a task that was changed since.
 */
export async function undoChange(
  workspace: Workspace,
  path: string,
  { dryRun, others = [], any, inProject, redo }: UndoChoice = {},
): Promise<UndoResult> {
  const { caller } = workspace;
  const formatsOf = (file: string): Record<FileFormat, UndoFormat> => ({
    tasks: {
      syntax: MARKDOWN_LINES,
      linesInUse: markdownLinesInUse,
      judge: (change, result) => judgeTaskUndo(createFileReader(workspace), file, change, result),
      check(undo) {
        if (file !== target) checkInBounds(workspace, file);
        if (inProject && caller.sessionTitle && file !== target) checkWorktree(workspace, file);
        if (caller.session && !any)
          checkUndo(workspace, undo, () => openDocument(workspace, undo.path, undo.before));
      },
    },
    todotxt: {
      syntax: TODO_TXT_LINES,
      judge: (change, result) => ({ objections: changesToLookalikes(change, result), warnings: [] }),
    },
    board: { syntax: MARKDOWN_LINES, lock: todoLock(caller) },
  });
  const target = resolve(workspace.cwd, path);
  checkInBounds(workspace, target);
  // If `.pi/todos` is a symbolic link, the store gives its files' real paths, which need not look like a board's.
  const isBoard = formatOfPath(workspace, target) === "board";
  const formatOf = (file: string): UndoFormat =>
    formatsOf(file)[isBoard ? "board" : formatOfPath(workspace, file)];
  // To redo a todo's move to the archive would only remove its file.
  if (redo && isBoard) throw new TaskError("invalid-argument", "A board has no redo. Make the change again.");
  const { session } = caller;
  const notices: string[] = [];
  let guard: CarryingGuard | undefined;
  const settings = {
    alongWith(files: readonly Undone[]) {
      const read = (file: Undone) => readUndo(file, openDocument(workspace, file.path, file.before), true);
      guard = ignoringFailure(() => carryBack(workspace, files, read));
      return guard ? { begin: guard.begin, mayStand: guard.finish, abandon: guard.abandon } : {};
    },
    onFinished: (notice: string) => notices.push(notice),
    session,
    dryRun,
    project: projectRoot(workspace.cwd),
    inProject,
    instead: redo ? "last-undo" : any ? "anyone's" : undefined,
  } as const;
  const undone = await undoLastChange(
    workspace,
    target,
    settings,
    formatOf,
    others.filter((other) => isInBounds(workspace, other)),
  );
  const files = [undone, ...undone.others];
  const made = dryRun ? [] : files;
  const read = onceForEach((file: Undone) =>
    readUndo(file, openDocument(workspace, file.path, file.before), files.length > 1),
  );
  const carried = guard?.carried() ?? [];
  // The undo has been made, so claims that cannot be written must not turn it into a refusal.
  const takeovers = made.flatMap(
    (each) => ignoringFailure(() => followUndo(workspace, each, read, carried)) ?? [],
  );
  const givenBack = takeovers.flatMap(({ task, wasSetAside }) => (wasSetAside ? [] : task));
  const countedAgain = takeovers.flatMap(({ task, wasSetAside }) => (wasSetAside ? task : []));
  const ofTasks = made.flatMap((file) =>
    !isBoard && formatOfPath(workspace, file.path) === "tasks"
      ? { path: file.path, undone: () => read(file) }
      : [],
  );
  const ofRemote = await shareChanges(workspace, ofTasks, true);
  return {
    ...undone,
    givenBack,
    countedAgain,
    warnings: [...notices, ...files.flatMap(({ warnings }) => warnings), ...ofRemote],
  };
}
