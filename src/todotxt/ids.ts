// Ids for lines that carry none. An id is a hash of the task's creation date and description. That is not
// enough for a task that was reworded or has a twin, so each edit leaves claims that tie those to their lines.

import { handleOf } from "../tasks/ids.ts";
import { groupBy } from "../text/group.ts";
import type { Row } from "./row.ts";
import { type Table, withHandles } from "./table.ts";
import type { IdClaim } from "./types.ts";

/** Claims for lines that are gone: they give an id back after an undo, and keep it from a new task. */
const KEPT_SPENT = 200;

export interface Identities {
  /** The most recent first. */
  readonly claims: readonly IdClaim[];
  /** The handles whose rows may have another id than their handle. Nearly all others cost an edit nothing. */
  readonly watched: ReadonlySet<string>;
}

/** `base` itself, and then ever more ids that follow from it. */
export function* candidates(base: string): Generator<string, never> {
  yield base;
  for (let attempt = 1; ; attempt++) yield handleOf(`${base} ${attempt}`);
}

/** The ids that claims give, by the index of the row. `twins` holds the indexes of each handle. */
function claimedIds(
  rows: readonly Row[],
  twins: ReadonlyMap<string, number[]>,
  claims: readonly IdClaim[],
): Map<number, string> {
  const claimed = [...new Set(claims.map((claim) => claim.handle))].flatMap((key) => twins.get(key) ?? []);
  const lines = groupBy(claimed, (index) => handleOf(rows[index]?.text ?? ""));
  const winners = new Map<string, IdClaim[]>([...lines.keys()].map((line) => [line, []]));
  const taken = new Set<string>();
  for (const claim of claims) {
    const found = winners.get(claim.line);
    if (!found || found.length === lines.get(claim.line)?.length || taken.has(claim.id)) continue;
    found.push(claim);
    taken.add(claim.id);
  }
  const ids = new Map<number, string>();
  for (const [line, found] of winners) {
    found.sort((a, b) => a.nth - b.nth);
    for (const [nth, { id }] of found.entries()) ids.set(lines.get(line)?.[nth] as number, id);
  }
  // A task that was ticked or ranked by hand is still the same task, if no twin puts that in doubt.
  for (const { id, handle } of claims) {
    const [only, twin] = twins.get(handle) ?? [];
    if (only === undefined || twin !== undefined || ids.has(only) || taken.has(id)) continue;
    ids.set(only, id);
    taken.add(id);
  }
  return ids;
}

/** Settles the ids of freshly read `rows`, in place. */
export function identify(rows: Row[], claims: readonly IdClaim[]): Identities {
  const handleAt = (index: number): string => rows[index]?.handle ?? "";
  const twins = groupBy(rows.keys(), handleAt);
  twins.delete("");
  const ids = claimedIds(rows, twins, claims);
  const taken = new Set(ids.values());
  const watched = new Set(claims.map((claim) => claim.handle));
  for (const [handle, indexes] of twins) {
    // The usual case: a task with no twin and no claim has its handle already.
    if (indexes.length === 1 && !watched.has(handle) && !taken.has(handle)) {
      taken.add(handle);
      continue;
    }
    const alike = groupBy(indexes, (index) => rows[index]?.text ?? "");
    for (const [text, identical] of alike) {
      // Twins that differ are never numbered: taking one away would pass its id to the next.
      const next = candidates(alike.size === 1 ? handle : handleOf(`\n${text}`));
      for (const index of identical) {
        let id = ids.get(index);
        while (id === undefined || (!ids.has(index) && taken.has(id))) id = next.next().value;
        taken.add(id);
        if (id === handle) continue;
        rows[index] = { ...(rows[index] as Row), id };
        watched.add(handle);
      }
    }
  }
  return { claims, watched };
}

function claimsOf(rows: readonly Row[]): Map<Row, IdClaim> {
  const identical = [...groupBy(rows, (row) => row.text)];
  return new Map(
    identical.flatMap(([text, twins]) =>
      twins.map((row, nth) => [row, { id: row.id, handle: row.handle, line: handleOf(text), nth }] as const),
    ),
  );
}

/** What one edit did. `gone` are the old rows that it removed or rewrote, and `made` the rows that it wrote. */
export interface Turnover {
  readonly before: Table;
  readonly after: Table;
  readonly gone: readonly Row[];
  readonly made: readonly Row[];
}

/** The claims with which a fresh read of `after` gives the ids that it has now. */
export function reclaim(
  { claims, watched }: Identities,
  { before, after, gone, made }: Turnover,
): Identities {
  const near = withHandles(after, new Set([...watched, ...[...gone, ...made].map((row) => row.handle)]));
  const handles = groupBy(near, (row) => row.handle);
  const living = new Set(made.map((row) => row.id));
  const lost = gone.filter((row) => watched.has(row.handle) || !living.has(row.id));
  const lostHandles = new Set(lost.map((row) => row.handle));
  const former = claimsOf(lost.length > 0 ? withHandles(before, lostHandles) : []);
  const earlier = [...lost.map((row) => former.get(row) as IdClaim), ...claims];

  const contested = new Set(earlier.map((claim) => claim.handle));
  const needy = near.filter(
    ({ id, handle }) => id !== handle || contested.has(handle) || handles.get(handle)?.length !== 1,
  );
  // If this edit is undone, the rows that it left alone have the better right to their ids.
  const live = [...claimsOf(needy).values()].sort(
    (a, b) => Number(living.has(a.id)) - Number(living.has(b.id)),
  );
  const distinct = groupBy([...live, ...earlier], ({ id, line }) => id + line);
  const next = [...distinct.values()].slice(0, live.length + KEPT_SPENT).map(([first]) => first as IdClaim);
  return { claims: next, watched: new Set(next.map((claim) => claim.handle)) };
}
