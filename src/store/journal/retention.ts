// Which changes a journal keeps. Deleted text stays in a journal, so changes must not be kept for ever.
import { difference } from "../../text/splice.ts";
import type { ChangeRecord } from "./file.ts";
import { textsAt } from "./versions.ts";

/** How many changes of a file can be taken back. Undos do not count. */
const KEPT_CHANGES = 200;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

export function isExpired(time: number, now: Date): boolean {
  return now.getTime() - time > KEPT_MS;
}

/** The index of the oldest change that can still be taken back, or the number of records if none can. */
export function firstKept(records: readonly ChangeRecord[], now: Date): number {
  let [first, left] = [records.length, KEPT_CHANGES];
  for (let index = records.length - 1; left > 0; index--) {
    const record = records[index];
    if (!record || isExpired(record.time, now)) break;
    if (record.undoes) continue;
    first = index;
    left--;
  }
  return first;
}

/**
 * The chain from the record at `from` on. Its first record gets a fresh copy of the file, without text deleted
 * earlier.
 */
export function chainFrom(chain: readonly ChangeRecord[], from: number): ChangeRecord[] {
  const [first, ...rest] = chain.slice(from);
  if (!first) return [];
  return [{ ...first, follows: undefined, outside: difference("", textsAt(chain, from).before) }, ...rest];
}
