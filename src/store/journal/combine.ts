// A file that is changed both inside and outside a sandbox has a journal in each state folder. Each may hold
// changes that the other lacks, so this makes one chain of them.
import { splicesBetween } from "../../text/match.ts";
import type { ChangeRecord } from "./file.ts";
import { textsAt } from "./versions.ts";

/** Changes, oldest first. Each one's `follows` is the id of the one before. */
type RecordChain = readonly ChangeRecord[];

/** Every record of both chains once. Each chain keeps its own order, and otherwise the earlier time goes first. */
export function interleave(one: RecordChain, other: RecordChain): ChangeRecord[] {
  const idsOfOne = new Set(one.map(({ id }) => id));
  const shared = new Set(other.map(({ id }) => id).filter((id) => idsOfOne.has(id)));
  // A shared record waits until it is next in both chains.
  const comesFirst = (a: ChangeRecord, b: ChangeRecord): boolean =>
    shared.has(a.id) === shared.has(b.id) ? a.time <= b.time : shared.has(b.id);

  const taken = new Map<string, ChangeRecord>();
  const [restOfOne, restOfOther] = [one.toReversed(), other.toReversed()];
  const nextOf = (rest: ChangeRecord[]): ChangeRecord | undefined => {
    while (rest.length > 0 && taken.has((rest.at(-1) as ChangeRecord).id)) rest.pop();
    return rest.at(-1);
  };
  for (;;) {
    const [a, b] = [nextOf(restOfOne), nextOf(restOfOther)];
    const next = a && (!b || comesFirst(a, b)) ? a : b;
    if (!next) return [...taken.values()];
    taken.set(next.id, next);
  }
}

/**
 * Makes a chain of `records`, each of which is in one of `sources`. A record's `outside` is relative to the record
 * before it. So when X comes between A and B, B's `outside` is worked out again from the text after X.
 */
export function relink(records: readonly ChangeRecord[], sources: readonly RecordChain[]): ChangeRecord[] {
  const textsOf = (record: ChangeRecord): { before: string; after: string } => {
    const source = sources.find((chain) => chain.includes(record)) ?? [];
    return textsAt(source, source.indexOf(record));
  };
  return records.map((record, index) => {
    const previous = records[index - 1];
    if (record.follows === previous?.id) return record;
    const outside = splicesBetween(previous ? textsOf(previous).after : "", textsOf(record).before);
    return { ...record, follows: previous?.id, outside };
  });
}
