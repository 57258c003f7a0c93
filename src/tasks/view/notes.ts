// A task's notes: the rest of its item that is not a task, and in some plans the text that follows it.

import { rowAt } from "../../markdown/blocks.ts";
import { unescapeStart } from "../../markdown/escape.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { contentIn } from "../../markdown/prefix.ts";
import { EMPTY_LIST, textStart } from "../../markdown/rows.ts";
import { closerBelow, isAdmonitionLine, isCloser, markText, partnersIn } from "../../markdown/site-marks.ts";
import { outermost } from "../../markdown/structure.ts";
import { firstIndex } from "../../text/search.ts";
import type { TaskLine } from "../line/line.ts";
import type { Entry } from "./entries.ts";
import type { View } from "./view.ts";

/**
 * In a plan whose steps are followed by their notes: the lines from below a step's item down to its last text before
 * the next step, heading or rule, or the end of the site's container that it is in. What follows a rule is about the plan.
 */
export function followingText(
  { dialect, blocks, structure, entries }: View,
  { item }: Pick<Entry, "item">,
): LineSpan | undefined {
  if (!dialect.notesFollow || item.level > 0) return undefined;
  const next = entries.all[firstIndex(entries.all, (other) => other.item.line > item.last)];
  const heading = structure.headings[firstIndex(structure.headings, ({ line }) => line > item.last)];
  const limit = Math.min(next ? outermost(next.item).line : Infinity, heading?.line ?? blocks.rows.length);
  const end = closerBelow(blocks.rows, item.line, limit);
  let last = item.last;
  for (let line = last + 1; line < end; line++) {
    const row = rowAt(blocks, line);
    if (row.leaf === "rule" && row.path.length === 0) break;
    // An opener with no text after it opens the next step's container.
    if (row.leaf === "mark" ? isCloser(markText(row)) : row.leaf) last = line;
  }
  return last > item.last ? { first: item.last + 1, last } : undefined;
}

/** The lines of a task's notes that hold something. */
export function noteLines(view: View, entry: Entry): number[] {
  const [{ blocks }, { item, children }] = [view, entry];
  const { last } = followingText(view, entry) ?? item;
  const lines: number[] = [];
  let child = 0;
  for (let line = item.line + 1; line <= last; line++) {
    const next = children[child]?.item;
    if (next?.line === line) {
      line = next.last;
      child++;
    } else if (rowAt(blocks, line).leaf) lines.push(line);
  }
  return lines;
}

/** One block of a task's notes, and the lines that it is on. */
export interface Note extends LineSpan {
  /** Without container prefixes or a bullet. */
  readonly text: string;
}

export function noteBlocks(view: View, entry: Entry): Note[] {
  const notes: { first: number; last: number; text: string }[] = [];
  const { rows, plainRows } = view.blocks;
  // The closer of a site's container that the last note opens. All that the container holds is part of that note.
  let closer = -1;
  for (const line of noteLines(view, entry)) {
    const row = rowAt(view.blocks, line);
    const isLiteral = !row.first && (row.leaf === "fence" || row.leaf === "html");
    const text = isLiteral ? contentIn(row.text, row.path) : row.text.slice(textStart(row)).trimEnd();
    // An empty bullet under a task turns the task's text into a heading, and is no note.
    if (row.leaf === "heading" && !row.first && /^(?:-+|=+)$/.test(text)) continue;
    const above = notes.at(-1);
    const isBody = row.leaf === "code" && above?.first === above?.last && isAdmonitionLine(above?.text ?? "");
    const goesOn =
      !plainRows[line]?.first && above?.last === line - 1 && rows[line - 1]?.path.length === row.path.length;
    const note = !row.first || goesOn || isBody || line <= closer ? above : undefined;
    const end = row.leaf === "mark" ? (partnersIn(plainRows).get(line)?.at(-1) ?? line) : line;
    const isWhole =
      end > line &&
      rows[end]?.path.length === row.path.length &&
      end <= (followingText(view, entry) ?? entry.item).last;
    if (isWhole && !entry.children.some(({ item }) => line < item.line && item.line < end))
      closer = Math.max(closer, end);
    if (note) [note.last, note.text] = [line, `${note.text}\n${text}`];
    else notes.push({ first: line, last: line, text: row.leaf === "paragraph" ? unescapeStart(text) : text });
  }
  return notes;
}

export function notesOf(view: View, entry: Entry): readonly string[] {
  if (entry.item.last === entry.item.line && !view.dialect.notesFollow) return EMPTY_LIST;
  return noteBlocks(view, entry).map(({ text }) => text);
}

/** The labels that a task's notes say it depends on, where its plan's tool writes them there. */
export function notedDependencies(view: View, entry: Entry): readonly string[] {
  const { dependenciesInNote } = view.dialect;
  return dependenciesInNote ? notesOf(view, entry).flatMap(dependenciesInNote) : EMPTY_LIST;
}

/** All that a task depends on, if `line` is its first line. */
export function dependencyNames(view: View, entry: Entry, { dependsOn }: TaskLine): readonly string[] {
  const noted = notedDependencies(view, entry);
  return noted.length > 0 ? [...new Set([...dependsOn, ...noted])] : dependsOn;
}

/** The tasks that depend on others. */
export function dependentsIn(view: View): readonly Entry[] {
  const { all, dependents } = view.entries;
  if (!view.dialect.dependenciesInNote) return dependents;
  return all.filter((entry) => dependencyNames(view, entry, view.lineOf(entry)).length > 0);
}
