// Adds a change to a file's journal. A change is recorded before it is made, so that no crash leaves a change that
// cannot be taken back.
import { randomBytes } from "node:crypto";
import { dirname } from "node:path";
import { splicesBetween } from "../../text/match.ts";
import { difference } from "../../text/splice.ts";
import type { CacheKind } from "../cache.ts";
import type { StoreContext } from "../context.ts";
import { journalPath, writeState } from "../state-folders.ts";
import { appendLine, type ChangeRecord, writeJournal } from "./file.ts";
import { endsWithChanges, keepJournal, loadJournal, loadStoredJournal, type StoredJournal } from "./load.ts";
import { chainFrom, firstKept, isExpired } from "./retention.ts";

/** What a writer says about its change. The journal adds the rest, and a random id if none is given. */
export interface NewChange extends Omit<ChangeRecord, "id" | "follows" | "time" | "outside"> {
  readonly id?: string | undefined;
}

/** Tells the journal whether the change that was recorded has then been made. */
export type ConfirmChange = (made: boolean) => void;

/** A journal may hold this many records that are of no more use, so that nearly every write is an append. */
const SPARE_RECORDS = 50;

/** When any file was last changed through this context. It is kept under the empty path. */
const LAST_CHANGED: CacheKind<number> = { name: "last change", sizeOf: () => 0 };

/**
 * Undo orders the changes to several files by their times, so a second change within one millisecond gets the next
 * millisecond. The files of one change share a time, as far as their own journals allow.
 */
function nextTime(context: StoreContext, previous: ChangeRecord | undefined, shared?: number): number {
  const now = shared ?? context.now().getTime();
  const latest = context.cache.get(LAST_CHANGED, "") ?? 0;
  const earlier = [shared === undefined ? latest : 0, previous?.time ?? 0];
  // A time that is far ahead means that the clock was set back, and is not to be followed.
  const time = Math.max(now, ...earlier.filter((last) => last - now < 1000).map((last) => last + 1));
  context.cache.set(LAST_CHANGED, "", shared === undefined ? time : Math.max(time, latest));
  return time;
}

/** Whether a change takes away words or lines, and not only one character or the digits of a date. */
export function losesText(before: string, { splices, movedTo }: NewChange): boolean {
  return (
    !movedTo && splices.some(({ start, end }) => /\p{L}\P{L}*\p{L}|[\r\n]/u.test(before.slice(start, end)))
  );
}

/** False if the journal must be written anew: it lacks a change that is `kept`, or has too many or expired records. */
function canAppendTo(stored: StoredJournal, kept: readonly ChangeRecord[], now: Date): boolean {
  const times = [...stored.abandoned, ...stored.chain.map(({ time }) => time)];
  return (
    stored.isAppendable &&
    kept.length > 0 &&
    endsWithChanges(stored.chain, kept) &&
    times.length - kept.length < SPARE_RECORDS &&
    !times.some((time) => isExpired(time, now))
  );
}

/** What the files of one change share. */
export interface Together {
  readonly time: number;
  /** It gets the journals and folders that the caller must flush before the change is made. */
  readonly unflushed: Set<string>;
}

export function startTogether(context: StoreContext): Together {
  return { time: nextTime(context, undefined), unflushed: new Set() };
}

export const newChangeId = (): string => randomBytes(6).toString("hex");

/** Records a change from `before` to `after` that is about to be made. The file's lock must be held. */
export function recordChange(
  context: StoreContext,
  path: string,
  before: string | undefined,
  after: string,
  { id = newChangeId(), ...change }: NewChange,
  together?: Together,
): ConfirmChange {
  const now = context.now();
  const journal = loadJournal(context, path, before);
  const from = firstKept(journal.chain, now);
  const kept = journal.chain.slice(from);
  const previous = kept.at(-1);
  const [known, found] = [previous ? journal.text : "", before ?? ""];
  const record: ChangeRecord = {
    id,
    follows: previous?.id,
    time: nextTime(context, previous, together?.time),
    ...change,
    outside: known === found || known === "" ? difference(known, found) : splicesBetween(known, found),
  };

  const { file, chain, abandoned } = writeState(context.env, (stateFolder) => {
    const file = journalPath(stateFolder, path);
    const stored = loadStoredJournal(context, file, before);
    // A journal that we may not read, as from a sandbox, is not overwritten.
    if (stored.failure) throw stored.failure;
    const rewrite = (): readonly ChangeRecord[] =>
      writeJournal(file, path, () => chainFrom(journal.chain, from), { flushesLater: !!together });
    const { chain, abandoned } = canAppendTo(stored, kept, now)
      ? stored
      : { chain: rewrite(), abandoned: [] };
    // Waiting for the disk is only worth it when the journal is about to hold the only copy of some text.
    appendLine(file, record, !together && losesText(found, change));
    together?.unflushed.add(file).add(dirname(file));
    return { file, chain, abandoned };
  });

  return (made) => {
    try {
      appendLine(file, made ? { made: record.id } : { dropped: record.id });
      if (made)
        keepJournal(context, file, { chain: [...chain, record], text: after, abandoned, isAppendable: true });
    } catch {
      // The journal's next reader can tell from the file's text whether the change was made: see `wasMade`.
    }
  };
}
