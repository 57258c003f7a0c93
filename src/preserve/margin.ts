// A margin is the quote marks and indentation that open the lines of a nested node. When a node moves to another
// depth, its source can be kept if the margin of each line is exchanged.
import { widthOf } from "../markdown/prefix.ts";

/**
 * `line` without as much of `margin` as it has: a lazy continuation line has only part of it. If the margin ends in
 * the middle of a tab, the rest of that tab is given as spaces.
 */
export function stripMargin(line: string, margin: string): string {
  let quotes = 0;
  for (const character of margin) {
    if (character !== ">") continue;
    const mark = /^[ \t]*>/.exec(line.slice(quotes));
    if (!mark) return line.slice(quotes).trimStart();
    quotes += mark[0].length;
  }
  const indent = widthOf(margin) - widthOf(margin.slice(0, margin.lastIndexOf(">") + 1));
  let column = widthOf(line.slice(0, quotes));
  const goal = column + indent;
  let index = quotes;
  for (; column < goal && (line[index] === " " || line[index] === "\t"); index++) {
    column += line[index] === "\t" ? 4 - (column % 4) : 1;
  }
  return " ".repeat(Math.max(0, column - goal)) + line.slice(index);
}

/** Moves every line of `text` but the first from one margin to another. `ending` replaces its line endings. */
export function shiftMargin(text: string, from: string, to: string, ending?: string): string {
  if (from === to && ending === undefined) return text;
  return text.replace(/(\r\n?|\n)([^\r\n]*)/g, (whole: string, own: string, line: string, at: number) => {
    const rest = stripMargin(line, from);
    const blank = rest === "" && at + whole.length < text.length;
    return (ending ?? own) + (blank ? to.trimEnd() : to + rest);
  });
}

/** The same for whole lines, the first one too. */
export function shiftLines(lines: string, from: string, to: string): string {
  if (from === to) return lines;
  return lines.replace(/([^\r\n]*)(\r\n?|\n)/g, (_: string, line: string, ending: string) => {
    const rest = stripMargin(line, from);
    return (rest === "" ? to.trimEnd() : to + rest) + ending;
  });
}

/** The margin of what a list item holds. */
export function itemMargin(margin: string, marker: string, padding: string): string {
  return margin + " ".repeat(marker.length) + padding;
}

export const withoutLastEnding = (lines: string): string => lines.replace(/\r?\n$|\r$/, "");
