// The colours of a list's rows, for tool results, the widget and the pane alike.
import { type ListRow, type RowMark, rowText, rowWords, type TaskRow } from "../../commands/tasks/rows.ts";
import { isFinished, SYMBOLS } from "../../tasks/line/status.ts";
import type { Status } from "../../tasks/types.ts";
import { clip } from "../../text/plain.ts";
import type { Color, StyledText } from "../paint.ts";

const LONGEST_DESCRIPTION = 300;

const BOXES: Readonly<Record<Status, Color>> = {
  open: "muted",
  "in-progress": "accent",
  done: "success",
  failed: "error",
  cancelled: "dim",
};

const MARKS: Readonly<Record<RowMark["kind"], Color>> = {
  progress: "accent",
  priority: "warning",
  date: "muted",
  overdue: "error",
  blocked: "warning",
  order: "muted",
  claim: "accent",
  more: "muted",
  place: "dim",
};

const mustBeSeen = ({ kind }: RowMark): boolean => kind === "claim" || kind === "overdue" || kind === "date";

/** In a pane, which is drawn anew as time passes, near dates are in words. They and the holder come first. */
function paneMarks({ marks }: TaskRow): RowMark[] {
  return [...marks.filter(mustBeSeen), ...marks.filter((mark) => !mustBeSeen(mark))].map((mark) => ({
    ...mark,
    text: mark.near ?? mark.text,
  }));
}

const drawMarks = (marks: readonly RowMark[]): StyledText[] =>
  marks.map(({ kind, text, brief }) => ({
    text: `  ${text}`,
    brief: brief && `  ${brief}`,
    color: MARKS[kind],
  }));

/** A card of the kanban: its text, and below that what else there is to know. Its column tells its status. */
export function drawCard(row: TaskRow): { line: StyledText[]; detail: StyledText[] } {
  const { name, text } = rowWords(row);
  const { status, label } = row.task;
  const marks = paneMarks(row).map(({ kind, text, onCard = text }, at) => ({
    text: at > 0 ? ` · ${onCard}` : onCard,
    color: MARKS[kind],
  }));
  return {
    line: [
      ...(row.task.name === label || row.prefix
        ? [{ text: row.task.name === label ? `${name} ` : `${row.prefix} `, color: "muted" } as const]
        : []),
      { text: clip(text, LONGEST_DESCRIPTION), color: isFinished(status) ? "muted" : "text" },
    ],
    detail: marks,
  };
}

/** `arrow` is given in a pane. It stands before a task's box, and shows whether it is folded. */
export function drawListRow(row: ListRow, arrow = ""): StyledText[] {
  if (row.kind === "section" || row.kind === "file")
    return [{ text: rowText(row), color: "mdHeading", bold: true }];
  if (row.kind === "folded") return [{ text: rowText(row), color: "dim" }];
  const { status, label } = row.task;
  const { name, text } = rowWords(row);
  // People know a task by its label, so that leads. An id means nothing to them, so it goes last.
  const leads = row.task.name === label;
  return [
    { text: "  ".repeat(row.depth) + arrow, color: "dim" },
    { text: `[${SYMBOLS[status]}] `, color: BOXES[status] },
    ...(leads ? [{ text: `${name} `, color: "muted" } as const] : []),
    {
      text: clip(text, LONGEST_DESCRIPTION),
      color: isFinished(status) ? "muted" : "text",
      shrinks: row.marks.some(mustBeSeen),
    },
    ...drawMarks(arrow ? paneMarks(row) : row.marks),
    ...(leads ? [] : [{ text: `  ${name}`, brief: arrow ? "" : undefined, color: "dim" } as const]),
  ];
}
