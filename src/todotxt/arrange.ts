// Sorts the lines within each section of the file, and finds the splices that move the fewest of them.
import { NO_MATCH, unmoved } from "../text/match.ts";
import { difference, type Splice } from "../text/splice.ts";
import type { TodoTxtDraft } from "./operations.ts";
import { DONE_RANK, type TodoTxtRow } from "./row.ts";
import type { TodoTxtSnapshot } from "./snapshot.ts";

/** The draft's indexes of the rows that remain, in sorted order. */
export function sortedRowIndexes({ rows, order, points }: TodoTxtDraft): number[] {
  // A line's place is its section and then its rank, as one number. An attached line takes the place of the
  // line above it, so a stable sort keeps the two together.
  const places = rows.map(() => 0);
  let [section, place] = [0, 0];
  const remaining = order.filter((index) => rows[index] !== undefined);
  for (const index of remaining) {
    const { sortKey, irregular } = rows[index] as TodoTxtRow;
    const isAttached = sortKey === "attached" || (irregular && points.has(index));
    if (sortKey === "divider") {
      section += DONE_RANK + 1;
      place = section;
    } else if (!isAttached) place = section + sortKey;
    places[index] = place;
  }
  return remaining.sort((a, b) => (places[a] as number) - (places[b] as number));
}

/**
 * Gives each row the line ending that its new place needs. A row with none gets the `usual` one, but the
 * last row has none unless `endsInNewline` is set.
 */
export function withLineEndings(
  rows: readonly TodoTxtRow[],
  usual: string,
  endsInNewline: boolean,
): TodoTxtRow[] {
  return rows.map((row, index) => {
    const next = rows[index + 1];
    let ending = next || endsInNewline || row.text === "" ? row.ending || usual : "";
    // A lone CR and the LF of an empty line after it would be read as one ending.
    if (ending === "\r" && next?.text === "" && next.ending === "\n") ending = "\r\n";
    return ending === row.ending ? row : { ...row, ending };
  });
}

/** The splices that turn `old` into `rows`. `origins` gives the draft's index of each of those rows. */
export function rearrangingSplices(
  old: TodoTxtSnapshot,
  rows: readonly TodoTxtRow[],
  origins: readonly number[],
): Splice[] {
  const staying = unmoved(origins.map((index) => (index < old.rows.length ? index : NO_MATCH)));
  const splices: Splice[] = [];
  // Between two rows that stay, the old lines are replaced by those that are new there or have moved there.
  let [firstReplaced, inserted] = [0, ""];
  const replaceUpTo = (index: number): void => {
    if (firstReplaced === index && inserted === "") return;
    splices.push({ start: old.offsetOf(firstReplaced), end: old.offsetOf(index), text: inserted });
  };
  rows.forEach((row, position) => {
    const index = staying[position] as number;
    if (index === NO_MATCH) {
      inserted += row.text + row.ending;
      return;
    }
    replaceUpTo(index);
    const was = old.rows[index] as TodoTxtRow;
    if (was !== row)
      splices.push(...difference(was.text + was.ending, row.text + row.ending, old.offsetOf(index)));
    firstReplaced = index + 1;
    inserted = "";
  });
  replaceUpTo(old.rows.length);
  return splices;
}
