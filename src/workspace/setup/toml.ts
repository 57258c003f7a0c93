// Adds one table to a TOML settings file, or takes it out. smol-toml drops comments, so it only reads and checks.
import { parse, TomlError } from "smol-toml";
import { TaskError } from "../../text/error.ts";
import { BOM, lineEnding } from "../../text/lines.ts";
import { type JsonSettings, settingsError } from "./json.ts";

export function tomlAt(file: JsonSettings, path: readonly string[]): unknown {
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

/** The text with `table` at its end, or in place of `old`. */
export function withToml(file: JsonSettings, path: readonly string[], table: object, old?: object): string {
  const { text } = file;
  const block = blockOf(text, path, table);
  if (old) return text.replace(blockOf(text, path, old), () => block);
  const next = `${text}${text === "" ? "" : lineEnding(text)}${block}`;
  try {
    tomlAt({ ...file, text: next }, path);
    return next;
  } catch (cause) {
    const reason = `${file.name} has ${path[0]} as an inline table or a plain value, which no table can be added to. Nothing was written. Give each server a table of its own, and run setup again.`;
    throw new TaskError("unreadable", reason, { cause });
  }
}

/** The text without the block that `withToml` wrote. It is as it was if someone has laid that out anew. */
export function withoutToml({ text }: JsonSettings, path: readonly string[], table: object): string {
  const [block, eol] = [blockOf(text, path, table), lineEnding(text)];
  const at = text.indexOf(block);
  if (at < 0) return text;
  const [before, after] = [text.slice(0, at), text.slice(at + block.length)];
  const ownsBreak = before.endsWith(eol + eol) || (after === "" && before.endsWith(eol));
  return (ownsBreak ? before.slice(0, -eol.length) : before) + after;
}
