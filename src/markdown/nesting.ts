// Refuses runaway nesting before the lines above it are parsed, so that the refusal is quick in any file.
import { MAX_NESTING } from "../text/limits.ts";
import { splitLines } from "../text/lines.ts";
import { EMPTY_LIST } from "./rows.ts";
import { parseWindow, TOO_MANY_MARKS } from "./window.ts";

/** A container takes at least one `>`, two spaces or half a tab, so a line that is too deep has a long prefix. */
const LONG_PREFIX = new RegExp(`^[ \\t>*+\\-\\d.)]{${MAX_NESTING / 2}}.*`, "gm");

function isSuspect(line: string): boolean {
  const indent = /^[ \t>]*/.exec(line)?.[0].replace(/>/g, "  ").replace(/\t/g, "    ") ?? "";
  return indent.length >= MAX_NESTING * 2 || TOO_MANY_MARKS.test(line);
}

function countLines(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

/** Parses just the lines that lead up to the first suspect one. What this misses, the full read refuses. */
export function checkNesting(source: string): void {
  for (const { 0: line, index } of source.matchAll(LONG_PREFIX)) {
    if (!isSuspect(line)) continue;
    let start = index;
    while (start > 1 && /[ \t\r\n]/.test(source.charAt(start)))
      start = source.lastIndexOf("\n", start - 2) + 1;
    const above = source.slice(0, start);
    const mayBeLiteral = countLines(above, /^ {0,3}(?:```|~~~)/gm) % 2 === 1 || /^ {0,3}</m.test(above);
    if (mayBeLiteral || index - start > 100_000) return;
    parseWindow(
      EMPTY_LIST,
      splitLines(source.slice(start, index + line.length)),
      countLines(above, /\r\n?|\n/g),
    );
    return;
  }
}
