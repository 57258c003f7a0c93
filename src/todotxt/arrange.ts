// Puts rows in order within each run of lines, and finds the splices that move the fewest of them.
import { joinLines } from "../text/lines.ts";
import { unmoved } from "../text/match.ts";
import { difference, type Splice } from "../text/splice.ts";
import { FENCE, INDENTED, type Row } from "./row.ts";
import { type Piece, rowsIn, type Table } from "./table.ts";

/** By index: a row that is rewritten or new, or `undefined` for one that is removed. */
export type Changes = ReadonlyMap<number, Row | undefined>;

const CHANGED = 255;
/** When choosing what stays, a longer piece counts as this many lines, so that few lines are compared. */
const HEAVIEST = 256;

/** The rows with `changes` made, in sorted order. `length` counts the new rows too. */
export function sortedPieces(table: Table, changes: Changes, length: number): Piece[] {
  const keys = new Uint8Array(length);
  keys.set(table.keys);
  for (const index of changes.keys()) keys[index] = CHANGED;

  // A piece sorts by its run and then its rank. An indented one takes the place above it, so a stable sort keeps it there.
  const pieces: (Piece & { place: number })[] = [];
  let [run, place] = [0, 0];
  for (let from = 0, to = 1; from < length; from = to++) {
    const row = changes.get(from);
    const key = row?.key ?? (keys[from] as number);
    if (key === CHANGED) continue;
    while (!row && to < length && keys[to] === key) to++;
    if (key === FENCE) run += INDENTED;
    if (key !== INDENTED) place = run + key;
    pieces.push({ from, to, row, place });
  }

  const merged: Piece[] = [];
  for (const piece of pieces.sort((a, b) => a.place - b.place)) {
    const last = merged.at(-1);
    if (last?.to !== piece.from || last.row || piece.row) merged.push(piece);
    else merged[merged.length - 1] = { from: last.from, to: piece.to };
  }
  return merged;
}

/** Gives the last row of each piece the ending that its new place needs. With `open`, the very last has none. */
export function withEndings(table: Table, pieces: readonly Piece[], usual: string, open: boolean): Piece[] {
  return pieces.flatMap((piece, index) => {
    const { from, to } = piece;
    const row = piece.row ?? (table.rows[to - 1] as Row);
    const following = pieces[index + 1];
    const next = following && (following.row ?? table.rows[following.from]);
    let ending = open && !next && row.text !== "" ? "" : row.ending || usual;
    // A lone CR and the LF of an empty line after it would be read as one ending.
    if (ending === "\r" && next?.text === "" && next.ending === "\n") ending = "\r\n";
    if (ending === row.ending) return piece;
    const ended = { from: to - 1, to, row: { ...row, ending } };
    return from < to - 1 ? [{ from, to: to - 1 }, ended] : ended;
  });
}

/** The first indexes of the pieces that need not move. */
function staying(pieces: readonly Piece[], oldCount: number): Set<number> {
  const indexes: number[] = [];
  for (const { from, to } of pieces) {
    for (let index = from; index < Math.min(to, from + HEAVIEST, oldCount); index++) indexes.push(index);
  }
  return new Set(unmoved(indexes));
}

export function splicesFor(table: Table, pieces: readonly Piece[]): Splice[] {
  const { rows, starts } = table;
  const stays = staying(pieces, rows.length);
  const splices: Splice[] = [];
  let [done, text] = [0, ""];
  const replaceUpTo = (index: number): void => {
    if (done < index || text !== "")
      splices.push({ start: starts[done] ?? 0, end: starts[index] ?? 0, text });
  };
  for (const piece of pieces) {
    const { from, to, row } = piece;
    if (stays.has(from)) {
      replaceUpTo(from);
      if (row) splices.push(...difference(joinLines(rows.slice(from, to)), joinLines([row]), starts[from]));
      [done, text] = [to, ""];
    } else text += joinLines(rowsIn(table, piece));
  }
  replaceUpTo(rows.length);
  return splices;
}
