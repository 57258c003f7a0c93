// Everything the command line prints goes through here, as text or as JSON.

import type { Answer, AnswerLine } from "../commands/answer.ts";
import type { Arguments } from "../commands/definition.ts";
import { diffNames } from "../commands/file-name.ts";
import { unifiedDiff } from "../text/diff.ts";
import { asOneWord } from "../workspace/files/path-parts.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { drawDiff, drawLine, printableLines } from "./draw.ts";

/** The three streams and what runs on them, so that a test can run the program without a process. */
export interface Terminal {
  /** The width of standard output, if it is a terminal. */
  readonly columns?: number | undefined;
  out(text: string): void;
  err(text: string): void;
  /** Whether standard error is a terminal, where a line of progress can be written over. */
  readonly showsProgress?: boolean | undefined;
  /** Hands the streams to the MCP server. */
  serve(
    workspace: Workspace,
    choices: { version: string; root: string | undefined; name: string | undefined; markdown: boolean },
  ): Promise<void>;
  /** Hands the terminal to the full-screen view, until the person leaves it. */
  showUi(
    workspace: Workspace,
    choices: { file: string[] | undefined; filters: Arguments; kanban: boolean },
  ): Promise<void>;
  hasPipedInput(): boolean;
  readInput(): Promise<Uint8Array>;
  /** Gives up on input that has not ended. */
  closeInput(): void;
}

export interface GlobalFlags {
  file?: string[];
  as?: string;
  lease?: string;
  json?: boolean;
  quiet?: boolean;
  dryRun?: boolean;
}

/** Absent values are `null`, so that every object of a kind has the same keys. */
function toJson(data: unknown): string {
  const escapeControl = (control: string): string =>
    `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(data, (_, value) => value ?? null, 2).replace(/[\u007F-\u009F]/g, escapeControl);
}

function write(stream: (text: string) => void, lines: readonly string[]): void {
  if (lines.length > 0) stream(`${lines.join("\n")}\n`);
}

export function printError(terminal: Terminal, { json }: GlobalFlags, code: string, message: string): void {
  write(terminal.err, [
    json ? toJson({ error: { code, message } }) : `remark-tasks: ${printableLines(message)}`,
  ]);
}

/** What `--quiet` prints: the names of the tasks that were acted on, or else of those that are listed. */
function namesIn({ data, prefixOf }: Answer): string[] {
  type Named = {
    readonly id: string;
    readonly name?: string;
    readonly file: string;
    readonly addedOn?: string;
  };
  const { task, named, added, tasks } = data as {
    task?: Named | null;
    named?: Named[];
    added?: Named[];
    tasks?: Named[];
  };
  return (named ?? (added?.length ? added : task ? [task] : (tasks ?? []))).flatMap(
    // No command here could act on a task that only another copy has.
    ({ id, name = id, file, addedOn }) =>
      addedOn === undefined ? asOneWord(prefixOf?.(file) ?? "") + name : [],
  );
}

const isWarning = (line: AnswerLine): boolean => typeof line !== "string" && line.kind === "warning";

export async function printAnswer(
  terminal: Terminal,
  workspace: Workspace,
  flags: GlobalFlags,
  answer: Answer,
): Promise<void> {
  const { json, quiet, dryRun = false } = flags;
  const { data, change, changes = change && [change], remarks = [] } = answer;
  const names = diffNames(workspace, changes?.map(({ path }) => path) ?? []);
  const diff = changes
    ?.map(({ source, splices, removed }, at) => unifiedDiff(source, splices, names[at], removed))
    .join("");
  if (json || answer.text !== undefined) write(terminal.err, remarks.filter(isWarning).map(drawLine));
  if (json) {
    const changed = changes && { ...(change && { file: change.path }), changed: diff !== "", dryRun, diff };
    write(terminal.out, [toJson({ ...changed, ...data })]);
    return;
  }
  if (answer.text !== undefined) {
    terminal.out(terminal.columns ? printableLines(answer.text).replace(/[^\n]$/, "$&\n") : answer.text);
    return;
  }
  if (quiet) {
    write(terminal.out, namesIn(answer));
    write(terminal.err, [...answer.lines, ...remarks].filter(isWarning).map(drawLine));
    return;
  }
  const { columns } = terminal;
  const has = (kind: string): boolean =>
    [...answer.lines, ...remarks].some((line) => typeof line !== "string" && line.kind === kind);
  const draw = has("problems") ? (await import("./problems.ts")).drawWithProblems : drawLine;
  const lines =
    columns && has("row")
      ? (await import("./columns.ts")).drawInColumns(answer.lines, columns)
      : answer.lines.map(draw);
  // A dry run prints only the diff on standard output, so that it can be piped.
  if (changes && dryRun) write(terminal.err, [`Dry run, nothing written. ${lines.splice(0).join("\n")}`]);
  const drawn = drawDiff(diff ?? "", Boolean(columns && change && !dryRun));
  // After the long diff of several files, what was said before it would have scrolled away.
  write(terminal.out, change ? [...lines, ...drawn] : [...drawn, ...lines]);
  write(terminal.err, remarks.map(draw));
}
