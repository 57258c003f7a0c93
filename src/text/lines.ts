// Lines and their endings. LF, CRLF and a lone CR all end a line, as in CommonMark.

export const BOM = "\uFEFF";

/** One line. `ending` is empty only on a last line that has none. */
export interface Line {
  readonly text: string;
  readonly ending: string;
}

/** The length of the byte order mark that opens `text`: 1 or 0. */
export function bomLength(text: string): number {
  return text.startsWith(BOM) ? 1 : 0;
}

/** Splits so that `joinLines` gives the text back. A final line ending starts no further line. */
export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  const endings = /\r\n?|\n/g;
  let start = 0;
  for (let match = endings.exec(text); match; match = endings.exec(text)) {
    lines.push({ text: text.slice(start, match.index), ending: match[0] });
    start = endings.lastIndex;
  }
  if (start < text.length) lines.push({ text: text.slice(start), ending: "" });
  return lines;
}

export function joinLines(lines: readonly Line[]): string {
  return lines.map((line) => line.text + line.ending).join("");
}

/**
 * The offset of each of a text's `lines`, which follow any byte order mark, and then that of their end. Counting from
 * the end needs no look for the mark, which would make V8 copy a text that has just been joined from pieces.
 */
export function lineStarts(source: string, lines: readonly Line[]): Uint32Array {
  const starts = new Uint32Array(lines.length + 1);
  starts[lines.length] = source.length;
  for (let at = lines.length - 1; at >= 0; at--) {
    const { text, ending } = lines[at] as Line;
    starts[at] = (starts[at + 1] as number) - text.length - ending.length;
  }
  return starts;
}

/** The first line ending in `text`, else LF. */
export function lineEnding(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}
