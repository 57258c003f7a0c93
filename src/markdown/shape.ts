// The shape of a line is a short stand-in that remark reads in the same way, wherever it stands: `2. x` for
// `7) [ ] Buy milk`. Nothing here says what a line is. It only drops what cannot matter, and keeps all when in doubt.
import type { Row } from "./rows.ts";

/** What could be the indent and the marks of containers. In one step for each mark, up to far past the nesting limit. */
const PREFIX = /[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])(?![^ \t\r\n])[ \t>]*){0,200}/y;
/** Text that starts with anything else is plain. */
const MAY_START_BLOCK = /[-*_=+|:#`~<]/;
/** A rule, an underline, a table's delimiter row, an empty item or a blank line. */
const ONLY_MARKS = /^[-*_=+|: \t]*$/;
const HEADING = /^#{1,6}(?:[ \t]|$)/;
const FENCE = /^(`{3,}|~{3,})[ \t]*(.*)/s;
/** A link such as `<https://example.com>` is no tag. */
const HTML = /^<(?![a-z]+:)[a-z!/?]/i;
/** A tag that is written in the usual way, and the first character after it. */
const USUAL_TAG = /^(?:(<[a-z][a-z\d]*)(?: +[a-z][\w-]*="[^"]*")* *(\/?>)|(<\/[a-z][a-z\d]*>))[ \t]*(.?)/is;
const FENCE_MARKS = /^[ \t]*(?:```|~~~)/;
/** What ends some kind of HTML block, apart from a bare `>`. */
const HTML_END = /-->|\?>|\]\]>|<\/(?:pre|script|style|textarea)>/i;
const DELIMITER_ROW = /[ \t>-]*[|:][-|: \t]*(?![^\r\n])/y;
const DEFINITION = /\[[^[\]\\]*(?:\\.[^[\]\\]*)*\]:/sy;

/** Brackets that start no link definition, and then no table cell. */
const BRACKETED_TEXT = /^\[[^[\]\\|]*\](?!:)[^|]*$/;
const USUAL_DEFINITION = /^ *\[[^\s[\]\\^][^[\]\\]{0,900}\]: +[^\s<()\\\p{Cc}]+(?: +"[^"\\]*")? *$/u;

const PLAIN = "x";
export const DEFINITION_SHAPE = "[x]: x";

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

export function prefixLength(text: string): number {
  matchesAt(PREFIX, text, 0);
  return PREFIX.lastIndex;
}

/** Whether the line at `offset` could make a table of the line above it. */
export function mayBeDelimiterRow(source: string, offset: number): boolean {
  return matchesAt(DELIMITER_ROW, source, offset);
}

/** Whether a link or footnote definition could start at `offset`. Any character on the lines of one can matter. */
export function mayBeDefinition(source: string, offset: number): boolean {
  return matchesAt(DEFINITION, source, offset);
}

/** Whether a line has `DEFINITION_SHAPE`, behind its indent. That holds only in a run of such lines with a blank one below. */
export function isUsualDefinition(line: string): boolean {
  return USUAL_DEFINITION.test(line);
}

/** Before text, one bullet is as good as another. Of a number, only its width counts, and whether it is 1. */
function prefixShape(prefix: string): string {
  if (!/[*+\d]/.test(prefix)) return prefix;
  return prefix.replace(/[*+]|(\d+)./g, (_, digits?: string) =>
    digits === undefined ? "-" : `${digits === "1" ? digits : "2".repeat(digits.length)}.`,
  );
}

function htmlShape(text: string): string {
  const [tag, name = "", end = "", closing = "", after] = USUAL_TAG.exec(text) ?? [];
  return tag === undefined || HTML_END.test(text) ? text : name + end + closing + (after ? PLAIN : "");
}

function textShape(text: string): string {
  if (HEADING.test(text)) return "#";
  if (text.startsWith("<!--")) return text.includes("-->") ? "<!-->" : "<!--";
  if (HTML.test(text)) return htmlShape(text);
  const [, marks, info] = FENCE.exec(text) ?? [];
  if (marks === undefined || (marks.startsWith("`") && info?.includes("`"))) return PLAIN;
  return info ? marks + PLAIN : marks;
}

/** `start` is the length of the line's prefix. The shape holds only outside HTML, and with no delimiter row below. */
export function lineShape(line: string, start: number): string {
  if (start < line.length && !MAY_START_BLOCK.test(line.charAt(start)))
    return prefixShape(line.slice(0, start)) + PLAIN;
  const text = line.slice(start);
  if (ONLY_MARKS.test(text))
    return /[^ \t]/.test(line) ? line.slice(0, start) + text.replace(/([-*_= ])\1{3,}/g, "$1$1$1") : "";
  return prefixShape(line.slice(0, start)) + textShape(text);
}

/** As `lineShape`, for a line that could be a table's head. Its cells count. */
export function headShape(line: string, start: number): string {
  const text = line.slice(start);
  if (ONLY_MARKS.test(text)) return lineShape(line, start);
  if (textShape(text) !== PLAIN) return line;
  const cells = text.replace(/(?:\\[\\|]?|[^|\\]+)+/g, (cell) => (/[^ \t]/.test(cell) ? PLAIN : ""));
  return prefixShape(line.slice(0, start)) + cells;
}

/** The shape of a line that is inside a fence or HTML because it has that block's `prefix`, unless it may end the block. */
export function contentShape(line: string, prefix: string, isHtml: boolean): string | undefined {
  const text = line.slice(prefix.length);
  if (!line.startsWith(prefix) || !/[^ \t]/.test(text) || (isHtml ? HTML_END : FENCE_MARKS).test(text))
    return undefined;
  return prefix + (isHtml && text.includes(">") ? `${PLAIN}>` : PLAIN);
}

/** Whether `text` is the first line of an item as `row` is, with other words that cannot change what any line is. */
export function differsOnlyAfterBox(row: Row, text: string): boolean {
  const start = row.opens.at(-1)?.content;
  if (start === undefined || row.leaf !== "paragraph" || !text.startsWith(row.text.slice(0, start)))
    return false;
  return BRACKETED_TEXT.test(row.text.slice(start)) && BRACKETED_TEXT.test(text.slice(start));
}
