// `md outline` and `md get`, which for a model are one tool.
import { get, outline } from "../../edit/index.ts";
import type { Outline, OutlineSection, OutlineTable } from "../../edit/types.ts";
import { TaskError } from "../../text/error.ts";
import { clip, count, printable } from "../../text/plain.ts";
import { readTasks } from "../../workspace/tasks.ts";
import { type Answer, type FileCall, warningLine } from "../answer.ts";
import { fromOffset, nextPageHint, PAGE_LIMIT, rowsWithin } from "../paging.ts";
import { placeGiven, placeInWords } from "./place.ts";

/** For a model. Agents cut a longer result short, and a part that is then set back would lose the rest. */
const LONGEST_TEXT = 25_000;
const LONGEST_LINE = 1000;

function sectionLine({ name, level, line, lastLine, size }: OutlineSection): string {
  return `${"#".repeat(level)} ${name}  (${line}-${lastLine}, ${count(size, "char")})`;
}

function tableLine({ table, line, columns, rows }: OutlineTable): string {
  return `  table ${table}: ${columns.join(" | ")}  (${line}, ${count(rows, "row")})`;
}

/** In the order of the page. A section goes by the name that `--section` takes for it. */
function outlineLines({ sections, tables, keys }: Outline): string[] {
  const parts = [
    ...sections.map((section) => ({ line: section.line, text: sectionLine(section) })),
    ...tables.map((table) => ({ line: table.line, text: tableLine(table) })),
  ].sort((a, b) => a.line - b.line);
  const lines = [...(keys.length > 0 ? [`keys: ${keys.join(", ")}`] : []), ...parts.map(({ text }) => text)];
  return lines.map(printable);
}

export async function mdOutlineCommand({ workspace, path, name, args, reader }: FileCall): Promise<Answer> {
  const found = outline(await readTasks(workspace, path));
  const all = outlineLines(found);
  const warnings = found.warnings.map((warning) => warningLine(`Warning: ${warning}`));
  const lines = all.length > 0 ? all : [`${name} has no heading, table or key.`];
  if (reader === "person") return { data: { file: path, ...found }, lines, remarks: warnings };

  const offset = Number(args.offset ?? 0);
  const rest = fromOffset(lines, offset, "line").map((line) => clip(line, LONGEST_LINE));
  const page = rowsWithin(rest, String, PAGE_LIMIT);
  return { data: {}, lines: [...page, ...nextPageHint(offset + page.length, lines.length), ...warnings] };
}

export async function mdGetCommand({ workspace, path, args, reader }: FileCall): Promise<Answer> {
  const place = placeGiven(args);
  const { text, line, data } = get(await readTasks(workspace, path), place);
  // A key's value gets a line ending, which `set` takes off what is piped in.
  const printed = place.key === undefined ? text : `${text}\n`;
  if (reader === "person") return { data: { file: path, text, line, data }, lines: [], text: printed };

  if (text.length > LONGEST_TEXT) {
    const reason = `The text of ${placeInWords(place)} has ${text.length} characters, and the limit is ${LONGEST_TEXT}. Read a subsection, its own text or a row, or the file from line ${line}.`;
    throw new TaskError("too-large", reason);
  }
  return { data: {}, lines: [text === "" ? `There is no text in ${placeInWords(place)}.` : text] };
}

export function mdReadTool(call: FileCall): Promise<Answer> {
  if (Object.keys(placeGiven(call.args)).length === 0) return mdOutlineCommand(call);
  if (call.args.offset === undefined) return mdGetCommand(call);
  throw new TaskError("invalid-argument", "offset is only for an outline. Leave it out.");
}
