// Tasks as lines for a person at a terminal.

import { childrenOf, type Progress, progressOf } from "../tasks/family.ts";
import { countsText, type Mark, type Row } from "../tasks/list-rows.ts";
import { isFinished, SYMBOLS } from "../tasks/status.ts";
import type { Status, TaskDocument } from "../tasks/types.ts";
import { printable } from "../text/plain.ts";
import { paint, type Style, shownPath } from "./output.ts";

const BAR_WIDTH = 10;

const STATUS_STYLES: Readonly<Partial<Record<Status, Style>>> = {
  "in-progress": "yellow",
  done: "green",
  failed: "red",
};

const MARK_STYLES: Readonly<Partial<Record<Mark["kind"], Style>>> = {
  priority: "magenta",
  date: "cyan",
  overdue: "red",
  blocked: "red",
};

/** Full only when all is finished, and empty only when nothing is. */
function bar({ finished, total }: Progress): string {
  const filled = finished === 0 ? 0 : Math.max(1, Math.floor((finished / total) * BAR_WIDTH));
  return `${paint("green", "█".repeat(filled))}${paint("dim", "░".repeat(BAR_WIDTH - filled))} ${finished}/${total}`;
}

export function drawRow(doc: TaskDocument, row: Row): string {
  if (row.kind === "folded") return "";
  if (row.kind === "section") return `\n${paint("bold", printable(row.title))}`;
  const { task, depth } = row;
  const box = paint(STATUS_STYLES[task.status], `[${SYMBOLS[task.status]}]`);
  const description = paint(isFinished(task.status) ? "dim" : undefined, printable(task.description));
  const marks = row.marks.map(({ kind, text }) =>
    kind === "progress"
      ? bar(progressOf(childrenOf(doc, task)))
      : paint(MARK_STYLES[kind] ?? "dim", printable(text)),
  );
  return [`${"  ".repeat(depth)}${box} ${paint("dim", task.id)} ${description}`, ...marks].join("  ");
}

export function drawSummary(path: string, { tasks }: TaskDocument): string {
  const progress = tasks.length > 0 ? `${bar(progressOf(tasks))}  ` : "";
  return `${paint("bold", shownPath(path))}  ${progress}${countsText(tasks)}`;
}
