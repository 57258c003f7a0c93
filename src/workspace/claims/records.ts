// The stored claims on a task file. Each worktree's copy has its own file of them, written under that copy's lock,
// and all of those lie in one folder beside the main copy's journal. See docs/storage.md.
import { existsSync, mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Environment, StoreContext } from "../../store/context.ts";
import { ignoringFailure } from "../../store/failure.ts";
import { namesIn } from "../../store/folders.ts";
import { readIfAble } from "../../store/read.ts";
import {
  claimsFolder,
  digest,
  journalFolder,
  stateFolders,
  storedForFiles,
  writeState,
} from "../../store/state-folders.ts";
import type { StatusElsewhere } from "../../tasks/claim.ts";
import { TaskError } from "../../text/error.ts";
import type { Holder } from "../caller.ts";
import type { TaskMarks } from "./marks.ts";

const CLAIMS_VERSION = 1;
/** Claims that have ended are kept for undo, and for work that a stash hides. */
const KEPT_ENDED = 50;

export interface ClaimRecord {
  readonly id: string;
  /** The real path of the copy in which the task was started. */
  readonly copy: string;
  readonly task: TaskMarks;
  /** None once a person has taken the task over. */
  readonly holder?: Holder | undefined;
  /** What the task last was in that copy. The claim has ended unless that is `in-progress`. */
  readonly status: StatusElsewhere;
  /** Times are milliseconds. */
  readonly since: number;
  readonly changed: number;
  readonly lease: number;
  /** The ids of the earlier claims on the task. They may be another copy's, which cannot be written from here. */
  readonly replaces: readonly string[];
  /** It was made although another branch had finished the task. */
  readonly overrules?: boolean | undefined;
}

export interface ClaimsPlace {
  /** The real path of our copy. */
  readonly copy: string;
  /** The name that all copies share. */
  readonly shared: string;
}

interface StoredClaims {
  readonly version?: unknown;
  readonly claims?: unknown;
}

/** Whether a stored claim has not ended, or a task or a box is in progress. */
export function isHeld({ status }: Pick<ClaimRecord, "status">): boolean {
  return status === "in-progress";
}

/** A file that a power cut has emptied holds no claims. */
function readStored(file: string): StoredClaims {
  try {
    return Object(JSON.parse(readIfAble(file)?.text ?? "{}"));
  } catch {
    return {};
  }
}

function fileIn(stateFolder: string, { copy, shared }: ClaimsPlace): string {
  return join(claimsFolder(stateFolder, shared), `${digest(copy)}.json`);
}

/** Newest first. Of a claim that both state folders have, the later version counts. */
function recordsIn(folders: readonly string[]): ClaimRecord[] {
  const records = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((file) => file.endsWith(".json"))
    .map(readStored)
    .flatMap(({ version, claims }): ClaimRecord[] =>
      version === CLAIMS_VERSION && Array.isArray(claims) ? claims : [],
    )
    .sort((a, b) => a.changed - b.changed);
  return [...new Map(records.map((record) => [record.id, record])).values()].sort(
    (a, b) => b.since - a.since,
  );
}

/** The claims of every copy. */
export function readRecords(env: Environment, { shared }: ClaimsPlace): ClaimRecord[] {
  return recordsIn(stateFolders(env).map((stateFolder) => claimsFolder(stateFolder, shared)));
}

/** The real paths of the files, in any project, in which a holder has a claim that has not ended. */
export function copiesHeldBy(env: Environment, { id }: Holder): string[] {
  const records = recordsIn(storedForFiles(env, ".claims"));
  return [
    ...new Set(
      records.filter((record) => isHeld(record) && record.holder?.id === id).map(({ copy }) => copy),
    ),
  ];
}

/** Whether any file of a folder has claims. One look spares a vault one for each of its notes. */
export function hasRecordsIn(env: Environment, folder: string): boolean {
  return stateFolders(env).some((stateFolder) =>
    namesIn(journalFolder(stateFolder, folder)).some((name) => name.endsWith(".claims")),
  );
}

/** The claims that were made in our copy. */
export function readOwnRecords(env: Environment, place: ClaimsPlace): ClaimRecord[] {
  return readRecords(env, place).filter(({ copy }) => copy === place.copy);
}

/** Replaces the claims of our copy, whose lock must be held. */
export function writeRecords(
  { env, now }: StoreContext,
  place: ClaimsPlace,
  records: readonly ClaimRecord[],
): void {
  const ended = records.filter((record) => !isHeld(record)).sort((a, b) => b.changed - a.changed);
  const claims = [...records.filter(isHeld), ...ended.slice(0, KEPT_ENDED)];
  const isOurs = (file: string): boolean => (readStored(file).version ?? CLAIMS_VERSION) === CLAIMS_VERSION;
  const written = writeState(env, (stateFolder) => {
    const file = fileIn(stateFolder, place);
    if (!isOurs(file))
      throw new TaskError("unreadable", `${file} is in a newer format. Upgrade remark-tasks.`);
    const temporary = `${file}.${process.pid}.tmp`;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, JSON.stringify({ version: CLAIMS_VERSION, claims }), { mode: 0o600 });
    // The sweep goes by this time.
    utimesSync(temporary, now(), now());
    renameSync(temporary, file);
    return file;
  });
  // All that the other state folder had is in this file now.
  for (const file of stateFolders(env).map((stateFolder) => fileIn(stateFolder, place))) {
    if (file !== written && existsSync(file) && isOurs(file)) ignoringFailure(() => rmSync(file));
  }
}
