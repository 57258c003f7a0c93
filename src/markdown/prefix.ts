// Container prefixes: the `> ` and the indent that keep a line inside its quotes and list items.

/**
 * The quotes, list items and footnotes that a line is inside, outermost first. Each is given as the columns of
 * indent that its later lines need, or as `QUOTE`. The line `> - text` has the path `[QUOTE, 2]`.
 */
export type ContainerPath = readonly number[];

export const QUOTE = 0;

/** A list marker with the space that must follow it. */
export const MARKER = /^(?:[-*+]|\d{1,9}[.)])(?=[ \t]|$)/;

/** Writes tabs as spaces up to the next stop, so that an index is a column. */
export function expandTabs(text: string): string {
  if (!text.includes("\t")) return text;
  return text.split("\t").reduce((done, part) => done + " ".repeat(4 - (done.length % 4)) + part);
}

export function widthOf(text: string): number {
  return expandTabs(text).length;
}

/** The index of the first character at or after `from` that is no space or tab. */
export function skipSpace(text: string, from: number): number {
  let index = from;
  while (text[index] === " " || text[index] === "\t") index++;
  return index;
}

/** `text` from `column` on. What is left of a tab that the column cuts becomes spaces. */
export function fromColumn(text: string, column: number): string {
  let index = 0;
  let reached = 0;
  for (; reached < column && index < text.length; index++) {
    reached += text[index] === "\t" ? 4 - (reached % 4) : 1;
  }
  return " ".repeat(Math.max(0, reached - column)) + text.slice(index);
}

/**
 * Reads the prefix of a line against `path`. Gives the number of containers that the line stays inside, and the
 * column at which their prefixes end.
 */
export function followPath(text: string, path: ContainerPath): { depth: number; column: number } {
  const line = expandTabs(text);
  let column = 0;
  let depth = 0;
  for (const width of path) {
    const next = skipSpace(line, column);
    if (width !== QUOTE) {
      if (next - column < width && next < line.length) break;
      column = Math.min(column + width, line.length);
    } else if (line[next] === ">" && next - column < 4) column = next + (line[next + 1] === " " ? 2 : 1);
    else break;
    depth++;
  }
  return { depth, column };
}

/** What a line holds inside the containers of `path`. */
export function contentIn(text: string, path: ContainerPath): string {
  return fromColumn(text, followPath(text, path).column);
}

/** The plainest prefix that continues `path`. */
export function prefixOf(path: ContainerPath): string {
  return path.map((width) => (width === QUOTE ? "> " : " ".repeat(width))).join("");
}

/** `path` up to its last quote. A blank line needs the `>` of its quotes, but not the indent of its list items. */
export function quotedPart(path: ContainerPath): ContainerPath {
  return path.slice(0, path.lastIndexOf(QUOTE) + 1);
}

export function samePath(a: ContainerPath, b: ContainerPath): boolean {
  return a.length === b.length && a.every((width, index) => width === b[index]);
}
