// A task's notes as people read them: a bullet with all that is under it, where `notes.ts` gives each block apart.
import { rowAt } from "../../markdown/blocks.ts";
import { unescapeStart } from "../../markdown/escape.ts";
import { type ContainerPath, contentIn } from "../../markdown/prefix.ts";
import { continuedPath, EMPTY_LIST, type Row, textStart } from "../../markdown/rows.ts";
import type { Entry } from "./entries.ts";
import { noteLines } from "./notes.ts";
import type { View } from "./view.ts";

/** `Question:` or `Answer:`, in any case and with any emphasis. A line that starts so is a note of its own, however it is indented. */
export const TURN = /^[*_]*(question|answer)[*_]* ?[:：](?:[*_]+(?!\S))?\s*/i;

/** `question`, `answer`, or `undefined` for any other note. */
export const turnOf = (note: string): string | undefined => TURN.exec(note)?.[1]?.toLowerCase();

interface WholeNote {
  /** The containers of its text, the last of which may be its own bullet. */
  readonly path: ContainerPath;
  readonly isBullet: boolean;
  readonly lines: string[];
  last: number;
}

/** `line` is the end of a row, which may start with the marks of lists and quotes. */
function withoutEscape(row: Row, line: string): string {
  const text = row.text.slice(textStart(row));
  const mayBeEscaped = (row.leaf === "paragraph" || row.leaf === "code") && line.endsWith(text);
  return mayBeEscaped ? line.slice(0, -text.length) + unescapeStart(text) : line;
}

/** Without their bullets. Lists and code within a note stay markdown. */
export function wholeNotesOf(view: View, entry: Entry): readonly string[] {
  if (entry.item.last === entry.item.line && !view.dialect.notesFollow) return EMPTY_LIST;
  const notes: WholeNote[] = [];
  for (const line of noteLines(view, entry)) {
    const row = rowAt(view.blocks, line);
    const [above, depth] = [notes.at(-1), continuedPath(row).length];
    const text = row.text.slice(textStart(row));
    const isTurn = row.leaf === "paragraph" && TURN.test(text);
    if (above && !isTurn && depth >= above.path.length && (above.isBullet || !row.first)) {
      if (line > above.last + 1) above.lines.push("");
      above.lines.push(withoutEscape(row, contentIn(row.text, above.path)));
      above.last = line;
      continue;
    }
    const opener = isTurn ? row.opens.at(-1) : row.opens[0];
    notes.push({
      path: isTurn ? row.path : row.path.slice(0, depth + 1),
      isBullet: opener !== undefined || (isTurn && depth > entry.item.level + 1),
      lines: [withoutEscape(row, opener ? row.text.slice(opener.content) : text)],
      last: line,
    });
  }
  return notes.map(({ lines }) => lines.join("\n").trimEnd());
}
