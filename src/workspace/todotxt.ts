// A todo.txt on disk: joins its view to the store, and keeps its ids where every process finds them.
import { resolve } from "node:path";
import type { CacheKind } from "../store/cache.ts";
import { inferSplices } from "../store/lines/follow.ts";
import { realPath } from "../store/paths.ts";
import { readCached } from "../store/read.ts";
import { transact } from "../store/transact.ts";
import { TaskError } from "../text/error.ts";
import { parseTodoTxt } from "../todotxt/document.ts";
import type { TodoTxtChange, TodoTxtDocument } from "../todotxt/types.ts";
import { TODO_TXT_LINES } from "./line-syntax.ts";
import { fixedDay } from "./today.ts";
import { parseIds, printIds, readIdLog, saveIds } from "./todotxt-ids.ts";
import { withMoreWarnings } from "./warnings.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

interface DayOption {
  /** `YYYY-MM-DD`. By default, the workspace's day. */
  readonly today?: string | undefined;
}

/** The last document of each file, which is reused while its day and its saved ids are the same. */
const OPEN_TODO_TXT: CacheKind<{ today: string | undefined; saved: string; document: TodoTxtDocument }> = {
  name: "todotxt",
  sizeOf: ({ saved, document }) => saved.length + document.source.length,
};

/**
 * The document of `text`, with the ids that were saved for the file's tasks. A writer saves the ids before it
 * changes the file, so ids that are read after the text are never older than the text.
 */
function load(workspace: Workspace, real: string, text: string, today: string | undefined) {
  const log = readIdLog(workspace.env, real);
  const saved = log?.saved ?? "";
  const last = workspace.cache.get(OPEN_TODO_TXT, real);
  const document =
    last?.saved === saved && last.today === today
      ? last.document.withSource(text)
      : parseTodoTxt(text, { today, claims: parseIds(saved) });
  workspace.cache.set(OPEN_TODO_TXT, real, { today, saved, document });
  return { log, saved, document };
}

/** The tasks of a todo.txt as it is now. A missing file reads as the empty text, and is not created. */
export async function readTodoTxtFile(
  workspace: Workspace,
  path: string,
  { today = fixedDay(workspace) }: DayOption = {},
): Promise<TodoTxtDocument> {
  const real = realPath(resolve(workspace.cwd, path));
  return load(workspace, real, readCached(workspace, real)?.text ?? "", today).document;
}

/**
 * Applies `edit` to the file as it is now: locked, atomic and journalled, so that `undo` can take it back.
 * `edit` runs again if an editor saves the file meanwhile, so it should do nothing but make its change.
 */
export async function updateTodoTxtFile<Made extends TodoTxtChange>(
  workspace: Workspace,
  path: string,
  edit: (document: TodoTxtDocument) => Made | Promise<Made>,
  { today = fixedDay(workspace), dryRun }: DayOption & WriteOptions = {},
): Promise<Made> {
  const file = resolve(workspace.cwd, path);
  const real = realPath(file);
  const { session } = workspace.caller;
  const warnings: string[] = [];
  const plan = async (text = "") => {
    const loaded = load(workspace, real, text, today);
    const change = await edit(loaded.document);
    if (change?.source !== text) {
      throw new TaskError(
        "stale-change",
        `The edit gave no change to the text that ${path} now holds. Return doc.add, doc.edit, doc.remove or doc.apply of the document that is passed in.`,
      );
    }
    const saved = printIds(change.document.claims);
    if (!dryRun && saved !== loaded.saved) saveIds(workspace.env, real, saved, loaded.log);
    return { splices: change.splices, result: change.document.source, change, saved };
  };
  const onWarning = (warning: string): number => warnings.push(warning);
  const { change, saved } = await transact(workspace, file, plan, {
    session,
    dryRun,
    onWarning,
    syntax: TODO_TXT_LINES,
  });
  if (!dryRun) workspace.cache.set(OPEN_TODO_TXT, real, { today, saved, document: change.document });
  return withMoreWarnings(change, warnings);
}

/**
 * Gives a todo.txt the text that `plan` makes of its present one, and gives the plan back. On both sides,
 * `undefined` is no file. The change is locked, atomic and journalled, and `plan` may run more than once.
 */
export async function rewriteTodoTxtFile<Planned extends { readonly text: string | undefined }>(
  workspace: Workspace,
  path: string,
  plan: (text: string | undefined) => Planned,
): Promise<Planned> {
  const asSplices = (old: string | undefined) => {
    const planned = plan(old);
    if (planned.text === old) return { planned, splices: [] };
    const splices = inferSplices(TODO_TXT_LINES, old ?? "", planned.text ?? "");
    return { planned, splices, removed: planned.text === undefined || undefined };
  };
  const { session } = workspace.caller;
  return (
    await transact(workspace, resolve(workspace.cwd, path), asSplices, { session, syntax: TODO_TXT_LINES })
  ).planned;
}
