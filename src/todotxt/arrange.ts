// Sorts the lines within each section of the file, and finds the splices that move the fewest of them. It works
// on stretches of lines that stay together, because a long file has few of those and an edit must stay quick.
import { joinLines, lineEnding } from "../text/lines.ts";
import { longestIncreasing } from "../text/order.ts";
import { difference, type Splice } from "../text/splice.ts";
import type { TodoTxtDraft } from "./operations.ts";
import { DONE_RANK, type TodoTxtRow } from "./row.ts";
import type { TodoTxtSnapshot } from "./snapshot.ts";

/** In the choice of what stays, a longer stretch counts as this many lines. */
const MOST_COUNTED_LINES = 256;

/** Old rows that follow each other and sort alike, or a single row that is new or was rewritten. */
interface TodoTxtStretch {
  /** The draft's index of the first row. */
  readonly first: number;
  readonly rows: TodoTxtRow[];
}

function sortedStretches(old: TodoTxtSnapshot, { rows, order, points }: TodoTxtDraft): TodoTxtStretch[] {
  // `place` is where a range of rows sorts: its section and then its rank, as one number.
  const ranges: { first: number; end: number; place: number }[] = [];
  let growing: (typeof ranges)[number] | undefined;
  let [section, place] = [0, 0];
  for (let position = 0; position < order.length; position++) {
    const index = order[position] as number;
    const row = rows[index];
    if (!row) continue;
    // An attached line takes the place of the line above it, so a stable sort keeps the two together.
    if (row.sortKey === "divider") {
      section += DONE_RANK + 1;
      place = section;
    } else if (row.sortKey !== "attached" && !(row.irregular && points.has(index))) {
      place = section + row.sortKey;
    }
    const isUnchanged = row === old.rows[index];
    if (isUnchanged && growing?.place === place && growing.end === index) {
      growing.end++;
    } else {
      const range = { first: index, end: index + 1, place };
      ranges.push(range);
      growing = isUnchanged ? range : undefined;
    }
  }
  return ranges
    .sort((a, b) => a.place - b.place)
    .map(({ first, end }) => ({ first, rows: rows.slice(first, end) as TodoTxtRow[] }));
}

/** Gives the last row of each stretch the line ending that its new place needs. */
function mendLineEndings(stretches: readonly TodoTxtStretch[], usual: string, endsInNewline: boolean): void {
  stretches.forEach(({ rows }, position) => {
    const row = rows.at(-1) as TodoTxtRow;
    const next = stretches[position + 1]?.rows[0];
    let ending = next || endsInNewline || row.text === "" ? row.ending || usual : "";
    // A lone CR and the LF of an empty line after it would be read as one ending.
    if (ending === "\r" && next?.text === "" && next.ending === "\n") ending = "\r\n";
    if (ending !== row.ending) rows[rows.length - 1] = { ...row, ending };
  });
}

/** The old indexes of the rows that need not move. The rows of a stretch either all stay or all move. */
function stayingIndexes(stretches: readonly TodoTxtStretch[], oldCount: number): Set<number> {
  const indexes: number[] = [];
  for (const { first, rows } of stretches) {
    const end = Math.min(first + rows.length, first + MOST_COUNTED_LINES, oldCount);
    for (let index = first; index < end; index++) indexes.push(index);
  }
  return new Set(longestIncreasing(indexes, (index) => index));
}

function splicesFor(old: TodoTxtSnapshot, stretches: readonly TodoTxtStretch[]): Splice[] {
  const staying = stayingIndexes(stretches, old.rows.length);
  const splices: Splice[] = [];
  // Between two stretches that stay, the old lines are replaced by those that are new there or have moved there.
  let [firstReplaced, inserted] = [0, ""];
  const replaceUpTo = (index: number): void => {
    if (firstReplaced === index && inserted === "") return;
    splices.push({ start: old.offsetOf(firstReplaced), end: old.offsetOf(index), text: inserted });
  };
  for (const { first, rows } of stretches) {
    if (!staying.has(first)) {
      inserted += joinLines(rows);
      continue;
    }
    replaceUpTo(first);
    // Only the last row of a stretch can differ from the old one.
    const last = first + rows.length - 1;
    const [was, now] = [old.rows[last] as TodoTxtRow, rows.at(-1) as TodoTxtRow];
    if (was !== now) splices.push(...difference(joinLines([was]), joinLines([now]), old.offsetOf(last)));
    [firstReplaced, inserted] = [last + 1, ""];
  }
  replaceUpTo(old.rows.length);
  return splices;
}

/** The rows of the draft in sorted order, and the splices that turn the old text into them. */
export function arrangeTodoTxt(
  old: TodoTxtSnapshot,
  draft: TodoTxtDraft,
): { rows: TodoTxtRow[]; splices: Splice[] } {
  // A file with no final newline stays so. After an add it gets one, because other programs append without looking.
  const lastIndex = old.rows.length - 1;
  const staysUnended =
    old.rows[lastIndex]?.ending === "" &&
    draft.rows[lastIndex] !== undefined &&
    draft.rows.length === old.rows.length;
  const stretches = sortedStretches(old, draft);
  mendLineEndings(stretches, lineEnding(old.source), !staysUnended);
  // `concat` is many times quicker than `flat`, but a call takes only so many arguments.
  const lists = stretches.map((stretch) => stretch.rows);
  const rows = lists.length < 1000 ? ([] as TodoTxtRow[]).concat(...lists) : lists.flat();
  return { rows, splices: splicesFor(old, stretches) };
}
