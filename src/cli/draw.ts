// An answer's lines for a person at a terminal. No text from a file reaches it as an escape sequence.
import { Writable } from "node:stream";
import { styleText } from "node:util";
import type { AnswerLine } from "../commands/answer.ts";
import { type ListRow, type RowMark, rowWords, type TaskRow } from "../commands/tasks/rows.ts";
import type { Environment } from "../store/context.ts";
import { isFinished, type Status, SYMBOLS } from "../tasks/line/status.ts";
import type { Task } from "../tasks/types.ts";
import type { Progress } from "../tasks/view/family.ts";
import { printable } from "../text/plain.ts";
import { isTerminal } from "./print.ts";

type TerminalStyle = Parameters<typeof styleText>[0];

const BAR_WIDTH = 10;
const FACT_NAME_WIDTH = 14;

const STATUS_STYLES: Readonly<Partial<Record<Status, TerminalStyle>>> = {
  "in-progress": "yellow",
  done: "green",
  failed: "red",
};

const MARK_STYLES: Readonly<Partial<Record<RowMark["kind"], TerminalStyle>>> = {
  priority: "magenta",
  date: "cyan",
  overdue: "red",
  blocked: "red",
  claim: "yellow",
};

const LINE_STYLES: Readonly<Record<string, TerminalStyle>> = {
  warning: "yellow",
  aside: "dim",
  heading: "bold",
};

const DIFF_STYLES: Readonly<Record<string, TerminalStyle>> = { "+": "green", "-": "red", "@": "cyan" };

/** False in a pipe, or when NO_COLOR is set. */
export let hasColour = false;

/** Asks Node once, since it would look at the stream and the environment again for each word. */
export function decideColour({ FORCE_COLOR }: Environment): void {
  // To answer, Node opens standard error as a stream, which takes 3 ms. A pipe has colour only if that is forced.
  if (!isTerminal("stdout") && FORCE_COLOR === undefined) return;
  hasColour =
    styleText("red", "x", { stream: isTerminal("stdout") ? process.stdout : new Writable() }) !== "x";
}

export function styled(style: TerminalStyle | undefined, text: string): string {
  return style && hasColour ? styleText(style, text, { validateStream: false }) : text;
}

/** Like `printable`, for text whose tabs and line endings matter. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\n\r]+|\r(?!\n)/g, (part) => (part === "\r" ? "\uFFFD" : printable(part)));
}

/** Full only when all is finished, and empty only when nothing is. */
function bar({ finished, total }: Progress): string {
  const filled = finished === 0 ? 0 : Math.max(1, Math.floor((finished / total) * BAR_WIDTH));
  return `${styled("green", "█".repeat(filled))}${styled("dim", "░".repeat(BAR_WIDTH - filled))} ${finished}/${total}`;
}

function drawSummary({
  name,
  progress,
  counts,
}: {
  name: string;
  progress: Progress;
  counts: string;
}): string {
  return `${styled("bold", name)}  ${progress.total > 0 ? `${bar(progress)}  ` : ""}${counts}`;
}

export function drawBox({ status }: Task): string {
  return styled(STATUS_STYLES[status], `[${SYMBOLS[status]}]`);
}

export function drawDescription(row: TaskRow): string {
  return styled(isFinished(row.task.status) ? "dim" : undefined, printable(rowWords(row).text));
}

export function drawMark({ progress }: TaskRow, { kind, text }: RowMark): string {
  return kind === "progress" ? bar(progress) : styled(MARK_STYLES[kind] ?? "dim", printable(text));
}

function drawRow(row: ListRow): string {
  if (row.kind === "file") return `${row.tasks.length > 0 ? "" : "\n"}${drawSummary(row)}`;
  if (row.kind === "folded") return "";
  if (row.kind === "section") return `\n${styled("bold", printable(row.title))}`;
  const start = `${"  ".repeat(row.depth)}${drawBox(row.task)} ${styled("dim", rowWords(row).name)} ${drawDescription(row)}`;
  return [start, ...row.marks.map((mark) => drawMark(row, mark))].join("  ");
}

export function drawLine(line: AnswerLine): string {
  if (typeof line === "string") return printableLines(line);
  if (line.kind === "row") return drawRow(line.row);
  if (line.kind === "fact") return styled("dim", `${line.name} `.padEnd(FACT_NAME_WIDTH)) + line.value;
  if (line.kind === "summary") return drawSummary(line);
  if (line.kind === "file") {
    const remark = line.remark && styled("dim", line.remark);
    return [line.name, styled("cyan", line.fileKind), bar(line.progress), remark].join("  ").trimEnd();
  }
  return styled(LINE_STYLES[line.kind], printable(line.text));
}

/** `isShort` leaves only the lines that changed. */
export function drawDiff(diff: string, isShort: boolean): string[] {
  const lines = printableLines(diff).split("\n").slice(0, -1);
  if (isShort)
    return lines
      .slice(2)
      .flatMap((line) =>
        /^[+-]/.test(line) ? styled(DIFF_STYLES[line.charAt(0)], `${line[0]} ${line.slice(1)}`) : [],
      );
  return lines.map((line) =>
    styled(/^(?:--- a|\+\+\+ b)\//.test(line) ? "bold" : DIFF_STYLES[line.charAt(0)], line),
  );
}
