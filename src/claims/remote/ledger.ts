// What a clone knows of its remote: the records as they were last fetched, and its own as they should be. Lists read only this.

import { join } from "node:path";
import { cannot } from "../../store/failure.ts";
import { readIfAble } from "../../store/read.ts";
import { replaceUnflushed } from "../../store/replace.ts";
import { digest } from "../../store/state-folders.ts";
import { TaskError } from "../../text/error.ts";
import type { FetchedBranch } from "../git/branches.ts";
import { parseStoredClaims } from "../records.ts";
import { type FetchedRecord, gistOfRecord, type RemoteRecord } from "./record.ts";
import type { Remote } from "./setting.ts";

const LEDGER_VERSION = 1;
const ATTEMPTS = 40;

export interface FetchedRefs {
  readonly records: readonly FetchedRecord[];
  readonly defaultBranch?: FetchedBranch | undefined;
}

/** A record that this clone has made. Only `record` is sent. */
export interface OwnRecord {
  readonly record: RemoteRecord;
  /** The real paths of the worktree and of the copy that it speaks for. */
  readonly worktree: string;
  readonly copy: string;
  /** The digest of that copy when the record was last restated. */
  readonly restatedAt?: string | undefined;
  /** Its task was not found then. */
  readonly isOutOfSight?: boolean | undefined;
  /** A command has since changed its task's status, or also removed a question or an answer. See `taken-back.ts`. */
  readonly takenBack?: "status" | "turns" | undefined;
  /** A command has changed its task while the copy did not show it. Once it is sent, it is ours no longer. */
  readonly isLeft?: true | undefined;
  /** The ids of the local claim behind it and of that claim's holder, and the lease on the remote. */
  readonly claim?: string | undefined;
  readonly holder?: string | undefined;
  readonly lease: number;
  /** The gist of the record when it was last seen on the remote. */
  readonly sent?: string | undefined;
  /** It is being won, so its box is not written yet. */
  readonly isStarting?: boolean | undefined;
  /** The ref that a start competes for. */
  readonly ref?: string | undefined;
  /** What that ref had before. That is put back if the start comes to nothing. */
  readonly displaced?: FetchedRecord | undefined;
  /** What it says is no longer so, and it is withdrawn. It comes back if that is so again, as after an undo. */
  readonly isOver?: boolean | undefined;
  /** Another machine has replaced or removed it, so it never comes back. */
  readonly isLost?: boolean | undefined;
}

export interface ReplacedRecord extends FetchedRecord {
  /** The id of the local claim that has replaced it. */
  readonly by: string;
}

export interface Ledger extends FetchedRefs {
  readonly own: readonly OwnRecord[];
  readonly replaced: readonly ReplacedRecord[];
  readonly fetchedAt?: number | undefined;
  /** When a turn at the remote began that has not ended well. */
  readonly triedAt?: number | undefined;
}

export const ledgerPath = ({ repository }: Remote): string =>
  join(repository.commonFolder, "remark-tasks.json");

/** `undefined` for one of another version. A copy of a clone's folder does not speak for the original's records. */
function parseLedger(remote: Remote, text: string | undefined): Ledger | undefined {
  const stored = parseStoredClaims(text) as Partial<Ledger> & { version?: number; clone?: string };
  if ((stored.version ?? LEDGER_VERSION) !== LEDGER_VERSION) return undefined;
  const own = stored.clone === remote.repository.commonFolder ? stored.own : [];
  return { ...stored, records: stored.records ?? [], own: own ?? [], replaced: stored.replaced ?? [] };
}

export function readLedger(remote: Remote): Ledger {
  return parseLedger(remote, readIfAble(ledgerPath(remote))?.text) ?? { records: [], own: [], replaced: [] };
}

/** `change` runs again if another writer came between. */
export function updateLedger(remote: Remote, change: (ledger: Ledger) => Partial<Ledger>): Ledger {
  const path = ledgerPath(remote);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const stored = readIfAble(path);
    const old = parseLedger(remote, stored?.text);
    if (!old) throw new TaskError("unreadable", `${path} is in a newer format. Upgrade remark-tasks.`);
    const ledger = { ...old, ...change(old), version: LEDGER_VERSION, clone: remote.repository.commonFolder };
    try {
      if (replaceUnflushed(path, stored?.bytes, JSON.stringify(ledger), new Date())) return ledger;
    } catch (error) {
      throw cannot("write", path, error);
    }
  }
  throw new TaskError("locked", `Others keep changing ${path}. Try again.`);
}

export const onRemote = ({ records }: FetchedRefs, { record }: OwnRecord): FetchedRecord | undefined =>
  records.find((each) => each.record?.id === record.id);

export const digestOfCopy = (copy: string): string => digest(readIfAble(copy)?.text ?? "");

export const isUnsent = ({ record, sent, isOver }: OwnRecord): boolean =>
  isOver ? sent !== undefined : sent !== gistOfRecord(record);
