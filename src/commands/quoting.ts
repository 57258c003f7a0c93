// Quotes a file's lines in an answer.
import { unifiedDiff } from "../text/diff.ts";
import { splitLines } from "../text/lines.ts";
import { clip, count, printable } from "../text/plain.ts";
import type { Splice } from "../text/splice.ts";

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

/** For a model, which sees no diff: `title`, and the lines that have this sign in it. Nothing if there are none. */
export function changedLines(
  source: string,
  splices: readonly Splice[],
  sign: "+" | "-",
  title: string,
): string[] {
  const lines = unifiedDiff(source, splices)
    .split("\n")
    .filter((line) => line.startsWith(sign) && line.slice(1).trim() !== "");
  return lines.length > 0 ? [title, ...quotedLines(lines.map((line) => line.slice(1)).join("\n"))] : [];
}
