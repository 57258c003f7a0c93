// Reads a todo's file: a JSON object, then a markdown body. Reading is total; what is wrong becomes `problem`.
import { looseList } from "../tasks/loose.ts";
import type { Progress } from "../tasks/query.ts";
import { splitLines } from "../text/lines.ts";
import { quote } from "../text/plain.ts";
import type { Span } from "../text/splice.ts";
import { checklistProgress } from "./checklist.ts";
import { isTodoId } from "./ids.ts";
import { closingOf, matchAt } from "./json.ts";
import type { Todo } from "./types.ts";

const CLOSED = /^\s*(?:closed|done|completed?|cancell?ed)\s*$/i;

export interface FrontMatter extends Span {
  readonly data: Readonly<Record<string, unknown>>;
  readonly bodyStart: number;
}

export function isClosed(status: string): boolean {
  return CLOSED.test(status);
}

/** The parser's own words, with the line in place of its offset. */
function syntaxProblem(text: string, start: number, { message }: Error): string {
  const [, cause, offset] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (!cause) return `Its front matter is not valid JSON (${message.replace(/, (?:\.\.\.)?".*/s, "")}).`;
  const line = splitLines(text.slice(0, start + Number(offset) + 1)).length;
  const shown = quote(splitLines(text)[line - 1]?.text.trim() ?? "");
  return `Its front matter is not valid JSON at line ${line}, ${shown} (${cause}).`;
}

/** The front matter, or a sentence on why there is none. */
export function frontMatterOf(text: string): FrontMatter | string {
  // A byte order mark is white space to `\s`.
  const start = matchAt(/\s*/y, text, 0).length;
  if (start === text.length) return "The file is empty.";
  if (text.startsWith("---", start))
    return "Its front matter is between --- lines, and not a bare JSON object.";
  if (text[start] !== "{") return "It does not start with a JSON object.";
  const end = closingOf(text, start) ?? text.length;
  try {
    const data = JSON.parse(text.slice(start, end));
    return { start, end, data, bodyStart: end + matchAt(/\s*[\r\n]|[ \t]*/y, text, end).length };
  } catch (error) {
    return syntaxProblem(text, start, error as Error);
  }
}

/** A number that was typed without quotes is still what the person meant. */
function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** A class only for the sake of `progress`: a getter on each of 1,000 literals is slow to make. */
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

  constructor(id: string, data: FrontMatter["data"], body: string, problem?: string) {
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
