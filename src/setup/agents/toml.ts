// Adds one table to a TOML settings file, or takes it out. smol-toml drops comments, so it only reads and checks.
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

/** `undefined` for a text that ends in the middle of a value. */
function parsed(text: string): object | undefined {
  try {
    return parse(text.replace(BOM, ""), { integersAsBigInt: "asNeeded" });
  } catch {
    return undefined;
  }
}

/**
 * The table at `path` and then each table inside it, from its header to its last value, however a formatter has laid
 * that out. A line that only looks like a header, in a string or a list, has no whole document above it.
 */
function linesOfTables({ text }: SettingsFile, path: readonly string[]): TableLines[] {
  const headers = [...text.matchAll(/(?<=^\uFEFF?|\n)[ \t]*\[[^\n]*\n?/g)].filter(({ index }) =>
    parsed(text.slice(0, index)),
  );
  const tables = headers.flatMap(({ 0: header, index: start }, at) => {
    const inside = path.reduce<unknown>((table, key) => Object(table)[key], parsed(header));
    const lines = text.slice(start, headers[at + 1]?.index).split(/(?<=\n)/);
    const own = lines.slice(0, lines.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1).join("");
    return inside ? { start, end: start + own.length, depth: Object.keys(inside).length } : [];
  });
  return tables.some(({ depth }) => depth === 0) ? tables.sort((a, b) => a.depth - b.depth) : [];
}

/** Whether the table at `path` can be replaced or taken out: it has a header, and no comment that would be lost. */
export function hasPlainTable(file: SettingsFile, path: readonly string[]): boolean {
  const texts = linesOfTables(file, path).map(({ start, end }) => file.text.slice(start, end));
  return (
    texts.length > 0 && !texts.some((text) => text.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, "").includes("#"))
  );
}

/** The text with `table` in place of the one at `path`, or else at its end. */
export function withToml(file: SettingsFile, path: readonly string[], table: object): string {
  const { text } = file;
  const block = blockOf(text, path, table);
  const [old] = linesOfTables(file, path);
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
  const eol = lineEnding(file.text);
  const lastFirst = linesOfTables(file, path).sort((a, b) => b.start - a.start);
  return lastFirst.reduce((text, { start, end }) => {
    const [before, after] = [text.slice(0, start), text.slice(end)];
    const ownsBreak = before.endsWith(eol + eol) || (after === "" && before.endsWith(eol));
    return (ownsBreak ? before.slice(0, -eol.length) : before) + after;
  }, file.text);
}
