// Git's conflict markers. They are seven signs long by default, and a repository can choose any other length.
import { TaskError } from "./error.ts";

const USUAL_LENGTH = 7;

/** The first and last line of a conflict. A closing marker always has a label, which tells it from an empty quote. */
const OUTER_MARKER = /^(?:<+(?= |$)|>+(?= \S))/;

/**
 * The indexes of the lines that open or close a conflict. A short marker could be a quote or an arrow, so it
 * counts only in a whole set of one length: `<<<`, `===`, `>>>`.
 */
export function conflictMarkers(lines: readonly { readonly text: string }[]): number[] {
  const markers: number[] = [];
  let opened: { line: number; length: number; isDivided: boolean } | undefined;
  for (let line = 0; line < lines.length; line++) {
    const { text } = lines[line] as { text: string };
    if (!mayBeConflictMarker(text)) continue;
    if (opened && text.trimEnd() === "=".repeat(opened.length)) opened.isDivided = true;
    const length = OUTER_MARKER.exec(text)?.[0].length ?? 0;
    if (length >= USUAL_LENGTH) markers.push(line);
    else if (text.startsWith("<") && length > 0) opened = { line, length, isDivided: false };
    else if (opened?.isDivided && opened.length === length) {
      markers.push(opened.line, line);
      opened = undefined;
    }
  }
  return markers.sort((a, b) => a - b);
}

/** Refuses an edit of a text that has conflict markers on these lines. */
export function refuseConflicts([first]: readonly number[]): void {
  if (first === undefined) return;
  const reason = `Line ${first + 1} is a git conflict marker. Resolve the conflict first: until then no edit is safe.`;
  throw new TaskError("conflict-markers", reason);
}

/** False for a line that plays no part in `conflictMarkers`. */
export function mayBeConflictMarker(text: string): boolean {
  // `<`, `=` and `>` follow each other. This runs on every line after most edits.
  const first = text.charCodeAt(0);
  return first >= 0x3c && first <= 0x3e;
}
