// The board as text, a line for each todo. Pi's tool, its pane and the command line all show these.

import { shownId } from "../../board/ids.ts";
import { GROUPS, type Group, groupOf } from "../../board/order.ts";
import type { Todo } from "../../board/types.ts";
import { clip, printable } from "../../text/plain.ts";
import { fromOffset, nextPageHint, PAGE_LIMIT, rowsWithin } from "../paging.ts";

const LONGEST_TITLE = 200;
const LONGEST_MARK = 120;
const LONGEST_PROBLEM = 240;
/** Kept free for the line that says what was left out. */
const FOOT_ROOM = 80;
/** A session's id starts with a time, so it is its end that tells two apart. */
const SESSION_TAIL = 8;

/** A part of a todo's line. */
export interface TodoPart {
  readonly kind: "id" | "title" | "status" | "progress" | "tags" | "own" | "claim" | "problem";
  readonly text: string;
}

/** A heading, or a todo. */
export type BoardRow = string | Todo;

const short = (text: string, length: number): string => printable(clip(text, length));

export function titleOf({ title }: Todo): string {
  return short(title.trim(), LONGEST_TITLE) || "(untitled)";
}

/** `TODO-9e247ca1 "Water"` */
export function todoLabel(todo: Todo): string {
  return `${printable(shownId(todo.id))} "${titleOf(todo)}"`;
}

export function heldBy(holder: string, session?: string): string {
  return holder === session ? "claimed by this session" : `claimed by session ${short(holder, LONGEST_MARK)}`;
}

/** `session` is the reader's, whose claims are marked as such. */
export function todoParts(todo: Todo, session?: string): TodoPart[] {
  const { id, status, progress, tags, assignedTo = "", problem } = todo;
  const holder = assignedTo.length > 2 * SESSION_TAIL ? `…${assignedTo.slice(-SESSION_TAIL)}` : assignedTo;
  const own = assignedTo === session;
  const parts: TodoPart[] = [
    { kind: "id", text: printable(shownId(id)) },
    { kind: "title", text: titleOf(todo) },
    { kind: "status", text: status === "open" ? "" : `[${short(status, LONGEST_MARK)}]` },
    { kind: "progress", text: progress ? `${progress.finished}/${progress.total}` : "" },
    { kind: own ? "own" : "claim", text: holder && (own ? "(yours)" : `(session ${printable(holder)})`) },
    { kind: "tags", text: short(tags.map((tag) => `#${tag}`).join(" "), LONGEST_MARK) },
    { kind: "problem", text: problem ? `! ${short(problem, LONGEST_PROBLEM)}` : "" },
  ];
  return parts.filter((part) => part.text !== "");
}

export function boardRowText(row: BoardRow, session?: string): string {
  if (typeof row === "string") return row;
  return `  ${todoParts(row, session)
    .map((part) => part.text)
    .join(" ")}`;
}

function inGroup(todos: readonly Todo[], group: Group): Todo[] {
  return todos.filter((todo) => groupOf(todo) === group);
}

/** "1 assigned, 4 open, 2 closed" */
export function boardCounts(todos: readonly Todo[]): string {
  const counts = GROUPS.map((group) => ({ group, size: inGroup(todos, group).length }));
  const present = counts.filter(({ size }) => size > 0);
  return present.map(({ group, size }) => `${size} ${group}`).join(", ") || "no todos";
}

/** The todos under a heading for each group that has any. */
export function boardRows(todos: readonly Todo[]): BoardRow[] {
  return GROUPS.flatMap((group) => {
    const members = inGroup(todos, group);
    const heading = `${group.charAt(0).toUpperCase()}${group.slice(1)} (${members.length})`;
    return members.length > 0 ? [heading, ...members] : [];
  });
}

/** The whole list, for a person. */
export function boardText(todos: readonly Todo[], session?: string): string {
  const lines = boardRows(todos).map((row) => boardRowText(row, session));
  return lines.join("\n") || "No todos.";
}

/** What goes under `head` in a list for a model: never past 8,000 characters in all, and saying how to get the rest. */
export function boardPage(
  todos: readonly Todo[],
  head: string,
  session?: string,
  offset = 0,
): { rows: BoardRow[]; foot: string[] } {
  const rows = rowsWithin(
    boardRows(fromOffset(todos, offset, "todo")),
    (row) => boardRowText(row, session),
    PAGE_LIMIT - FOOT_ROOM - head.length,
  );
  if (typeof rows.at(-1) === "string") rows.pop();
  const foot = nextPageHint(offset + rows.filter((row) => typeof row !== "string").length, todos.length);
  return { rows, foot };
}

/** All that is known of a todo but its title and body, a line each. */
export function todoFacts(todo: Todo, session?: string): string[] {
  const { status, tags, createdAt, assignedTo, progress, problem } = todo;
  if (problem) return [`Unreadable: ${printable(problem)} Correct the file by hand.`];
  return [
    `Status: ${short(status, LONGEST_MARK)}${assignedTo ? `, ${heldBy(assignedTo, session)}` : ""}`,
    tags.length > 0 && `Tags: ${printable(tags.join(", "))}`,
    progress !== undefined && `Checklist: ${progress.finished} of ${progress.total} finished`,
    createdAt !== "" && `Created: ${short(createdAt, LONGEST_MARK)}`,
  ].filter((line) => line !== false);
}
