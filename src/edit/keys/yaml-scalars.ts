// Single values in YAML. Site generators read either YAML 1.1 or 1.2, so what is written has to suit both.
import { type ScalarTag, Schema } from "yaml";
import { memoized } from "../../text/memo.ts";
import { doubleQuoted, NEEDS_ESCAPE } from "./layout.ts";
import { numberValue, type SingleValue, stringValue } from "./tree.ts";

const tagsOf = memoized((schema) =>
  new Schema({ schema }).tags.filter((tag): tag is ScalarTag => tag.default === true && "test" in tag),
);

const DATE = /^(\d{4}-\d\d-\d\d)(?:[Tt ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[-+]\d\d?(?::?\d\d)?))?)?$/;
/** Syntax, and what Ruby or Python take for another type: `1,000`, `nO`, `2024-02-30`, `=`. */
const NOT_PLAIN =
  /^[-?:,[\]{}#&*!|>'"%@`\s]|^\.\.\.|[\s:]$|: | #|^\+?\d[\d,_.]*$|^\d{4}-\d+-\d+(?:$|[Tt ]+\d+:)|^(?:yes|no|on|off|true|false|null|=|<<)$/i;

function isDate(text: string): boolean {
  const day = DATE.exec(text)?.[1];
  return day !== undefined && new Date(day).toJSON()?.startsWith(day) === true;
}

/** The data is that of YAML 1.2. The kind is that of either version, so `yes` is a boolean whose data is "yes". */
export function bareYaml(text: string): SingleValue | undefined {
  if (isDate(text)) return { kind: "date", text, data: text };
  const fits = (tag: ScalarTag): boolean => tag.test?.test(text) === true;
  const tag = tagsOf("core").find(fits);
  const type = (tag ?? tagsOf("yaml-1.1").find(fits))?.tag.split(":").at(-1);
  if (type === "null") return { kind: "null", text, data: null };
  if (type === "bool") return { kind: "boolean", text, data: tag ? /^t/i.test(text) : text };
  if (type === "int" || type === "float") return numberValue(text, tag ? Number(text) : Number.NaN);
  return undefined;
}

/** `value` on one line. `like` is how the value that it replaces or follows is written. */
export function yamlScalar(value: SingleValue, inBrackets: boolean, like = ""): string {
  const { kind, text } = value;
  if (kind !== "string") return text || "null";
  if (like.startsWith('"') || text.search(NEEDS_ESCAPE) >= 0) return doubleQuoted(text);
  if (like.startsWith("'")) return `'${text.replaceAll("'", "''")}'`;
  const isPlain = !NOT_PLAIN.test(text) && !bareYaml(text) && !(inBrackets && /[,[\]{}:?]/.test(text));
  return isPlain ? text : doubleQuoted(text);
}

export function yamlKey(name: string, inBrackets: boolean): string {
  return yamlScalar(stringValue(name), inBrackets);
}

/** The header and the lines of a block scalar like `like`, if `text` can be one that reads back the same anywhere. */
export function yamlBlockScalar(text: string, like: string): string[] | undefined {
  const indent = /[\r\n]( +)\S/.exec(like)?.[1];
  const lines = text.replace(/\n$/, "").split("\n");
  const isFit = /^\S/.test(text) && /\S\n?$/.test(text) && lines.join("").search(NEEDS_ESCAPE) < 0;
  if (!indent || !isFit) return undefined;
  const header = (lines.length === 1 ? like.charAt(0) : "|") + (text.endsWith("\n") ? "" : "-");
  return [header, ...lines.map((line) => line && indent + line)];
}
