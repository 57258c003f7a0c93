// Where undo journals, claims and todo.txt's ids are kept. Agents' sandboxes often make the home folder read-only, so
// there are two places: the user's state folder, and a private folder under the temporary one.
import { createHash } from "node:crypto";
import { lstatSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { TaskError } from "../text/error.ts";
import type { Environment } from "./context.ts";
import { cannot, errorCode, ignoringFailure } from "./failure.ts";
import { homeFolder, namesIn } from "./folders.ts";

/** `undefined` for a user with no home folder, which is common in containers. */
function usualFolder(env: Environment): string | undefined {
  const chosen = env.XDG_STATE_HOME;
  if (chosen && isAbsolute(chosen)) return join(chosen, "remark-tasks");
  return ignoringFailure(() => join(homeFolder(env), ".local", "state", "remark-tasks"));
}

function temporaryFolder(env: Environment): string {
  return [env.TMPDIR, env.TMP, env.TEMP].find((path) => path && isAbsolute(path)) ?? tmpdir();
}

/** Windows has no user ids, and gives each user a temporary folder of their own. */
function ownName(program: string): string {
  const user = process.geteuid?.();
  return user === undefined ? program : `${program}-${user}`;
}

function fallbackFolder(env: Environment): string {
  return join(temporaryFolder(env), ownName("remark-tasks"));
}

/**
 * Claude Code gives its sandboxed shell a temporary folder of its own, such as /tmp/claude-1000, while its server and
 * hooks keep the usual one. This gives the fallback folders of whichever side we are not on.
 */
function fallbacksAcrossSandbox(env: Environment): string[] {
  const [temporary, sandbox] = [temporaryFolder(env), ownName("claude")];
  const others =
    basename(temporary) === sandbox
      ? [dirname(temporary)]
      : [env.CLAUDE_CODE_TMPDIR || temporary, ...(process.platform === "darwin" ? ["/tmp"] : [])]
          .map((folder) => join(folder, sandbox))
          .filter(isTrusted);
  return others.map((folder) => join(folder, ownName("remark-tasks")));
}

/**
 * Why the fallback folder cannot be trusted, if it cannot. Anyone may have made it first. They could then read
 * deleted text, or plant a journal whose undo writes their own text into a task file.
 */
function reasonToDistrust(folder: string): string | undefined {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  const user = process.geteuid?.();
  if (stats?.isSymbolicLink()) return "it is a link";
  if (!stats?.isDirectory()) return "it is not a folder";
  if (user === undefined) return undefined;
  if (stats.uid !== user) return "it belongs to another user";
  return (stats.mode & 0o077) === 0 ? undefined : "it is open to other users";
}

function isTrusted(folder: string): boolean {
  return ignoringFailure(() => reasonToDistrust(folder) === undefined) ?? false;
}

/** Makes the fallback folder if it is missing. Gives the reason not to use it, if there is one. */
function prepareFallback(folder: string): string | undefined {
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
  return reasonToDistrust(folder);
}

/** The folders to read from, the usual one first. What one of them holds may be newer than the other's. */
export function stateFolders(env: Environment): string[] {
  const fallbacks = new Set([fallbackFolder(env), ...fallbacksAcrossSandbox(env)]);
  return [usualFolder(env) ?? [], [...fallbacks].filter(isTrusted)].flat();
}

/**
 * Runs `write` on the usual state folder, and if the file system refuses that, on the fallback. Only trying
 * tells: a sandbox can forbid a write that the folder's permissions allow.
 */
export function writeState<Result>(env: Environment, write: (stateFolder: string) => Result): Result {
  const [usual, fallback] = [usualFolder(env), fallbackFolder(env)];
  const failures: TaskError[] = [];
  for (const folder of usual ? [usual, fallback] : [fallback]) {
    try {
      const reason = folder === fallback && prepareFallback(folder);
      if (!reason) return write(folder);
      failures.push(new TaskError("unwritable", `${folder} is not used, because ${reason}.`));
    } catch (error) {
      if (error instanceof TaskError) throw error;
      failures.push(cannot("write", folder, error));
    }
  }
  const problems = failures.map(({ message }) => message).join(" ");
  throw new TaskError("unwritable", `${problems} Point XDG_STATE_HOME at a writable folder.`, {
    cause: failures[0],
  });
}

export function digest(path: string): string {
  return createHash("sha256").update(path).digest("hex").slice(0, 24);
}

/** The journals of one folder's files lie together, so that the folder's last change can be found. */
export function journalFolder(stateFolder: string, folder: string): string {
  return join(stateFolder, digest(folder));
}

/** Where `stateFolder` keeps the journal of the file whose real path is `path`. */
export function journalPath(stateFolder: string, path: string): string {
  return join(journalFolder(stateFolder, dirname(path)), `${digest(path)}.jsonl`);
}

/** The folder of the claims on the file at `path`, beside its journal. */
export function claimsFolder(stateFolder: string, path: string): string {
  return join(journalFolder(stateFolder, dirname(path)), `${digest(path)}.claims`);
}

/** All journals, or all folders of claims, whatever files they are for. */
export function storedForFiles(env: Environment, ending: ".jsonl" | ".claims"): string[] {
  const inside = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
  return stateFolders(env)
    .flatMap((stateFolder) => inside(stateFolder).flatMap(inside))
    .filter((path) => path.endsWith(ending));
}

/** It has a folder for each holder of claims. What is in those has no header, so the version is in this name. */
export function holdersFolder(stateFolder: string): string {
  return join(stateFolder, "holders-1");
}

export function holderFolder(stateFolder: string, holder: string): string {
  return join(holdersFolder(stateFolder), digest(holder));
}

/** It has a note for each change to several files, while that is being written. The version is in this name. */
export function unfinishedFolder(stateFolder: string): string {
  return join(stateFolder, "unfinished-1");
}
