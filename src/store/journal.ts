// A file's journal as a chain of changes, from which every version since the first can be rebuilt.

import { randomBytes } from "node:crypto";
import { dirname } from "node:path";
import { difference } from "../text/splice.ts";
import type { CacheKind } from "./cache.ts";
import type { StoreContext } from "./context.ts";
import {
  appendLine,
  type ChangeRecord,
  journalPath,
  journalStamp,
  readJournal,
  writeJournal,
} from "./journal-file.ts";
import { revert } from "./replay.ts";
import { splicesBetween, versionOf } from "./steps.ts";
import { textsAt } from "./versions.ts";

/** How many changes of a file can be taken back. Undos do not count. */
const KEPT_CHANGES = 200;
/** Old changes are dropped in batches, so that nearly every write is an append. */
const SLACK = 50;

export interface Journal {
  /** The changes that were made, oldest first. */
  readonly chain: readonly ChangeRecord[];
  /** The text after the last of them. */
  readonly text: string;
  /** How many changes the journal's file holds that were never made; `undefined` if it must be written anew. */
  readonly waste: number | undefined;
}

/** What a writer says about its change. */
export type Draft = Omit<ChangeRecord, "id" | "follows" | "time" | "outside">;

/** Tells the journal whether the change that it was told of has been made. */
export type Settle = (made: boolean) => void;

/** The journals that this process wrote last, each valid while its file has the same stamp. */
const WRITTEN: CacheKind<{ stamp: string; journal: Journal }> = {
  name: "journal",
  sizeOf: ({ journal }) => journal.text.length,
};

/** When this workspace last changed a file in a folder. */
const LAST_CHANGED: CacheKind<number> = { name: "last change", sizeOf: () => 0 };

/** Changes to the files of one folder are ordered by time, so no two of ours may share one. */
function nextTime(context: StoreContext, path: string): number {
  const now = context.now().getTime();
  const last = context.cache.get(LAST_CHANGED, dirname(path)) ?? 0;
  const time = Math.abs(now - last) < 1000 ? Math.max(now, last + 1) : now;
  context.cache.set(LAST_CHANGED, dirname(path), time);
  return time;
}

/** The chain that ends in `last`: empty if a link is missing. */
function chainTo(last: ChangeRecord | undefined, records: ReadonlyMap<string, ChangeRecord>): ChangeRecord[] {
  const chain: ChangeRecord[] = [];
  for (let record = last; record && chain.length < records.size; record = records.get(record.follows ?? "")) {
    chain.push(record);
    if (record.follows === undefined) return chain.reverse();
  }
  return [];
}

/** Whether a change whose writer died before confirming it reached the file: the file itself says. */
function wasMade(chain: readonly ChangeRecord[], text: string | undefined): boolean {
  const record = chain.at(-1);
  if (!record || record.removed || text === undefined) return text === undefined && record?.removed === true;
  const { before, after } = textsAt(chain, chain.length - 1);
  return text === after || revert({ before, splices: record.splices }, text).splices.length > 0;
}

/** The journal of the file at `path`, which now holds `text`. */
export function loadJournal(context: StoreContext, path: string, text: string | undefined): Journal {
  const file = journalPath(context.env, path);
  const known = context.cache.get(WRITTEN, file);
  if (known && known.stamp === journalStamp(file)) return known.journal;
  const records = new Map<string, ChangeRecord>();
  let [confirmed, pending]: (ChangeRecord | undefined)[] = [];
  for (const line of readJournal(file)?.lines ?? []) {
    if ("made" in line) {
      confirmed = records.get(line.made);
      pending = undefined;
    } else if ("dropped" in line) {
      if (pending?.id === line.dropped) pending = undefined;
    } else {
      records.set(line.id, line);
      pending = line;
    }
  }
  try {
    const hopeful = chainTo(pending, records);
    const chain = wasMade(hopeful, text) ? hopeful : chainTo(confirmed, records);
    const waste = chain.length > 0 && !pending ? records.size - chain.length : undefined;
    return { chain, text: textsAt(chain, chain.length - 1).after, waste };
  } catch {
    // Records that do not fit each other can undo nothing, and must not stand in the way of new changes.
    return { chain: [], text: "", waste: undefined };
  }
}

/** The index of the oldest change that is still offered for undo. */
export function firstKept(chain: readonly ChangeRecord[]): number {
  let left = KEPT_CHANGES;
  const index = chain.findLastIndex((record) => !record.undoes && --left === 0);
  return Math.max(index, 0);
}

/** Gives a journal that can be appended to, writing it anew if it is missing, damaged or too long. */
function tidy(context: StoreContext, path: string, journal: Journal): Journal {
  const from = firstKept(journal.chain);
  if (journal.waste !== undefined && journal.waste + from < SLACK) return journal;
  const [first, ...rest] = journal.chain.slice(from);
  const outside = difference("", textsAt(journal.chain, from).before);
  const chain = first ? [{ ...first, follows: undefined, outside }, ...rest] : [];
  const last = chain.at(-1);
  writeJournal(journalPath(context.env, path), path, last ? [...chain, { made: last.id }] : []);
  return { chain, text: journal.text, waste: 0 };
}

/**
 * Records a change from `before` to `after` that is about to be made, so that no crash leaves one that
 * cannot be taken back.
 */
export function recordChange(
  context: StoreContext,
  path: string,
  before: string | undefined,
  after: string,
  draft: Draft,
): Settle {
  const file = journalPath(context.env, path);
  const { chain, text, waste = 0 } = tidy(context, path, loadJournal(context, path, before));
  const found = before ?? "";
  const outside =
    text === found || text === ""
      ? difference(text, found)
      : splicesBetween(versionOf(text), versionOf(found));
  const id = randomBytes(6).toString("hex");
  const record: ChangeRecord = {
    id,
    follows: chain.at(-1)?.id,
    time: nextTime(context, path),
    ...draft,
    outside,
  };
  // Waiting for the disk is only worth it when the journal is about to hold the only copy of some text.
  appendLine(file, record, losesText(found, draft));
  return (made) => {
    try {
      appendLine(file, made ? { made: id } : { dropped: id });
      const journal = made
        ? { chain: [...chain, record], text: after, waste }
        : { chain, text, waste: waste + 1 };
      context.cache.set(WRITTEN, file, { stamp: journalStamp(file), journal });
    } catch {
      // The file is as it is either way, and `wasMade` will find out.
    }
  };
}

/** Whether a change takes away words or lines, and not only a tick or the digits of a stamp. */
export function losesText(before: string, { splices, movedTo }: Draft): boolean {
  return (
    !movedTo && splices.some(({ start, end }) => /\p{L}\P{L}*\p{L}|[\r\n]/u.test(before.slice(start, end)))
  );
}
