// Everything the command line prints goes through here, as text or as JSON.
import type { Answer } from "../commands/answer.ts";
import { relativeName } from "../commands/file-name.ts";
import { unifiedDiff } from "../text/diff.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { drawDiff, drawLine, printableLines } from "./draw.ts";

/** The three streams and what runs on them, so that a test can run the program without a process. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** Hands the streams to the MCP server. */
  serve(
    workspace: Workspace,
    choices: { version: string; root: string | undefined; name: string | undefined },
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

export function printAnswer(
  terminal: Terminal,
  workspace: Workspace,
  flags: GlobalFlags,
  answer: Answer,
): void {
  const { json, dryRun = false } = flags;
  const { data, change, changes = change && [change], remarks = [] } = answer;
  const diff = changes
    ?.map(({ path, source, splices }) => unifiedDiff(source, splices, relativeName(workspace, path)))
    .join("");
  if (json) {
    const changed = changes && { ...(change && { file: change.path }), changed: diff !== "", dryRun, diff };
    write(terminal.out, [toJson({ ...changed, ...data })]);
    return;
  }
  const lines = answer.lines.map(drawLine);
  // A dry run prints only the diff on standard output, so that it can be piped.
  if (changes && dryRun) write(terminal.err, [`Dry run, nothing written. ${lines.splice(0).join("\n")}`]);
  // After the long diff of several files, what was said before it would have scrolled away.
  const drawn = drawDiff(diff ?? "");
  write(terminal.out, change ? [...lines, ...drawn] : [...drawn, ...lines]);
  write(terminal.err, remarks.map(drawLine));
}
