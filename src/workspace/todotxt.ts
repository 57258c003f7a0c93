// A todo.txt on disk: joins its view to the store, and keeps its id claims where every process finds them.
import { appendFileSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { cannot } from "../store/failure.ts";
import { journalPath } from "../store/journal-file.ts";
import { realPath } from "../store/paths.ts";
import { readText } from "../store/read.ts";
import { remember } from "../store/recent.ts";
import { transact } from "../store/transact.ts";
import { TaskError } from "../text/error.ts";
import { parseTodoTxt } from "../todotxt/document.ts";
import type { IdClaim, TodoTxtChange, TodoTxtDocument } from "../todotxt/types.ts";

export interface TodoTxtUpdateOptions {
  /** `YYYY-MM-DD`. By default, the local calendar day. */
  today?: string | undefined;
  /** Who makes the change. `undo` can be held to one session's changes. */
  session?: string | undefined;
  /** Gives the change, and writes nothing. */
  dryRun?: boolean | undefined;
}

/** The last document of each file, which is reused while its day and its saved claims are the same. */
const recent = new Map<string, { today: string | undefined; saved: string; document: TodoTxtDocument }>();

const LONGEST_LOG = 30_000;

const claimsPath = (real: string): string => `${journalPath(real)}.ids`;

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
async function load(real: string, text: string, today: string | undefined) {
  // A state folder that cannot be read must not keep anyone from their list.
  const log = (await readText(claimsPath(real)).catch(() => undefined)) ?? "";
  const saved = lastSave(log);
  const last = recent.get(real);
  const document =
    last?.saved === saved && last.today === today
      ? last.document.withSource(text)
      : parseTodoTxt(text, { today, claims: parseClaims(saved) });
  remember(recent, real, { today, saved, document });
  return { log, saved, document };
}

/** Without its claims, a change could pass one task's id to another. So it is refused. */
function saveClaims(real: string, log: string, saved: string): void {
  const [path, line] = [claimsPath(real), `\n${saved}.`];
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
export async function readTodoTxt(
  path: string,
  { today }: { today?: string } = {},
): Promise<TodoTxtDocument> {
  const real = realPath(path);
  return (await load(real, (await readText(real)) ?? "", today)).document;
}

/**
 * Applies `edit` to the file as it is now: locked, atomic and journalled, so that `undo` can take it back.
 * `edit` runs again if an editor saves the file meanwhile, so it should do nothing but make its change.
 */
export async function updateTodoTxt<Made extends TodoTxtChange>(
  path: string,
  edit: (document: TodoTxtDocument) => Made | Promise<Made>,
  { today, session, dryRun }: TodoTxtUpdateOptions = {},
): Promise<Made> {
  const real = realPath(path);
  const warnings: string[] = [];
  const plan = async (text = "") => {
    const loaded = await load(real, text, today);
    const change = await edit(loaded.document);
    if (change?.source !== text) {
      throw new TaskError(
        "stale-change",
        `The edit gave no change to the text that ${path} now holds. Return doc.add, doc.edit, doc.remove or doc.apply of the document that is passed in.`,
      );
    }
    const saved = printClaims(change.document.claims);
    if (!dryRun && saved !== loaded.saved) saveClaims(real, loaded.log, saved);
    return { splices: change.splices, result: change.document.source, change, saved };
  };
  const onWarning = (warning: string): number => warnings.push(warning);
  const { change, saved } = await transact(path, plan, { session, dryRun, onWarning });
  if (!dryRun) remember(recent, real, { today, saved, document: change.document });
  return warnings.length === 0 ? change : { ...change, warnings: [...change.warnings, ...warnings] };
}
