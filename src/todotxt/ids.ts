// Ids for lines that carry none. An id is normally the task's handle, a hash of its creation date and text. That
// fails for a task that was reworded, and for twins, which are tasks with the same handle. So each edit leaves
// claims, which tie the ids of such tasks to their lines.
import { handleOf } from "../tasks/names/ids.ts";
import { groupBy } from "../text/group.ts";
import { recOf } from "./recur.ts";
import { rowsWithHandles, type TodoTxtRow } from "./row.ts";
import type { IdClaim } from "./types.ts";

/** How many claims are kept for lines that are gone. They give an id back after an undo, and keep it from a new task. */
const MOST_PAST_CLAIMS = 200;

/** What must be known besides the text to give each task its id. */
export interface IdMemory {
  /** The most recent come first. */
  readonly claims: readonly IdClaim[];
  /** The handles whose tasks may have some other id. An edit need not look at the ids of any other task. */
  readonly unusualHandles: ReadonlySet<string>;
}

/** `base` itself, and then an endless series of ids that are derived from it. */
export function* idCandidates(base: string): Generator<string, never> {
  yield base;
  for (let attempt = 1; ; attempt++) yield handleOf(`${base} ${attempt}`);
}

/** The ids that the claims give, by the index of the row. `byHandle` holds the indexes of each handle's rows. */
function claimedIds(
  rows: readonly TodoTxtRow[],
  byHandle: ReadonlyMap<string, number[]>,
  claims: readonly IdClaim[],
): Map<number, string> {
  const claimedHandles = new Set(claims.map((claim) => claim.handle));
  const claimedRows = [...claimedHandles].flatMap((handle) => byHandle.get(handle) ?? []);
  const byLine = groupBy(claimedRows, (index) => handleOf(rows[index]?.text ?? ""));

  // Each line takes the most recent claims on its exact text, as many as there are copies of it.
  const accepted = new Map<string, IdClaim[]>([...byLine.keys()].map((line) => [line, []]));
  const taken = new Set<string>();
  for (const claim of claims) {
    const found = accepted.get(claim.line);
    if (!found || found.length === byLine.get(claim.line)?.length || taken.has(claim.id)) continue;
    found.push(claim);
    taken.add(claim.id);
  }
  const ids = new Map<number, string>();
  for (const [line, found] of accepted) {
    found.sort((a, b) => a.nth - b.nth);
    for (const [nth, { id }] of found.entries()) ids.set(byLine.get(line)?.[nth] as number, id);
  }

  // A task that was ticked or ranked by hand is still the same task, unless a twin puts that in doubt.
  for (const { id, handle } of claims) {
    const [only, twin] = byHandle.get(handle) ?? [];
    if (only === undefined || twin !== undefined || ids.has(only) || taken.has(id)) continue;
    ids.set(only, id);
    taken.add(id);
  }
  return ids;
}

/** Gives freshly read `rows` their ids. A row whose id is not its handle is replaced in the array. */
export function assignTodoTxtIds(rows: TodoTxtRow[], claims: readonly IdClaim[]): IdMemory {
  const byHandle = groupBy(rows.keys(), (index) => rows[index]?.handle || undefined);
  const claimed = claimedIds(rows, byHandle, claims);
  const taken = new Set(claimed.values());
  const unusualHandles = new Set(claims.map((claim) => claim.handle));
  for (const [handle, indexes] of byHandle) {
    // Most tasks have no twin and no claim, and their id is their handle already.
    if (indexes.length === 1 && !unusualHandles.has(handle) && !taken.has(handle)) {
      taken.add(handle);
      continue;
    }
    const byText = groupBy(indexes, (index) => rows[index]?.text ?? "");
    for (const [text, identical] of byText) {
      // Twins whose lines differ get their ids from the whole line. If they were numbered in file order,
      // deleting one would pass its id to the next.
      const candidates = idCandidates(byText.size === 1 ? handle : handleOf(`\n${text}`));
      for (const index of identical) {
        let id = claimed.get(index);
        while (id === undefined || (!claimed.has(index) && taken.has(id))) id = candidates.next().value;
        taken.add(id);
        if (id === handle) continue;
        rows[index] = { ...(rows[index] as TodoTxtRow), id };
        unusualHandles.add(handle);
      }
    }
  }
  return { claims, unusualHandles };
}

/** A claim for each row. `rows` must hold every copy of each line, because a claim says which copy it means. */
function claimsFor(rows: readonly TodoTxtRow[]): Map<TodoTxtRow, IdClaim> {
  const claims = new Map<TodoTxtRow, IdClaim>();
  for (const [text, copies] of groupBy(rows, (row) => row.text)) {
    for (const [nth, row] of copies.entries()) {
      claims.set(row, { id: row.id, handle: row.handle, line: handleOf(text), nth });
    }
  }
  return claims;
}

/** What one edit did to the rows. */
interface TodoTxtRowChanges {
  readonly before: readonly TodoTxtRow[];
  readonly after: readonly TodoTxtRow[];
  /** The old rows that it removed or rewrote. */
  readonly replaced: readonly TodoTxtRow[];
  /** The rows that it added or rewrote, as they are now. */
  readonly written: readonly TodoTxtRow[];
}

/** Claims for the lines that the edit took away, where their ids could not be worked out from the text again. */
function pastClaims(
  { unusualHandles }: IdMemory,
  { before, replaced, written }: TodoTxtRowChanges,
): IdClaim[] {
  const newHandles = new Map(written.map((row) => [row.id, row.handle]));
  // After an undo, the claim of a task that this edit made into a twin must not pass to the other twin.
  const nowUnusual = new Set(written.filter((row) => row.id !== row.handle).map((row) => row.handle));
  const remembered = replaced.filter(({ id, handle, task }) => {
    if (unusualHandles.has(handle) || nowUnusual.has(handle) || !newHandles.has(id)) return true;
    // A recurring task's former handle is how it finds a next instance that still has the former words.
    return newHandles.get(id) !== handle && recOf(task) !== undefined;
  });
  if (remembered.length === 0) return [];
  const handles = new Set(remembered.map((row) => row.handle));
  const claims = claimsFor(rowsWithHandles(before, handles));
  return remembered.map((row) => claims.get(row) as IdClaim);
}

/** The claims with which a fresh read of the edited text gives each task the id that it has now. */
export function idMemoryAfter(memory: IdMemory, changes: TodoTxtRowChanges): IdMemory {
  const { after, replaced, written } = changes;
  const earlier = [...pastClaims(memory, changes), ...memory.claims];
  const claimedHandles = new Set(earlier.map((claim) => claim.handle));

  const affected = new Set([...memory.unusualHandles, ...[...replaced, ...written].map((row) => row.handle)]);
  const affectedRows = rowsWithHandles(after, affected);
  const byHandle = groupBy(affectedRows, (row) => row.handle);
  const needingClaims = affectedRows.filter(
    ({ id, handle }) => id !== handle || claimedHandles.has(handle) || byHandle.get(handle)?.length !== 1,
  );
  // If this edit is undone, the rows that it left alone have the better right to their ids, so they go first.
  const writtenIds = new Set(written.map((row) => row.id));
  const current = [...claimsFor(needingClaims).values()].sort(
    (a, b) => Number(writtenIds.has(a.id)) - Number(writtenIds.has(b.id)),
  );

  const distinct = groupBy([...current, ...earlier], ({ id, line }) => id + line);
  const claims = [...distinct.values()]
    .slice(0, current.length + MOST_PAST_CLAIMS)
    .map(([first]) => first as IdClaim);
  return { claims, unusualHandles: new Set(claims.map((claim) => claim.handle)) };
}
