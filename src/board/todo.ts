// Reads a todo's file: a JSON object, then a markdown body. Any text can be read. What is wrong with it becomes `problem`.

import { looseList } from "../tasks/names/loose.ts";
import type { Progress } from "../tasks/view/family.ts";
import { splitLines } from "../text/lines.ts";
import { quote } from "../text/plain.ts";
import type { Span } from "../text/splice.ts";
import { checklistProgress } from "./checklist.ts";
import { isTodoId } from "./ids.ts";
import { jsonObjectEnd } from "./json.ts";
import type { Todo } from "./types.ts";

const CLOSED = /^\s*(?:closed|done|completed?|cancell?ed)\s*$/i;
/** Blank lines, but not the indent of the body's first line. A body on the line of the `}` has no indent. */
const BEFORE_BODY = /^(?:\s*[\r\n]|[ \t]*)/;

/** The JSON object at the top of the file, and where it is. */
export interface TodoFrontMatter extends Span {
  readonly data: Readonly<Record<string, unknown>>;
  readonly bodyStart: number;
}

export function isClosed(status: string): boolean {
  return CLOSED.test(status);
}

/** Words an error of `JSON.parse` for a person: it names the line, where the parser gives an offset. */
function syntaxProblem(text: string, start: number, { message }: Error): string {
  const [, cause, offset] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (!cause) return `Its front matter is not valid JSON (${message.replace(/, (?:\.\.\.)?".*/s, "")}).`;
  const line = splitLines(text.slice(0, start + Number(offset) + 1)).length;
  const shown = quote(splitLines(text)[line - 1]?.text.trim() ?? "");
  return `Its front matter is not valid JSON at line ${line}, ${shown} (${cause}).`;
}

/** The front matter, or a sentence on why there is none. */
export function frontMatterOf(text: string): TodoFrontMatter | string {
  // `trimStart` takes a byte order mark for white space too.
  const start = text.length - text.trimStart().length;
  if (start === text.length) return "The file is empty.";
  if (text.startsWith("---", start))
    return "Its front matter is between --- lines, and not a bare JSON object.";
  if (text[start] !== "{") return "It does not start with a JSON object.";
  const end = jsonObjectEnd(text, start);
  try {
    // `JSON.parse` judges what is valid, because the other programs that share the folder use it.
    const data = JSON.parse(text.slice(start, end));
    const gap = BEFORE_BODY.exec(text.slice(end))?.[0] ?? "";
    return { start, end, data, bodyStart: end + gap.length };
  } catch (error) {
    return syntaxProblem(text, start, error as Error);
  }
}

/** A number that was typed without quotes is still what the person meant. */
function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** This is a class so that all todos share one getter for `progress`. Making a getter for each slows a long list. */
class TodoView implements Todo {
  readonly id: string;
  readonly title: string;
  readonly tags: readonly string[];
  readonly status: string;
  readonly closed: boolean;
  readonly createdAt: string;
  readonly assignedTo: string | undefined;
  readonly body: string;
  readonly problem: string | undefined;
  #checklist: { progress: Progress | undefined } | undefined;

  constructor(id: string, data: TodoFrontMatter["data"], body: string, problem?: string) {
    this.id = id;
    this.title = textOf(data.title);
    this.tags = Array.isArray(data.tags)
      ? data.tags.map(textOf).filter(Boolean)
      : looseList(textOf(data.tags));
    this.status = textOf(data.status) || "open";
    this.closed = isClosed(this.status);
    this.createdAt = textOf(data.created_at);
    this.assignedTo = textOf(data.assigned_to_session).trim() || undefined;
    this.body = body;
    this.problem = problem;
  }

  get progress(): Progress | undefined {
    this.#checklist ??= { progress: this.problem ? undefined : checklistProgress(this.body) };
    return this.#checklist.progress;
  }

  toJSON(): Todo {
    return { ...this, progress: this.progress };
  }
}

/** Stands for a file that is no todo. The title is a guess, so that a person can tell which one it is. */
export function brokenTodo(id: string, problem: string, text = ""): Todo {
  const title = /^[ \t]*"?title"?:[ \t]*"?(.{1,200}?)"?,?$/m.exec(text.slice(0, 2000))?.[1];
  return new TodoView(id, { title }, text, problem);
}

/** `id` is the file's name without `.md`. As in the other programs, the `id` inside the file does not count. */
export function parseTodo(id: string, text: string): Todo {
  if (!isTodoId(id)) return brokenTodo(id, "Its name is not 8 lowercase hex digits and .md.", text);
  const front = frontMatterOf(text);
  if (typeof front === "string") return brokenTodo(id, front, text);
  return new TodoView(id, front.data, text.slice(front.bodyStart));
}
