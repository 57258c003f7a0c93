// A text as lines, and which line stands under which. The store knows no format, so a format says how its
// lines show that.
import { bomLength, type Line, splitLines } from "../../text/lines.ts";
import { NO_MATCH } from "../../text/match.ts";

/** What a format tells the store about a single line. */
export interface LineSyntax {
  /**
   * The line without what often changes in it, such as its indent. Lines with the same key are twins, easily taken
   * for each other.
   */
  keyOf(text: string): string;
  /** The length of the line's margin, which sets it under another line: 2 for `  - Test`. */
  marginLength(text: string): number;
  /**
   * For a line such as a heading, which opens a group of lines that are not indented under it: its level, 2 for
   * `## Later`. A group ends at the next line with the same level or a lower one.
   */
  groupLevel(text: string): number | undefined;
}

/** For a text of which nothing is known but its indentation. */
export const PLAIN_LINES: LineSyntax = {
  keyOf: (text) => text.trim(),
  marginLength: (text) => text.length - text.trimStart().length,
  groupLevel: () => undefined,
};

/** One version of a file. */
export interface TextVersion {
  readonly text: string;
  readonly lines: readonly Line[];
}

/** A byte order mark belongs to the file, so it is no part of the first line. */
export function textVersion(text: string): TextVersion {
  return { text, lines: splitLines(text.slice(bomLength(text))) };
}

export function marginOf(syntax: LineSyntax, line: Line | undefined): string {
  return line ? line.text.slice(0, syntax.marginLength(line.text)) : "";
}

/** Whether a line has nothing but a margin. One that is not there counts as empty too. */
export function isEmptyLine(syntax: LineSyntax, line: Line | undefined): boolean {
  return !line || syntax.marginLength(line.text) === line.text.length;
}

/** The width of a line's margin. An empty line has -1, so it is under no other line. */
export function marginWidth(syntax: LineSyntax, line: Line | undefined): number {
  return isEmptyLine(syntax, line) ? -1 : marginOf(syntax, line).replaceAll("\t", "    ").length;
}

/** For each line, the nearest one above it of a lesser depth. A line with no depth is passed over. */
function nearestAbove(lines: readonly Line[], depthOf: (line: Line) => number | undefined): number[] {
  const open: { index: number; depth: number }[] = [];
  return lines.map((line, index) => {
    const depth = depthOf(line);
    if (depth === undefined) return NO_MATCH;
    while ((open.at(-1)?.depth ?? -Infinity) >= depth) open.pop();
    open.push({ index, depth });
    return open.at(-2)?.index ?? NO_MATCH;
  });
}

/** For each line that is not empty, the index of the line that it is indented under, or `NO_MATCH`. */
export function parentLines(syntax: LineSyntax, lines: readonly Line[]): number[] {
  return nearestAbove(lines, (line) => (isEmptyLine(syntax, line) ? undefined : marginWidth(syntax, line)));
}

/** As `parentLines`, but a line that is indented under no other belongs to the line that opens its group. */
export function ownerLines(syntax: LineSyntax, lines: readonly Line[]): number[] {
  // Margins are at least 0 wide, so this makes any heading less deep than any other line.
  const GROUP_DEPTH = -1000;
  return nearestAbove(lines, (line) => {
    if (isEmptyLine(syntax, line)) return undefined;
    const level = syntax.groupLevel(line.text);
    return level === undefined ? marginWidth(syntax, line) : GROUP_DEPTH + level;
  });
}
