// Paging, for the lists that a model reads: none passes the limit, and each says how to get the rest.
import { TaskError } from "../text/error.ts";
import { count } from "../text/plain.ts";

export const PAGE_LIMIT = 8000;

/** The items from `offset` on. An offset past the end is refused, as an empty page would look like no work. */
export function fromOffset<Value>(items: readonly Value[], offset: number, noun: string): Value[] {
  if (Number.isInteger(offset) && (offset === 0 || (offset > 0 && offset < items.length)))
    return items.slice(offset);
  const reason = `offset ${offset} is outside this list of ${count(items.length, noun)}. Start again with no offset.`;
  throw new TaskError("invalid-argument", reason);
}

/** The first rows whose lines fit in `room` characters. */
export function rowsWithin<Value>(
  rows: Iterable<Value>,
  lineOf: (row: Value) => string,
  room: number,
): Value[] {
  const fit: Value[] = [];
  let left = room;
  for (const row of rows) {
    left -= lineOf(row).length + 1;
    if (left < 0) break;
    fit.push(row);
  }
  return fit;
}

/** The line that leads to the next page, if there is one. */
export function nextPageHint(next: number, total: number): string[] {
  return next < total ? [`${total - next} more not shown: continue with offset ${next}.`] : [];
}
