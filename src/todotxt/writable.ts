// The states of a file in which it can be read, but no edit is safe.
import { TaskError } from "../text/error.ts";
import type { Line } from "../text/lines.ts";

/** A marker of git's usual length or longer, with its label. A banner that also ends in arrows is not one. */
const LONG_MARKER = /^(?:<{7}$|(?:<{7,}|>{7,}) (?!.*[<>]{3}\s*$)\S)/;
const ANY_MARKER = /^(?:(<+|>+)(?: |$)|(=+)$)/;

/**
 * The index of a line that is a git conflict marker. Git can be set to write markers of any length, but
 * notes hold lines such as `>>> 1 + 1` too. So a short marker counts only as part of a whole conflict.
 */
function conflictIndex(lines: readonly Line[]): number | undefined {
  // For each length of marker, where a conflict has opened, and whether its `=` line has been seen.
  const opened = new Map<number, { index: number; divided: boolean }>();
  for (const [index, { text }] of lines.entries()) {
    if (LONG_MARKER.test(text)) return index;
    const match = ANY_MARKER.exec(text);
    const marker = match?.[1] ?? match?.[2];
    if (!marker) continue;
    const conflict = opened.get(marker.length);
    if (marker.startsWith("<") && !conflict) opened.set(marker.length, { index, divided: false });
    if (marker.startsWith("=") && conflict) conflict.divided = true;
    if (marker.startsWith(">") && conflict?.divided) return conflict.index;
  }
  return undefined;
}

export function checkTodoTxtIsWritable(source: string, lines: readonly Line[]): void {
  // UTF-16 with no byte order mark decodes as UTF-8, and a line added to it would wreck it.
  if (source.includes("\0")) {
    const line = lines.findIndex(({ text }) => text.includes("\0")) + 1;
    const reason = `Line ${line} holds a NUL character. Remove it, or save the file as UTF-8, and try again.`;
    throw new TaskError("not-utf8", reason);
  }
  const conflict = source.includes("<") || source.includes(">") ? conflictIndex(lines) : undefined;
  if (conflict !== undefined) {
    const reason = `Line ${conflict + 1} is a git conflict marker. Resolve the conflict first: until then no edit is safe.`;
    throw new TaskError("conflict-markers", reason);
  }
}
