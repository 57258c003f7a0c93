// Adds one table to a TOML settings file, or takes it out. smol-toml drops comments, so it only reads and checks.
import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { TaskError } from "../../text/error.ts";
import { BOM, lineEnding } from "../../text/lines.ts";
import { type SettingsFile, settingsError } from "./json.ts";

export function tomlAt(file: SettingsFile, path: readonly string[]): unknown {
  try {
    const value = path.reduce<unknown>(
      (table, key) => Object(table)[key],
      parse(file.text.replace(BOM, ""), { integersAsBigInt: "asNeeded" }),
    );
    return structuredClone(value);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const problem = error.message.split("\n")[0]?.replace(/^Invalid TOML document: /, "");
    throw settingsError(file, error.line, `This is not valid TOML (${problem})`);
  }
}

/** `table` has only texts and lists of them, which TOML spells as JSON does. */
function blockOf(text: string, path: readonly string[], table: object): string {
  const spelled = (value: unknown): string =>
    Array.isArray(value) ? `[${value.map(spelled).join(", ")}]` : JSON.stringify(value);
  const lines = [
    `[${path.join(".")}]`,
    ...Object.entries(table).map(([key, value]) => `${key} = ${spelled(value)}`),
  ];
  return lines.map((line) => line + lineEnding(text)).join("");
}

interface TableLines {
  readonly start: number;
  /** After the last line's ending, if it has one. */
  readonly end: number;
}

/**
 * From the table's header to its last value, however a formatter has laid that out. `undefined` if it has no header of
 * its own, or has a comment that would be lost with it.
 */
function linesOfTable(file: SettingsFile, path: readonly string[]): TableLines | undefined {
  const keys = path.map((key) => `["']?${key}["']?`).join("\\.");
  const start = file.text.search(new RegExp(`(?<=^\uFEFF?)[ \\t]*\\[${keys}\\]`, "m"));
  if (start < 0) return undefined;
  const table = tomlAt(file, path);
  let text = "";
  for (const line of file.text.slice(start).split(/(?<=\n)/)) {
    text += line;
    if (line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, "").includes("#")) return undefined;
    try {
      if (isDeepStrictEqual(tomlAt({ ...file, text }, path), table))
        return { start, end: start + text.length };
    } catch {
      // This line is in the middle of a value.
    }
  }
  return undefined;
}

/** Whether the table at `path` can be replaced or taken out. */
export function hasPlainTable(file: SettingsFile, path: readonly string[]): boolean {
  return linesOfTable(file, path) !== undefined;
}

/** The text with `table` in place of the one at `path`, or else at its end. */
export function withToml(file: SettingsFile, path: readonly string[], table: object): string {
  const { text } = file;
  const block = blockOf(text, path, table);
  const old = linesOfTable(file, path);
  if (old) return text.slice(0, old.start) + block + text.slice(old.end);
  const next = `${text}${text === "" ? "" : lineEnding(text)}${block}`;
  try {
    tomlAt({ ...file, text: next }, path);
    return next;
  } catch (cause) {
    const reason = `${file.name} has ${path[0]} as an inline table or a plain value, which no table can be added to. Nothing was written. Give each server a table of its own, and run setup again.`;
    throw new TaskError("unreadable", reason, { cause });
  }
}

/** The text without the table at `path`, and without the line break that `withToml` put before it. */
export function withoutToml(file: SettingsFile, path: readonly string[]): string {
  const { text } = file;
  const lines = linesOfTable(file, path);
  if (!lines) return text;
  const [before, after, eol] = [text.slice(0, lines.start), text.slice(lines.end), lineEnding(text)];
  const ownsBreak = before.endsWith(eol + eol) || (after === "" && before.endsWith(eol));
  return (ownsBreak ? before.slice(0, -eol.length) : before) + after;
}
