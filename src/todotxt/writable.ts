// The states of a file in which it can be read, but no edit is safe.
import { conflictMarkers, refuseConflicts } from "../text/conflict.ts";
import { TaskError } from "../text/error.ts";
import type { Line } from "../text/lines.ts";

export function checkTodoTxtIsWritable(source: string, lines: readonly Line[]): void {
  // UTF-16 with no byte order mark decodes as UTF-8, and a line added to it would wreck it.
  if (source.includes("\0")) {
    const line = lines.findIndex(({ text }) => text.includes("\0")) + 1;
    const reason = `Line ${line} holds a NUL character. Remove it, or save the file as UTF-8, and try again.`;
    throw new TaskError("not-utf8", reason);
  }
  if (source.includes("<") || source.includes(">")) refuseConflicts(conflictMarkers(lines));
}
