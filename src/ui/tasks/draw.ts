// The colours of a list's rows, for tool results, the widget and the pane alike.
import { type ListRow, type RowMark, rowText, rowWords } from "../../commands/tasks/rows.ts";
import { isFinished, SYMBOLS } from "../../tasks/status.ts";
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

/** `arrow` stands before a task's box, and shows whether it is folded. */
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
    { text: clip(text, LONGEST_DESCRIPTION), color: isFinished(status) ? "muted" : "text" },
    ...row.marks.map((mark) => ({ text: `  ${mark.text}`, color: MARKS[mark.kind] })),
    ...(leads ? [] : [{ text: `  ${name}`, color: "dim" } as const]),
  ];
}
