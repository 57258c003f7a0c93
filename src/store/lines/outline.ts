// A text as lines, and the little structure that can be told without knowing its format: indentation.
import { bomLength, type Line, splitLines } from "../../text/lines.ts";

/** In a list of line numbers: no such line. */
export const NONE = -1;

/** A byte order mark belongs to the file, so it is no part of the first line. */
export function linesOf(text: string): Line[] {
  return splitLines(text.slice(bomLength(text)));
}

/** The offset of each line of `text`, and last its length. */
export function lineStarts(text: string, lines: readonly Line[]): number[] {
  let offset = bomLength(text);
  const starts = [offset];
  for (const line of lines) {
    offset += line.text.length + line.ending.length;
    starts.push(offset);
  }
  return starts;
}

/** The width of what leads a line, quote marks included; `NONE` if nothing follows it. */
export function indentOf(line: Line | undefined): number {
  const length = line?.text.search(/[^\s>]/) ?? NONE;
  return line && length > 0 ? line.text.slice(0, length).replaceAll("\t", "    ").length : length;
}

/** The spaces, tabs and quote marks that lead a line. */
export function leadOf(line: Line | undefined): string {
  return /^[\s>]*/.exec(line?.text ?? "")?.[0] ?? "";
}

export function isBlank(line: Line | undefined): boolean {
  return indentOf(line) === NONE;
}

/** For each line that is not blank, the nearest one above that is indented less, or with `headings` heads it. */
export function parentsOf(lines: readonly Line[], headings = false): number[] {
  const open: { index: number; depth: number }[] = [];
  return lines.map((line, index) => {
    if (isBlank(line)) return NONE;
    const level = headings ? /^#{1,6}(?= )/.exec(line.text)?.[0].length : undefined;
    const depth = level ? level - 7 : indentOf(line);
    while ((open.at(-1)?.depth ?? -Infinity) >= depth) open.pop();
    open.push({ index, depth });
    return open.at(-2)?.index ?? NONE;
  });
}
