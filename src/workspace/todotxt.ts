// A todo.txt on disk: joins its view to the store, and keeps its id claims where every process finds them.
import { appendFileSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { CacheKind } from "../store/cache.ts";
import { cannot } from "../store/failure.ts";
import { journalPath } from "../store/journal-file.ts";
import { realPath } from "../store/paths.ts";
import { readCached, readIfAble } from "../store/read.ts";
import { transact } from "../store/transact.ts";
import { TaskError } from "../text/error.ts";
import { parseTodoTxt } from "../todotxt/document.ts";
import type { IdClaim, TodoTxtChange, TodoTxtDocument } from "../todotxt/types.ts";
import { fixedDay } from "./today.ts";
import { todoTxtSplices } from "./todotxt-replay.ts";
import type { Workspace, WriteOptions } from "./workspace.ts";

interface DayOption {
  /** `YYYY-MM-DD`. By default, the workspace's day. */
  readonly today?: string | undefined;
}

/** The last document of each file, which is reused while its day and its saved claims are the same. */
const OPEN_TODO_TXT: CacheKind<{ today: string | undefined; saved: string; document: TodoTxtDocument }> = {
  name: "todotxt",
  sizeOf: ({ saved, document }) => saved.length + document.source.length,
};

const LONGEST_LOG = 30_000;

const claimsPath = ({ env }: Workspace, real: string): string => `${journalPath(env, real)}.ids`;

/** Each save is a line that ends in a full stop, and the last whole one counts. */
const printClaims = (claims: readonly IdClaim[]): string =>
  claims.map(({ id, handle, line, nth }) => `${id} ${handle} ${line} ${nth};`).join("");

function lastSave(log: string): string {
  const end = Math.max(0, log.lastIndexOf("."));
  return log.slice(log.lastIndexOf("\n", end) + 1, end);
}

function parseClaims(saved: string): IdClaim[] {
  return [...saved.matchAll(/(\w{6}) (\w{6}) (\w{6}) (\d+);/g)].map(
    ([, id = "", handle = "", line = "", nth]) => ({ id, handle, line, nth: Number(nth) }),
  );
}

/** Claims are saved before their change is made, so those read after `text` are never older than it. */
function load(workspace: Workspace, real: string, text: string, today: string | undefined) {
  // A state folder that cannot be read must not keep anyone from their list.
  const log = readIfAble(claimsPath(workspace, real))?.text ?? "";
  const saved = lastSave(log);
  const last = workspace.cache.get(OPEN_TODO_TXT, real);
  const document =
    last?.saved === saved && last.today === today
      ? last.document.withSource(text)
      : parseTodoTxt(text, { today, claims: parseClaims(saved) });
  workspace.cache.set(OPEN_TODO_TXT, real, { today, saved, document });
  return { log, saved, document };
}

/** Without its claims, a change could pass one task's id to another. So it is refused. */
function saveClaims(workspace: Workspace, real: string, log: string, saved: string): void {
  const [path, line] = [claimsPath(workspace, real), `\n${saved}.`];
  try {
    // Replacing a file waits for the disk and appending does not, so old saves are dropped only now and then.
    if (log !== "" && log.length < LONGEST_LOG) appendFileSync(path, line, { mode: 0o600 });
    else {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(`${path}.tmp`, line, { mode: 0o600 });
      renameSync(`${path}.tmp`, path);
    }
  } catch (cause) {
    const problem = `${cannot("write", path, cause).message} XDG_STATE_HOME chooses where they are kept.`;
    const reason = `${real} was not changed, because its ids could not be saved. ${problem}`;
    throw new TaskError("unwritable", reason, { cause });
  }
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
    const saved = printClaims(change.document.claims);
    if (!dryRun && saved !== loaded.saved) saveClaims(workspace, real, loaded.log, saved);
    return { splices: change.splices, result: change.document.source, change, saved };
  };
  const onWarning = (warning: string): number => warnings.push(warning);
  const { change, saved } = await transact(workspace, file, plan, { session, dryRun, onWarning });
  if (!dryRun) workspace.cache.set(OPEN_TODO_TXT, real, { today, saved, document: change.document });
  return warnings.length === 0 ? change : { ...change, warnings: [...change.warnings, ...warnings] };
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
    const splices = todoTxtSplices(old ?? "", planned.text ?? "");
    return { planned, splices, removed: planned.text === undefined || undefined };
  };
  const { session } = workspace.caller;
  return (await transact(workspace, resolve(workspace.cwd, path), asSplices, { session })).planned;
}
