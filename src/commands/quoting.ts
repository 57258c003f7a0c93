// Quotes a file's lines in an answer.
import { splitLines } from "../text/lines.ts";
import { clip, count, printable } from "../text/plain.ts";

const QUOTED_LINES = 15;
const LONGEST_LINE = 200;

/** The first lines of `text`, quoted and safe to show. */
export function quotedLines(text: string): string[] {
  const lines = splitLines(text);
  const more = lines.length - QUOTED_LINES;
  return [
    ...lines.slice(0, QUOTED_LINES).map((line) => `> ${clip(printable(line.text), LONGEST_LINE)}`),
    ...(more > 0 ? [`> … ${count(more, "more line")}`] : []),
  ];
}
