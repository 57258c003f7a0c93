// A list on a terminal, in three columns: the names, the tree, and the dates. Only the middle one wraps.
import widthOf from "string-width";
import wrap from "wrap-ansi";
import type { AnswerLine } from "../commands/answer.ts";
import { type RowMark, rowWords, type TaskRow } from "../commands/tasks/rows.ts";
import { drawBox, drawDescription, drawLine, drawMark, styled } from "./draw.ts";

const GAP = 2;
const BOX_WIDTH = "[x] ".length;
/** However deep a task is and however long the names are, its text gets this much. */
const NARROWEST_TEXT = 10;

interface RowCells {
  readonly row: TaskRow;
  readonly name: string;
  readonly text: string;
  readonly date: string;
}

const widest = (widths: readonly number[]): number =>
  widths.reduce((most, width) => Math.max(most, width), 0);
const padded = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - widthOf(text)));

/** Of several dates, the last has the column, which is the due date if there is one. */
function cellsOf(row: TaskRow): RowCells {
  const date = row.marks.findLast(({ kind }) => kind === "date" || kind === "overdue");
  // A no-break space keeps a progress bar and its figures on one line.
  const drawn = (mark: RowMark): string =>
    mark.kind === "progress"
      ? drawMark(row, mark).replace(" ", "\u00A0")
      : drawMark(row, { ...mark, text: mark.near ?? mark.text });
  const text = [drawDescription(row), ...row.marks.filter((mark) => mark !== date).map(drawn)].join("  ");
  return { row, name: rowWords(row).name, text, date: date ? drawn(date) : "" };
}

export function drawInColumns(lines: readonly AnswerLine[], columns: number): string[] {
  const all = lines.map((line) =>
    typeof line !== "string" && line.kind === "row" && line.row.kind === "task"
      ? cellsOf(line.row)
      : undefined,
  );
  const rows = all.filter((cells) => cells !== undefined);
  const nameWidth = Math.min(widest(rows.map(({ name }) => widthOf(name))), Math.floor(columns / 3)) + GAP;
  const dateWidth = widest(rows.map(({ date }) => (date ? widthOf(date) + GAP : 0)));
  const treeWidth = widest(rows.map(({ row, text }) => 2 * row.depth + BOX_WIDTH + widthOf(text)));
  const datesAt = Math.min(nameWidth + treeWidth, columns - dateWidth);

  function drawCells({ row, name, text, date }: RowCells): string {
    // On a narrow terminal, only a row that has a date gives up room for one.
    const isCramped = datesAt - nameWidth < 3 * NARROWEST_TEXT;
    const end = isCramped ? columns - (date ? widthOf(date) + GAP : 0) : datesAt;
    const indent = Math.max(0, Math.min(2 * row.depth, end - nameWidth - BOX_WIDTH - NARROWEST_TEXT));
    const start = nameWidth + indent + BOX_WIDTH;
    const [first = "", ...rest] = wrap(text, Math.max(NARROWEST_TEXT, end - start), { hard: true }).split(
      "\n",
    );
    // A name that is too long for its column has a line to itself.
    const label =
      styled("dim", name) +
      (widthOf(name) > nameWidth - GAP
        ? `\n${" ".repeat(nameWidth)}`
        : " ".repeat(nameWidth - widthOf(name)));
    const withDate = date ? `${padded(first, end - start)}${" ".repeat(GAP)}${date}` : first;
    return [
      `${label}${" ".repeat(indent)}${drawBox(row.task)} ${withDate}`,
      ...rest.map((line) => " ".repeat(start) + line),
    ].join("\n");
  }

  return lines.map((line, at) => {
    const cells = all[at];
    return cells ? drawCells(cells) : wrap(drawLine(line), columns, { trim: false });
  });
}
