// The stored claims (records) on a task file. Each worktree's copy has its own file of them, and all of those lie in one
// folder beside the main copy's journal. `saving.ts` writes them. See docs/storage.md.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../store/context.ts";
import { namesIn } from "../store/folders.ts";
import { readIfAble } from "../store/read.ts";
import { claimsFolder, digest, journalFolder, stateFolders, storedForFiles } from "../store/state-folders.ts";
import { DIALECTS } from "../tasks/dialects/index.ts";
import { readLabel } from "../tasks/line/labels.ts";
import type { StatusElsewhere } from "../tasks/ready/claim.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { lazily, memoized } from "../text/memo.ts";
import type { Holder } from "./holder.ts";
import type { TaskMarks } from "./marks.ts";

export const CLAIMS_VERSION = 1;

/** What a holder has been told of its task. */
export interface ToldTask {
  readonly description: string;
  /** Each id and label that the task has had since it was taken. */
  readonly names: readonly string[];
  /** When the holder was told that the task is not found in its file. */
  readonly goneAt?: number | undefined;
  /** The digests of the task's notes that the holder has seen or written. */
  readonly notes?: readonly string[] | undefined;
}

export interface ClaimRecord {
  readonly id: string;
  /** The real path of the copy in which the task was started. */
  readonly copy: string;
  readonly task: TaskMarks;
  /** None for a person's start. */
  readonly holder?: Holder | undefined;
  /** For a person's start, the id that the person has as a holder. */
  readonly starter?: string | undefined;
  readonly told: ToldTask;
  /** What the task last was in that copy. The claim has ended unless that is `in-progress`. */
  readonly status: StatusElsewhere;
  /** Its holder was the last to change that status, and so knows it. */
  readonly isByHolder?: boolean | undefined;
  /** Times are milliseconds. */
  readonly since: number;
  /** Of two stored forms of one claim, the one with the later `changed` counts. */
  readonly changed: number;
  readonly lease: number;
  /** The ids of the earlier claims on the task. They may be another copy's, which cannot be written from here, or stamps of records on the remote. */
  readonly replaces: readonly string[];
  /** It was made although another branch had finished the task, or sets aside more than failures. */
  readonly overrules?: boolean | undefined;
  /** If the start changed no box, as a takeover does not, its id in the journal. */
  readonly takeover?: string | undefined;
  /** If it was given back with no change to a box, the id of that in the journal. */
  readonly release?: string | undefined;
  /** The id of the claim of this copy that took the task over, and so ended this one. */
  readonly lostTo?: string | undefined;
  /** The id, as a holder, of whoever last moved its task from one file to another. */
  readonly movedBy?: string | undefined;
  /** The plan of spec-kit's current feature when the task was started, from the project's root. */
  readonly feature?: string | undefined;
  /** The branch on which it was made. */
  readonly branch?: string | undefined;
  /** It is no start, but sets aside what other branches had made of its task. See `aside.ts`. */
  readonly setsAside?: readonly string[] | undefined;
}

export interface ClaimsPlace {
  /** The real path of our copy. */
  readonly copy: string;
  /** The name that all copies share. */
  readonly shared: string;
  /** The same for each other name that the file has or had, after a rename here or in another worktree. */
  readonly renamed?: readonly ClaimsPlace[];
}

interface StoredClaims {
  readonly version?: unknown;
  readonly claims?: unknown;
}

/** Whether a stored claim has not ended, or a task or a box is in progress. */
export function isHeld({ status }: Pick<ClaimRecord, "status">): boolean {
  return status === "in-progress";
}

/** `earlier` is what the holder was told before. */
export function toldOf({ id, description }: TaskMarks, earlier?: ToldTask): ToldTask {
  const label = readLabel(description)?.name;
  const names = [...new Set([...(earlier?.names ?? []), id, ...(label ? [label] : [])])];
  return { description, names, notes: earlier?.notes };
}

export function withToldNotes(told: ToldTask, notes: readonly string[]): ToldTask {
  return { ...told, notes: [...new Set([...(told.notes ?? []), ...notes.map(digest)])] };
}

/** A file that a power cut has emptied holds no claims. */
export function parseStoredClaims(text: string | undefined): StoredClaims {
  try {
    return Object(JSON.parse(text ?? "{}"));
  } catch {
    return {};
  }
}

/** Where a version of the task file is kept, for the claims in `file`. */
export function versionFile(file: string, version: string): string {
  return `${file}.${version}.txt`;
}

function recordsInFile(file: string): ClaimRecord[] {
  const { version, claims } = parseStoredClaims(readIfAble(file)?.text);
  if (version !== CLAIMS_VERSION || !Array.isArray(claims)) return [];
  const textOf = memoized((name) => lazily(() => readIfAble(versionFile(file, name))?.text));
  return claims.map((record: ClaimRecord) => ({
    ...record,
    // 0.2.0 stored neither what the holder was told nor a version.
    told: record.told ?? toldOf(record.task),
    task: { ...record.task, text: record.task.version ? textOf(record.task.version) : undefined },
  }));
}

/** The last changed come last. A claim can be stored twice: in both state folders, or under two files or names of one. */
function formsIn(folders: readonly string[]): ClaimRecord[] {
  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((file) => file.endsWith(".json"))
    .flatMap(recordsInFile)
    .sort((a, b) => a.changed - b.changed);
}

/** Newest first, and each in its latest form. */
function recordsIn(folders: readonly string[]): ClaimRecord[] {
  return [...new Map(formsIn(folders).map((record) => [record.id, record])).values()].sort(
    (a, b) => b.since - a.since,
  );
}

/** The claims of every copy. One that was made here under another name of the file is given as made under today's. */
export function readRecords(env: Environment, place: ClaimsPlace): ClaimRecord[] {
  const places = [place, ...(place.renamed ?? [])];
  const folders = stateFolders(env).flatMap((state) =>
    places.map(({ shared }) => claimsFolder(state, shared)),
  );
  return recordsIn(folders).map((record) =>
    places.some(({ copy }) => copy === record.copy) ? { ...record, copy: place.copy } : record,
  );
}

/** The claims on all files, of any project. */
export function readAllRecords(env: Environment): ClaimRecord[] {
  return recordsIn(storedForFiles(env, ".claims"));
}

/** The forms of a claim that are stored under other files than its own. */
export function formsElsewhere(env: Environment, { id, copy }: ClaimRecord): ClaimRecord[] {
  return formsIn(storedForFiles(env, ".claims")).filter((form) => form.id === id && form.copy !== copy);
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

/** Whether a task that is taken keeps its open box there, so that only a claim holds it. */
export function holdsByClaimAlone({ dialect }: TaskDocument): boolean {
  return DIALECTS[dialect].boxCounter !== undefined;
}
