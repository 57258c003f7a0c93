// Writes a note of several lines as one bullet. Its lists, quotes, tables and code stay what they are, and all else is text.
import { type Blocks, parseBlocks } from "../../markdown/blocks.ts";
import { escapeStart } from "../../markdown/escape.ts";
import { existingItem, type ItemWriter } from "../../markdown/item-prefix.ts";
import { contentIn, prefixOf } from "../../markdown/prefix.ts";
import { type Row, textStart } from "../../markdown/rows.ts";
import { type Item, structureOf } from "../../markdown/structure.ts";
import { TURN } from "../view/whole-notes.ts";

const KEPT_LEAVES: readonly Row["leaf"][] = [undefined, "paragraph", "fence", "code", "table"];

const withText = (row: Row, change: (text: string) => string): string =>
  row.text.slice(0, textStart(row)) + change(row.text.slice(textStart(row)));

/** Whether a line starts a block that would reach beyond the note, such as a heading, HTML or a link's definition. */
function isForeign(row: Row): boolean {
  const text = row.text.slice(textStart(row));
  if (row.leaf === "heading") return /^(?:#{1,6}(?!\S)|=+$|-+$)/.test(text);
  return !KEPT_LEAVES.includes(row.leaf) && (row.first || text.startsWith("<"));
}

/** Once such a line is text, those below it may read otherwise. */
function withoutForeignBlocks(lines: readonly string[]): Blocks {
  const blocks = parseBlocks(lines.join("\n"));
  const escaped = blocks.rows.map((row) =>
    isForeign(row) ? withText(row, (text) => `\\${text}`) : row.text,
  );
  return blocks.rows.some(isForeign) ? withoutForeignBlocks(escaped) : blocks;
}

/** No line may become a task, nor a later one a question or an answer. */
function asText(row: Row, line: number): string {
  if (row.leaf === "code") return withText(row, (text) => (text.includes("[") ? escapeStart(text) : text));
  if (row.leaf !== "paragraph") return row.text;
  return withText(row, (text) =>
    line > 0 && TURN.test(text) ? text.replace(/[:：]/, "\\:") : escapeStart(text),
  );
}

/** If `line` is the last of a fence that nothing closes, the line that does. */
function missingCloser(rows: readonly Row[], line: number): string[] {
  const last = rows[line] as Row;
  if (last.leaf !== "fence" || (rows[line + 1]?.leaf === "fence" && !rows[line + 1]?.first)) return [];
  const opener = rows.findLast(({ first }, at) => first && at <= line) as Row;
  const [marks = ""] = /^(?:`+|~+)/.exec(opener.text.slice(textStart(opener))) ?? [];
  const isClosed = last !== opener && new RegExp(`^ {0,3}${marks}+$`).test(contentIn(last.text, last.path));
  return isClosed ? [] : [prefixOf(opener.path) + marks];
}

export function longNote(text: string): ItemWriter {
  const [first = "", ...rest] = text.split("\n");
  // Behind a bullet, `--` would be a rule.
  const head = /^-[- ]*$/.test(first) ? `\\${first}` : first;
  const lines = [`- ${head}`, ...rest.map((line) => line && `  ${line}`)];
  const { rows } = withoutForeignBlocks(lines);
  const escaped = rows.flatMap((row, line) => [
    row.text === lines[line] ? asText(row, line) : row.text,
    ...missingCloser(rows, line),
  ]);
  const blocks = parseBlocks(escaped.join("\n"));
  const write = existingItem(blocks, structureOf(blocks.rows).items[0] as Item);
  return (prefix) => write(prefix).map((line) => ({ ...line, ending: undefined, origin: undefined }));
}
