// A task's notes: the rest of its item that is not a task.
import { rowAt } from "../markdown/blocks.ts";
import { unescapeStart } from "../markdown/escape.ts";
import { contentIn } from "../markdown/prefix.ts";
import { EMPTY_LIST, textStart } from "../markdown/rows.ts";
import type { Entry } from "./entries.ts";
import type { View } from "./view.ts";

/** The lines of a task's notes that hold something. */
export function noteLines({ blocks }: View, { item, children }: Entry): number[] {
  const lines: number[] = [];
  let child = 0;
  for (let line = item.line + 1; line <= item.last; line++) {
    const next = children[child]?.item;
    if (next?.line === line) {
      line = next.last;
      child++;
    } else if (rowAt(blocks, line).leaf) lines.push(line);
  }
  return lines;
}

/** One string for each block, without container prefixes or bullets. */
export function notesOf(view: View, entry: Entry): readonly string[] {
  if (entry.item.last === entry.item.line) return EMPTY_LIST;
  const notes: string[][] = [];
  for (const line of noteLines(view, entry)) {
    const row = rowAt(view.blocks, line);
    const isLiteral = !row.first && (row.leaf === "fence" || row.leaf === "html");
    const text = isLiteral ? contentIn(row.text, row.path) : row.text.slice(textStart(row)).trimEnd();
    // An empty bullet under a task turns the task's text into a heading, and is no note.
    if (row.leaf === "heading" && !row.first && /^(?:-+|=+)$/.test(text)) continue;
    if (row.first || notes.length === 0) notes.push([row.leaf === "paragraph" ? unescapeStart(text) : text]);
    else notes.at(-1)?.push(text);
  }
  return notes.map((lines) => lines.join("\n"));
}
