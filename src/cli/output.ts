// Everything the CLI prints goes through here: as text or as JSON, and never as a terminal escape from a file.
import { relative, sep } from "node:path";
import { styleText } from "node:util";
import type { Command } from "commander";
import { unifiedDiff } from "../text/diff.ts";
import { printable } from "../text/plain.ts";
import type { Splice } from "../text/splice.ts";

export interface GlobalFlags {
  file?: string;
  json?: boolean;
  dryRun?: boolean;
}

export type Style = Parameters<typeof styleText>[0];

/** Colours safe text on a terminal. Node leaves it plain in a pipe, or when NO_COLOR is set. */
export function paint(style: Style | undefined, text: string): string {
  return style ? styleText(style, text, { stream: process.stdout }) : text;
}

/** Like `printable`, for text whose tabs and line endings matter. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\n\r]+|\r(?!\n)/g, (part) => (part === "\r" ? "\uFFFD" : printable(part)));
}

export function flagsOf<Flags = object>(command: Command): Flags & GlobalFlags {
  return command.optsWithGlobals() as Flags & GlobalFlags;
}

/** The path as the user would type it here. */
export function shownPath(path: string): string {
  return printable(relative(process.cwd(), path).split(sep).join("/")) || ".";
}

/** Absent values are `null`, so that every object of a kind has the same keys. */
export function toJson(data: unknown): string {
  const escapeControl = (control: string): string =>
    `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(data, (_, value) => value ?? null, 2).replace(/[\u007F-\u009F]/g, escapeControl);
}

/** Prints a command's result. `lines` must be safe already, and is not called for JSON. */
export function print({ json }: GlobalFlags, data: object, lines: () => readonly string[]): void {
  const text = json ? toJson(data) : lines().join("\n");
  if (text !== "") process.stdout.write(`${text}\n`);
}

/** What a change did to one file, or would do. */
export interface Outcome {
  readonly path: string;
  /** The text before. */
  readonly source: string;
  readonly splices: readonly Splice[];
  /** What happened, in words. */
  readonly account: readonly string[];
  /** Further keys for JSON. */
  readonly data?: object;
}

const DIFF_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "cyan" };

/** A dry run prints only the diff, so that it can be piped. */
export function printOutcome(flags: GlobalFlags, { path, source, splices, account, data }: Outcome): void {
  const { dryRun = false } = flags;
  const diff = unifiedDiff(source, splices, shownPath(path));
  if (dryRun && !flags.json) console.error(`Dry run, nothing written. ${account.map(printable).join("\n")}`);
  print(flags, { file: path, changed: splices.length > 0, dryRun, diff, ...data }, () => [
    ...(dryRun ? [] : account.map(printable)),
    ...printableLines(diff)
      .split("\n")
      .slice(0, -1)
      .map((line, index) => paint(index < 2 ? "bold" : DIFF_STYLES[line.charAt(0)], line)),
  ]);
}
