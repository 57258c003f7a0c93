// The rows of a text, with the little that an edit must know of all of them in flat columns.
// Searching and copying those is native work, so an edit hardly slows as the file grows.
import { needsRepair, type Row } from "./row.ts";

export interface Table {
  readonly rows: readonly Row[];
  /** The offset of each row, and last the length of the text. */
  readonly starts: Uint32Array;
  readonly keys: Uint8Array;
  /** The buckets of the ids and of the handles. */
  readonly ids: Uint16Array;
  readonly handles: Uint16Array;
  /** The indexes of the rows that a write repairs. */
  readonly lapses: readonly number[];
}

/** The old rows from `from` up to `to`. With `row`, it is one row, written anew; a new one has the next index. */
export interface Piece {
  readonly from: number;
  readonly to: number;
  readonly row?: Row | undefined;
}

const BUCKETS = 16_381;

function bucketOf(id: string): number {
  return id === "" ? 0 : (id.charCodeAt(0) * 3844 + id.charCodeAt(1) * 62 + id.charCodeAt(2)) % BUCKETS;
}

function blank(rows: readonly Row[], offset: number, lapses: readonly number[]): Table {
  const { length } = rows;
  const starts = new Uint32Array(length + 1);
  starts[0] = offset;
  const [ids, handles] = [new Uint16Array(length), new Uint16Array(length)];
  return { rows, starts, keys: new Uint8Array(length), ids, handles, lapses };
}

function enter({ starts, keys, ids, handles }: Table, index: number, row: Row): void {
  starts[index + 1] = (starts[index] as number) + row.text.length + row.ending.length;
  keys[index] = row.key;
  ids[index] = bucketOf(row.id);
  handles[index] = bucketOf(row.handle);
}

/** `offset` is where the first row starts. */
export function tableOf(rows: readonly Row[], offset: number): Table {
  const lapses = [...rows.keys()].filter((index) => needsRepair(rows[index] as Row));
  const table = blank(rows, offset, lapses);
  for (const [index, row] of rows.entries()) enter(table, index, row);
  return table;
}

export function rowsIn({ rows }: Table, { from, to, row }: Piece): Row[] {
  return row ? [row] : rows.slice(from, to);
}

/** `flat` copies item by item and `concat` in bulk, but that takes only so many arguments. */
function joined(lists: Row[][]): Row[] {
  return lists.length < 1000 ? ([] as Row[]).concat(...lists) : lists.flat();
}

/** The table that `pieces` make, which have been repaired. */
export function assemble(old: Table, pieces: readonly Piece[]): Table {
  const table = blank(joined(pieces.map((piece) => rowsIn(old, piece))), old.starts[0] as number, []);
  let at = 0;
  for (const { from, to, row } of pieces) {
    if (row) enter(table, at, row);
    else {
      for (const name of ["keys", "ids", "handles"] as const)
        table[name].set(old[name].subarray(from, to), at);
      const shift = (table.starts[at] as number) - (old.starts[from] as number);
      for (let step = 1; step <= to - from; step++) {
        table.starts[at + step] = (old.starts[from + step] as number) + shift;
      }
    }
    at += to - from;
  }
  return table;
}

/** The index of the row that has exactly this id, else -1. */
export function indexOfExact({ rows, ids }: Table, id: string): number {
  let index = -1;
  do index = ids.indexOf(bucketOf(id), index + 1);
  while (index !== -1 && rows[index]?.id !== id);
  return index;
}

/** The index of the row with this id: exactly, else ignoring case if only one matches. -1 if there is none. */
export function indexOfId(table: Table, id: unknown): number {
  if (typeof id !== "string" || id === "") return -1;
  const exact = indexOfExact(table, id);
  if (exact !== -1) return exact;
  const isAlike = (row: Row): boolean => row.id.toLowerCase() === id.toLowerCase();
  return table.rows.filter(isAlike).length === 1 ? table.rows.findIndex(isAlike) : -1;
}

/** The rows that have one of the `wanted` handles, in file order. */
export function withHandles({ rows, handles }: Table, wanted: ReadonlySet<string>): Row[] {
  const buckets = new Uint8Array(BUCKETS);
  for (const handle of wanted) buckets[bucketOf(handle)] = 1;
  const found: Row[] = [];
  for (let index = 0; index < handles.length; index++) {
    if (buckets[handles[index] as number] === 0) continue;
    const row = rows[index] as Row;
    if (wanted.has(row.handle)) found.push(row);
  }
  return found;
}
