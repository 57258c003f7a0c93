// A file's journal as a chain of changes, from which every version since the first can be rebuilt.
import { randomBytes } from "node:crypto";
import { difference } from "../text/splice.ts";
import { revert } from "./carry.ts";
import {
  appendLine,
  type ChangeRecord,
  journalPath,
  journalStamp,
  readJournal,
  writeJournal,
} from "./journal-file.ts";
import { remember } from "./recent.ts";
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
const written = new Map<string, { stamp: string; journal: Journal }>();
let lastTime = 0;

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
export function loadJournal(path: string, text: string | undefined): Journal {
  const file = journalPath(path);
  const known = written.get(file);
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
function tidy(path: string, journal: Journal): Journal {
  const from = firstKept(journal.chain);
  if (journal.waste !== undefined && journal.waste + from < SLACK) return journal;
  const [first, ...rest] = journal.chain.slice(from);
  const outside = difference("", textsAt(journal.chain, from).before);
  const chain = first ? [{ ...first, follows: undefined, outside }, ...rest] : [];
  const last = chain.at(-1);
  writeJournal(journalPath(path), path, last ? [...chain, { made: last.id }] : []);
  return { chain, text: journal.text, waste: 0 };
}

/**
 * Records a change from `before` to `after` that is about to be made, so that no crash leaves one that
 * cannot be taken back.
 */
export function recordChange(path: string, before: string | undefined, after: string, draft: Draft): Settle {
  const file = journalPath(path);
  const { chain, text, waste = 0 } = tidy(path, loadJournal(path, before));
  const found = before ?? "";
  const outside =
    text === found || text === ""
      ? difference(text, found)
      : splicesBetween(versionOf(text), versionOf(found));
  // Changes to the files of one folder are ordered by time, so no two of ours may share one.
  lastTime = Math.abs(Date.now() - lastTime) < 1000 ? Math.max(Date.now(), lastTime + 1) : Date.now();
  const id = randomBytes(6).toString("hex");
  const record: ChangeRecord = { id, follows: chain.at(-1)?.id, time: lastTime, ...draft, outside };
  // Waiting for the disk is only worth it when the journal is about to hold the only copy of some text.
  appendLine(file, record, losesText(found, draft));
  return (made) => {
    try {
      appendLine(file, made ? { made: id } : { dropped: id });
      const journal = made
        ? { chain: [...chain, record], text: after, waste }
        : { chain, text, waste: waste + 1 };
      remember(written, file, { stamp: journalStamp(file), journal });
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
