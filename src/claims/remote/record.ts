// Start here. With a remote, each machine says there what it has made of a task, in one record on one ref (`refs.ts`).
// `exchange.ts` fetches and sends the records, `restate.ts` keeps ours true, and `matching.ts` reads those of the others.
// docs/storage.md gives the format.

import { ignoringFailure } from "../../store/failure.ts";
import { digest } from "../../store/state-folders.ts";
import { checkNote } from "../../tasks/edit/request.ts";
import { STATUSES } from "../../tasks/line/status.ts";
import type { StatusElsewhere } from "../../tasks/ready/claim.ts";
import { onceForEach } from "../../text/once.ts";
import { isHeld, parseStoredClaims } from "../records.ts";

export const RECORD_VERSION = 1;
export const LARGEST_RECORD = 160_000;
/** How far two machines' clocks may be apart. */
const SKEW_MS = 2 * 60_000;
const LATEST_TIME = 8e15;

/** How another machine finds the task. See `words.ts`. */
export interface TaskWords {
  /** From the repository's root. */
  readonly file: string;
  readonly key: string;
  readonly words: string;
  readonly others: string;
}

export interface RemoteRecord extends TaskWords {
  readonly version: typeof RECORD_VERSION;
  readonly id: string;
  /** The task as it is now, if it has been reworded or moved since. Other machines may have it either way. */
  readonly later: TaskWords | null;
  /** One that is `open` carries questions and answers, or says that it was `released`. */
  readonly status: StatusElsewhere;
  /** Its sender's copy no longer shows this, and no command took it back. An ending is then in doubt. */
  readonly isAway?: true | undefined;
  /** If the task was given back after its box had been committed: from when to when such a box is left over. */
  readonly released: readonly [from: number, to: number] | null;
  /** The task's questions and answers, and last the reason for a failure. */
  readonly notes: readonly string[];
  readonly holder: string;
  /** The box was set by a person, with no claim behind it. */
  readonly isPersons?: true | undefined;
  readonly machine: string;
  readonly branch: string;
  /** Times are milliseconds since 1970. */
  readonly since: number;
  readonly changed: number;
  readonly until: number;
  /** The last commit of the default branch when it was made, or empty if there was none. */
  readonly base: string;
}

/** One ref of the remote, as it was last fetched. */
export interface FetchedRecord {
  /** The last part of its name. */
  readonly ref: string;
  readonly commit: string;
  readonly time: number;
  /** Absent if it is too large, damaged or of another version. */
  readonly record?: RemoteRecord | undefined;
  /** The default branch says all that it says, or it is too old. It no longer counts, and anyone removes it. */
  readonly isObsolete?: boolean | undefined;
}

const matches = (pattern: RegExp) => (value: unknown) => typeof value === "string" && pattern.test(value);
const isName = matches(/^.{0,300}$/s);
const isFlag = (value: unknown): boolean => value === undefined || value === true;
const isTime = (value: unknown): boolean => typeof value === "number" && value >= 0 && value < LATEST_TIME;

/** `take` writes an answer into the file, so a record may carry only what an edit accepts. */
export const isWritableNote = (note: unknown): boolean =>
  ignoringFailure(() => checkNote(note)) !== undefined;

type Checks<Value> = Readonly<Record<keyof Value, (value: unknown) => boolean>>;

const passes = (given: Record<string, unknown>, checks: Checks<Record<string, unknown>>): boolean =>
  Object.entries(checks).every(([key, check]) => check(given[key]));

const WORD_CHECKS: Checks<TaskWords> = {
  // A path that stays inside the repository.
  file: matches(/^(?!\/|(?:.*\/)?\.\.(?:\/|$))[^\\\p{Cc}]{1,1000}$/u),
  key: matches(/^[0-9a-f]{24}$/),
  words: matches(/\S/),
  others: matches(/^[\w-]*$/),
};

const CHECKS: Checks<RemoteRecord> = {
  version: (value) => value === RECORD_VERSION,
  id: matches(/^[0-9a-f]{12}$/),
  ...WORD_CHECKS,
  later: (value) => value === null || passes(Object(value), WORD_CHECKS),
  released: (value) => value === null || (Array.isArray(value) && value.length === 2 && value.every(isTime)),
  status: (value) => [...STATUSES, "removed"].includes(value as string),
  notes: (value) => Array.isArray(value) && value.every(isWritableNote),
  holder: isName,
  isPersons: isFlag,
  isAway: isFlag,
  machine: isName,
  branch: isName,
  since: isTime,
  changed: isTime,
  until: isTime,
  base: matches(/^(?:[0-9a-f]{40,64})?$/),
};

/** Anyone who can push can write a record, so all of it is checked. */
export function parseRecord(text: string | undefined): RemoteRecord | undefined {
  const given = parseStoredClaims(text) as Record<string, unknown>;
  if (!passes(given, CHECKS)) return undefined;
  return Object.fromEntries(Object.keys(CHECKS).map((key) => [key, given[key]])) as unknown as RemoteRecord;
}

/** The same for two records that say the same, whatever the order of their keys. */
export const gistOfRecord = (record: RemoteRecord): string =>
  digest(JSON.stringify(record, Object.keys(CHECKS)));

/** The record with its task's latest words as its own. */
export const asItIsNow = onceForEach((record: RemoteRecord): RemoteRecord => {
  const { file, key, words, others } = record.later ?? record;
  return { ...record, file, key, words, others };
});

/** The ref for which all who want one task compete. */
export const refOfTask = ({ file, key }: Pick<RemoteRecord, "file" | "key">): string =>
  digest(`${file}\0${key}`);

/** For a task whose own ref is in use by another that had its words. */
export const refAfter = (ref: string): string => digest(ref);

export const hasRunOut = (record: RemoteRecord, now: number): boolean =>
  isHeld(record) && record.until + SKEW_MS <= now;

/** What a local claim `replaces`, to set a record aside. A renewal keeps it, and a new status does not. */
export const stampOf = ({ record, commit }: FetchedRecord): string =>
  record ? `${record.id} ${record.status}` : commit;

/** An ending or a question that is only perhaps on a task may be about other work. It is set aside only here, for that task. */
export const stampOnTask = (fetched: FetchedRecord & { readonly isSure?: boolean }, id: string): string =>
  fetched.isSure === false && fetched.record && !isHeld(fetched.record)
    ? `${stampOf(fetched)} ${id}`
    : stampOf(fetched);
