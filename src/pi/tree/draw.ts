// The colours of a list's rows, for tool results, the widget and the pane alike.
import type { ThemeColor } from "@mariozechner/pi-coding-agent";
import { type Mark, type Row, rowText } from "../../tasks/list-rows.ts";
import { isFinished, SYMBOLS } from "../../tasks/status.ts";
import type { Status } from "../../tasks/types.ts";
import { clip } from "../../text/plain.ts";
import type { Piece } from "../paint.ts";

const LONGEST_DESCRIPTION = 300;

const BOXES: Readonly<Record<Status, ThemeColor>> = {
  open: "muted",
  "in-progress": "accent",
  done: "success",
  failed: "error",
  cancelled: "dim",
};

const MARKS: Readonly<Record<Mark["kind"], ThemeColor>> = {
  progress: "accent",
  priority: "warning",
  date: "muted",
  overdue: "error",
  blocked: "warning",
  more: "muted",
  place: "dim",
};

/** `twisty` stands before a task's box. */
export function drawRow(row: Row, twisty = ""): Piece[] {
  if (row.kind === "section") return [{ text: rowText(row), color: "mdHeading", bold: true }];
  if (row.kind === "folded") return [{ text: rowText(row), color: "dim" }];
  const { id, status, description } = row.task;
  return [
    { text: "  ".repeat(row.depth) + twisty, color: "dim" },
    { text: `[${SYMBOLS[status]}] `, color: BOXES[status] },
    { text: clip(description, LONGEST_DESCRIPTION), color: isFinished(status) ? "muted" : "text" },
    ...row.marks.map((mark) => ({ text: `  ${mark.text}`, color: MARKS[mark.kind] })),
    { text: `  ${id}`, color: "dim" },
  ];
}

export function drawNote(text: string): Piece[] {
  return [{ text, color: text.startsWith("Warning") ? "warning" : "toolOutput" }];
}
