// Turns a text into rows, from any place where a window may start.
import type { Line } from "../text/lines.ts";
import type { ContainerPath } from "./prefix.ts";
import { linesLeadingTo, withNoBlock } from "./question.ts";
import { continuedPath, makeRow, type Opener, type Row } from "./rows.ts";
import {
  contentShape,
  DEFINITION_SHAPE,
  headShape,
  isUsualDefinition,
  lineShape,
  mayBeDefinition,
  mayBeDelimiterRow,
  prefixLength,
} from "./shape.ts";
import { type KnownState, knownState, stepFrom } from "./steps.ts";
import { parseWindow, startsWindow } from "./window.ts";

const REST_OF_LINE = /[^\r\n]*/y;
const FIRST_WINDOW_LINES = 8;

function hasMarkers(text: string, opens: readonly Opener[]): boolean {
  for (const { marker, start } of opens) if (!text.startsWith(marker, start)) return false;
  return true;
}

/** The row of a line, from the row of its shape. */
function rowFrom(shaped: Row, { text, ending }: Line): Row {
  // A file can have millions of blank lines.
  if (text === "" && ending === shaped.ending) return shaped;
  if (hasMarkers(text, shaped.opens)) return makeRow(text, ending, shaped);
  const opens = shaped.opens.map(({ type, marker, start, content }) => ({
    type,
    marker: text.slice(start, start + marker.length),
    start,
    content,
  }));
  return makeRow(text, ending, { path: shaped.path, opens, leaf: shaped.leaf, first: shaped.first });
}

export class RowReader {
  readonly #source: string;
  readonly #rows: Row[];
  readonly #firstLine: number;
  #state: KnownState;
  /** Where the next row starts. */
  offset: number;

  /** It adds to `rows`, which start at line `firstLine` and end at `offset`, inside `path`. */
  constructor(source: string, offset: number, path: ContainerPath, rows: Row[], firstLine = 0) {
    this.#firstLine = firstLine;
    this.#source = source;
    this.offset = offset;
    this.#state = knownState(withNoBlock(path));
    this.#rows = rows;
  }

  /** Reads one line, or the few that have to be read together. */
  read(): void {
    const { offset } = this;
    const { block, prefix } = this.#state;
    const line = this.#nextLine();
    const { text } = line;
    const isHtml = block === "html";
    const content = isHtml || block === "fence" ? contentShape(text, prefix, isHtml) : undefined;
    const start = content ? 0 : prefixLength(text);
    if (content) this.#take(content, [line]);
    else if (text[start] === "[" && mayBeDefinition(this.#source, offset + start))
      this.#readDefinitions(line, isHtml);
    else if (mayBeDelimiterRow(this.#source, this.offset))
      this.#readHead(isHtml ? text : headShape(text, start), line);
    else this.#take(isHtml ? text : lineShape(text, start), [line]);
  }

  #take(shape: string, lines: readonly Line[]): void {
    const { rows, next } = stepFrom(this.#state, shape, this.#firstLine + this.#rows.length);
    for (let at = 0; at < rows.length; at++) this.#add(rowFrom(rows[at] as Row, lines[at] as Line));
    this.#state = next;
  }

  /** What may be a table's head is read together with the line that would make it one. */
  #readHead(shape: string, head: Line): void {
    const below: Line[] = [];
    while (mayBeDelimiterRow(this.#source, this.offset)) below.push(this.#nextLine());
    this.#take([shape, ...below.map(({ text }) => lineShape(text, prefixLength(text)))].join("\n"), [
      head,
      ...below,
    ]);
  }

  #readDefinitions(first: Line, isHtml: boolean): void {
    const lines = [first];
    let last = first;
    while (!isHtml && isUsualDefinition(last.text)) {
      last = this.#nextLine();
      if (last.text !== "") lines.push(last);
    }
    if (last.text === "") {
      this.offset -= last.ending.length;
      for (const line of lines) this.#take(" ".repeat(line.text.indexOf("[")) + DEFINITION_SHAPE, [line]);
    } else this.#readWindow(lines);
  }

  #nextLine(): Line {
    const source = this.#source;
    REST_OF_LINE.lastIndex = this.offset;
    REST_OF_LINE.test(source);
    const end = REST_OF_LINE.lastIndex;
    const ending = source.startsWith("\r\n", end) ? "\r\n" : source.charAt(end);
    const text = source.slice(this.offset, end);
    this.offset = end + ending.length;
    return { text, ending };
  }

  /** Gives remark the lines as they are, down to a place where the next window may start. */
  #readWindow(lines: Line[]): void {
    const opening = linesLeadingTo(this.#state);
    for (let size = FIRST_WINDOW_LINES; ; size *= 4) {
      while (lines.length < size && this.offset < this.#source.length) lines.push(this.#nextLine());
      const rows = parseWindow(opening, lines, this.#firstLine + this.#rows.length).slice(opening.length);
      const isAll = this.offset === this.#source.length;
      const cut = isAll ? rows.length : rows.findLastIndex((_, at) => at > 0 && startsWindow(rows, at));
      if (cut < 0) continue;
      for (const row of rows.slice(0, cut)) this.#add(row);
      for (const { text, ending } of rows.slice(cut)) this.offset -= text.length + ending.length;
      if (!isAll) this.#state = knownState(withNoBlock(continuedPath(rows[cut] as Row)));
      return;
    }
  }

  /** A block that goes on has all lines since its start: a paragraph that is now a heading, or blank lines in code. */
  #add(row: Row): void {
    const rows = this.#rows;
    const { leaf, path } = row;
    if (leaf !== undefined && !row.first) {
      for (let line = rows.length - 1; (rows[line] as Row).leaf !== leaf; line--) {
        const above = rows[line] as Row;
        rows[line] = makeRow(above.text, above.ending, {
          path,
          opens: above.opens,
          leaf,
          first: above.first,
        });
        if (above.first) break;
      }
    }
    rows.push(row);
  }
}
