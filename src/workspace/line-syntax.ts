// What the store needs to know about each format's lines, to follow them through edits by hand. It looks at one
// line at a time, and may be wrong about an odd one: undo parses a task file's result before it accepts it.
import { type LineSyntax, PLAIN_LINES } from "../store/lines/outline.ts";

/** For task files and a board's todos. */
export const MARKDOWN_LINES: LineSyntax = {
  // Two tasks that differ only by their box or their indent are still easily taken for each other.
  keyOf: (text) => text.trim().replace(/\[.?\]/u, "[]"),
  marginLength(text) {
    const length = text.search(/[^\s>]/);
    return length === -1 ? text.length : length;
  },
  groupLevel: (text) => /^#{1,6}(?= )/.exec(text)?.[0].length,
};

/** People divide a todo.txt with comment lines, which tell equal tasks apart as headings do. */
export const TODO_TXT_LINES: LineSyntax = {
  ...PLAIN_LINES,
  groupLevel: (text) => /^#+(?= )/.exec(text)?.[0].length,
};
