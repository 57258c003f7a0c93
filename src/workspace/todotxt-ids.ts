// The file beside a todo.txt's journal that records which line has which id, so that every process gives a task the
// same id.
// It is a log: each save is one line that ends in a full stop, and the last whole one counts.
import { appendFileSync, mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Environment } from "../store/context.ts";
import { statsOf } from "../store/failure.ts";
import { readIfAble } from "../store/read.ts";
import { journalPath, stateFolders, writeState } from "../store/state-folders.ts";
import { messageOf, TaskError } from "../text/error.ts";
import type { IdClaim } from "../todotxt/types.ts";

/** Replacing a file waits for the disk and appending does not, so old saves stay until the log is this long. */
const LONGEST_LOG = 30_000;

export interface IdLog {
  readonly file: string;
  readonly length: number;
  /** The last save, as `printIds` gave it. */
  readonly saved: string;
}

function logPath(stateFolder: string, real: string): string {
  return `${journalPath(stateFolder, real)}.ids`;
}

const modified = (file: string): number => statsOf(file)?.mtimeMs ?? 0;

export function printIds(claims: readonly IdClaim[]): string {
  return claims.map(({ id, handle, line, nth }) => `${id} ${handle} ${line} ${nth};`).join("");
}

export function parseIds(saved: string): IdClaim[] {
  return [...saved.matchAll(/(\w{6}) (\w{6}) (\w{6}) (\d+);/g)].map(
    ([, id = "", handle = "", line = "", nth]) => ({ id, handle, line, nth: Number(nth) }),
  );
}

/**
 * The log of the todo.txt whose real path is `real`. Where both state folders have one, the one that was written
 * last counts. One that cannot be read counts as none, since that must not keep anyone from their list.
 */
export function readIdLog(env: Environment, real: string): IdLog | undefined {
  const logs = stateFolders(env).flatMap((stateFolder) => {
    const file = logPath(stateFolder, real);
    const text = readIfAble(file)?.text;
    if (!text) return [];
    const end = Math.max(0, text.lastIndexOf("."));
    return { file, length: text.length, saved: text.slice(text.lastIndexOf("\n", end) + 1, end) };
  });
  return logs.sort((a, b) => modified(b.file) - modified(a.file))[0];
}

function writeLog(file: string, line: string, last: IdLog | undefined): void {
  if (last?.file === file && last.length < LONGEST_LOG) appendFileSync(file, line, { mode: 0o600 });
  else {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.tmp`, line, { mode: 0o600 });
    renameSync(`${file}.tmp`, file);
  }
}

/** File times are coarse, and the clock can be set back, so being written last may not make a log the newest. */
function makeNewest(file: string, rivals: readonly string[]): void {
  const newest = Math.max(...rivals.filter((rival) => rival !== file).map(modified));
  if (newest < modified(file)) return;
  const time = new Date(newest + 1000);
  utimesSync(file, time, time);
}

/** Adds a save after `last`. If that fails the change is refused, since it could pass one task's id to another. */
export function saveIds(env: Environment, real: string, saved: string, last: IdLog | undefined): void {
  try {
    writeState(env, (stateFolder) => {
      const file = logPath(stateFolder, real);
      writeLog(file, `\n${saved}.`, last);
      makeNewest(
        file,
        stateFolders(env).map((folder) => logPath(folder, real)),
      );
    });
  } catch (cause) {
    const reason = `${real} was not changed, because its ids could not be saved. ${messageOf(cause)}`;
    throw new TaskError("unwritable", reason, { cause });
  }
}
