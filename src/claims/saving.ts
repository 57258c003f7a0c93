// Writes the claims of our copy. The task file's lock does not protect them, because a writer that is slow or suspended
// loses it. So, as with the task file, a write counts only if what was read is still there.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { StoreContext } from "../store/context.ts";
import { ignoringFailure } from "../store/failure.ts";
import { namesIn } from "../store/folders.ts";
import { hasBytes, readIfAble } from "../store/read.ts";
import { replaceUnflushed } from "../store/replace.ts";
import { claimsFolder, digest, stateFolders, writeState } from "../store/state-folders.ts";
import { TaskError } from "../text/error.ts";
import {
  CLAIMS_VERSION,
  type ClaimRecord,
  type ClaimsPlace,
  isHeld,
  parseStoredClaims,
  readOwnRecords,
  versionFile,
} from "./records.ts";

/** Claims that have ended are kept for undo, and for work that a stash hides. As many again may set work aside. */
const KEPT_ENDED = 50;
/** Most claims share the latest version of the task file. One whose task is gone or in doubt keeps an older one. */
const KEPT_VERSIONS = 8;
const ATTEMPTS = 40;

function fileIn(stateFolder: string, { copy, shared }: ClaimsPlace): string {
  return join(claimsFolder(stateFolder, shared), `${digest(copy)}.json`);
}

function isInOurFormat(bytes: Buffer | undefined): boolean {
  return (parseStoredClaims(bytes?.toString()).version ?? CLAIMS_VERSION) === CLAIMS_VERSION;
}

/** By their digests, the versions of the task file that are worth keeping for some claims. */
function versionsFor(records: readonly ClaimRecord[]): Map<string, ClaimRecord["task"]["text"]> {
  const all = new Map(
    records.flatMap(({ task }) => (task.version ? [[task.version, task.text] as const] : [])),
  );
  return new Map([...all].slice(0, KEPT_VERSIONS));
}

function removeVersions(file: string, kept: readonly string[]): void {
  const names = namesIn(dirname(file)).filter((name) => name.startsWith(`${basename(file)}.`));
  const isKept = (path: string): boolean => kept.some((version) => path === versionFile(file, version));
  for (const path of names.map((name) => join(dirname(file), name))) {
    if (!isKept(path)) ignoringFailure(() => rmSync(path));
  }
}

/** False if someone else has written `file` since it had the bytes `expected`. */
function writeClaims(
  file: string,
  expected: Buffer | undefined,
  claims: readonly ClaimRecord[],
  now: Date,
): boolean {
  if (!isInOurFormat(expected))
    throw new TaskError("unreadable", `${file} is in a newer format. Upgrade remark-tasks.`);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (const [version, read] of versionsFor(claims)) {
    const text = existsSync(versionFile(file, version)) ? undefined : read?.();
    if (text !== undefined) replaceUnflushed(versionFile(file, version), undefined, text, now);
  }
  return replaceUnflushed(file, expected, JSON.stringify({ version: CLAIMS_VERSION, claims }), now);
}

/**
 * Replaces the claims of our copy with what `change` makes of them, and runs it again if another writer came between.
 * If `change` gives nothing, nothing is written, and the result is false.
 */
export function updateRecords(
  { env, now }: StoreContext,
  place: ClaimsPlace,
  change: (own: readonly ClaimRecord[]) => readonly ClaimRecord[] | undefined,
): boolean {
  const places = [place, ...(place.renamed ?? [])];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const files = stateFolders(env).flatMap((stateFolder) => places.map((each) => fileIn(stateFolder, each)));
    const bytes = new Map(files.map((file) => [file, readIfAble(file)?.bytes]));
    const own = readOwnRecords(env, place);
    const records = change(own);
    if (!records) return false;
    const ended = records.filter((record) => !isHeld(record)).sort((a, b) => b.changed - a.changed);
    const kinds = [ended.filter(({ setsAside }) => !setsAside), ended.filter(({ setsAside }) => setsAside)];
    const claims = [...records.filter(isHeld), ...kinds.flatMap((some) => some.slice(0, KEPT_ENDED))];
    const written = writeState(env, (stateFolder) => {
      const file = fileIn(stateFolder, place);
      return writeClaims(file, bytes.get(file), claims, now()) && file;
    });
    if (!written) continue;
    // A reader may have the claims from before this write, and not yet their versions.
    removeVersions(written, [...versionsFor(claims).keys(), ...versionsFor(own).keys()]);
    // All that the other files had is in this one now.
    for (const [file, old] of bytes) {
      if (file === written || !old || !isInOurFormat(old) || !hasBytes(file, old)) continue;
      ignoringFailure(() => rmSync(file));
      removeVersions(file, []);
    }
    return true;
  }
  throw new TaskError("locked", `Others keep changing the claims on ${place.copy}. Try again.`);
}

/** `own`, with those of `updates` in their places that are later forms of them. */
export function withUpdates(own: readonly ClaimRecord[], updates: readonly ClaimRecord[]): ClaimRecord[] {
  return own.map(
    (record) => updates.find(({ id, changed }) => id === record.id && changed > record.changed) ?? record,
  );
}
