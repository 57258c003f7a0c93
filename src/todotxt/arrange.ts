// Puts rows in order within each run of lines, and finds the splices that move the fewest of them.
import { joinLines } from "../text/lines.ts";
import { unmoved } from "../text/order.ts";
import { difference, type Splice } from "../text/splice.ts";
import type { Row } from "./row.ts";

/** The indexes of `rows` in sorted order, leaving out the holes of removed rows. */
export function sortedOrder(rows: readonly (Row | undefined)[]): number[] {
  // A row's key is its run and then its rank. An indented row takes the key above it, so a stable sort keeps it there.
  const keys = new Int32Array(rows.length);
  const order: number[] = [];
  let [run, key, inOrder] = [0, 0, true];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!row) continue;
    if (row.role === "fence") run += 32;
    const next = row.role === "indented" ? key : row.role === "head" ? run + 1 + row.rank : run;
    if (next < key) inOrder = false;
    key = next;
    keys[index] = key;
    order.push(index);
  }
  return inOrder ? order : order.sort((a, b) => (keys[a] as number) - (keys[b] as number));
}

/** Gives every row an ending, in place. With `open`, the last has none. */
export function endLines(rows: Row[], usual: string, open: boolean): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as Row;
    let ending = open && index === rows.length - 1 && row.text !== "" ? "" : row.ending || usual;
    // A lone CR and the LF of an empty line after it would be read as one ending.
    if (ending === "\r" && rows[index + 1]?.text === "" && rows[index + 1]?.ending === "\n") ending = "\r\n";
    if (ending !== row.ending) rows[index] = { ...row, ending };
  }
}

/** `order` says for each of `after` which of `before` it was. An index past those is a new row. */
export function splicesFor(
  before: readonly Row[],
  starts: Uint32Array,
  after: readonly Row[],
  order: readonly number[],
): Splice[] {
  const splices: Splice[] = [];
  let [from, to] = [0, 0];
  const replaceUpTo = (oldEnd: number, newEnd: number): void => {
    if (from === oldEnd && to === newEnd) return;
    const [start, end] = [starts[from] as number, starts[oldEnd] as number];
    splices.push({ start, end, text: joinLines(after.slice(to, newEnd)) });
  };
  const stays = unmoved(order.map((was) => (was < before.length ? was : -1)));
  for (let index = 0; index < stays.length; index++) {
    const was = stays[index] as number;
    if (was === -1) continue;
    replaceUpTo(was, index);
    const [old, now] = [before[was] as Row, after[index] as Row];
    if (old !== now) splices.push(...difference(joinLines([old]), joinLines([now]), starts[was]));
    from = was + 1;
    to = index + 1;
  }
  replaceUpTo(before.length, after.length);
  return splices;
}
