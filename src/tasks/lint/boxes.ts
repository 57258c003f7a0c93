// What a person would take for a task, whatever markdown makes of it.
import { isTask, readLine } from "../line/line.ts";

/** An indent, a list marker, the space after it, and the rest. */
export const MARKED_BOX = /^(\s*)([-*+]|\d{1,9}[.)])(\s*)(\[.*)$/s;

export function startsWithBox(text: string): boolean {
  const line = readLine(text);
  return line !== undefined && isTask(line);
}

/** Whether a text starts with a list marker and a box. */
export function looksLikeTask(text: string): boolean {
  return startsWithBox(MARKED_BOX.exec(text)?.[4] ?? "");
}
