// Edits within one line. Each changes only its own part, so that completing and reopening gives the line back.
import { parse, type TaskLine } from "../../grammar/todo-txt.js";
import { TaskError } from "../text/error.ts";
import { oneLine } from "../text/one-line.ts";
import { quote } from "../text/plain.ts";
import type { Span } from "../text/splice.ts";
import { hasLapse, priorityOf } from "./row.ts";
import type { TodoTxtFields } from "./types.ts";

/** What a line says. */
interface Facts {
  readonly done: boolean;
  readonly completed: string | undefined;
  readonly priority: string | undefined;
  readonly created: string | undefined;
  readonly text: string;
}

const ONE_LINE = "A todo.txt task is one line: add a task for each.";

function read(line: string): TaskLine | undefined {
  const parsed = parse(line);
  return parsed.type === "task" ? parsed : undefined;
}

function factsOf(task: TaskLine): Facts {
  const { cross, completed, created, text } = task;
  return {
    done: cross !== undefined,
    completed: completed?.value,
    priority: priorityOf(task),
    created: created?.value,
    text: text.value,
  };
}

function says(line: string, wanted: Facts): boolean {
  const task = read(line);
  const facts = task && factsOf(task);
  return (Object.keys(wanted) as (keyof Facts)[]).every((name) => facts?.[name] === wanted[name]);
}

const put = (line: string, { start, end }: Span, text: string): string =>
  line.slice(0, start) + text + line.slice(end);

/** Gives an undated `x` today's date, or a lowercase priority its capital. */
export function repair(line: string, today: string): string {
  const task = read(line);
  if (!task || !hasLapse(task)) return line;
  if (task.cross) return put(line, task.cross, `x ${today}`);
  return task.priority ? put(line, task.priority, `(${priorityOf(task)})`) : line;
}

/** The marks that stand before the creation date, each with its space. */
function lead({ done, completed, priority }: Facts): string {
  if (done) return completed ? `x ${completed} ` : "x ";
  return priority ? `(${priority}) ` : "";
}

const keeps = ({ done, priority }: Facts): string => (done && priority ? ` pri:${priority}` : "");

/** The line of `task` with `wanted` in it. The indent, the creation date and all spacing stay. */
function respell(line: string, task: TaskLine, wanted: Facts): string {
  const { cross, completed, priority, created, text, kept } = task;
  const early = priority && completed && priority.start < completed.start;
  const last = early ? completed : (priority ?? completed ?? cross);
  const marks = { start: task.indent, end: last ? last.end + 1 : task.indent };
  const had = factsOf(task);
  // Another program's way to keep a done task's priority stays for as long as it is right.
  const same =
    had.done === wanted.done && had.completed === wanted.completed && had.priority === wanted.priority;
  const tail = { start: kept ? kept.start - 1 : text.end, end: kept?.end ?? text.end };
  const dated = wanted.created && !created ? `${wanted.created} ` : "";
  const body = put(same ? line : put(line, tail, keeps(wanted)), text, dated + wanted.text);
  return same ? body : put(body, marks, lead(wanted));
}

function checkedPriority(value: unknown): string | undefined {
  if (value === null) return undefined;
  if (typeof value === "string" && /^[A-Za-z]$/.test(value)) return value.toUpperCase();
  throw new TaskError(
    "invalid-argument",
    `priority: ${quote(String(value))} is not a letter. Give one from A, the most urgent, to Z.`,
  );
}

/** `line` with the fields in it. Text that would be read as a mark or a comment gets a creation date before it. */
function withFields(line: string, { text, priority, done }: TodoTxtFields, today: string): string {
  const task = read(line) as TaskLine;
  const had = factsOf(task);
  const wanted: Facts = {
    done: done ?? had.done,
    completed: done === undefined || done === had.done ? had.completed : done ? today : undefined,
    priority: priority === undefined ? had.priority : checkedPriority(priority),
    created: had.created,
    text: text === undefined ? had.text : oneLine(text, "text", ONE_LINE),
  };
  if (says(line, wanted)) return line;
  const completed = wanted.done ? (wanted.completed ?? today) : undefined;
  const guarded = { ...wanted, completed, created: had.created ?? had.completed ?? today };
  for (const facts of [wanted, guarded]) {
    const result = respell(line, task, facts);
    if (says(result, facts)) return result;
  }
  // What is left is a done task whose text ends in `pri:A`, which is how the format says that priority.
  if (wanted.done && wanted.text !== "") return respell(line, task, wanted);
  throw new TaskError("invalid-text", `The line ${quote(line)} has no text. Give it some, or delete it.`);
}

/** A typed line, made a task. An `x` with no date after it is text, unless the task is done already. */
function typed(raw: unknown, wasDone: boolean, today: string): string {
  const line = oneLine(raw, "line", ONE_LINE);
  const task = read(line);
  if (task?.text.value === "") throw new TaskError("invalid-text", "The line has no text. Give it some.");
  return task && (!task.cross || task.completed || wasDone) ? repair(line, today) : `${today} ${line}`;
}

function checkFields(fields: TodoTxtFields): void {
  const refuse = (message: string): TaskError => new TaskError("invalid-argument", message);
  const unknown = Object.keys(fields).find((name) => !["text", "raw", "priority", "done"].includes(name));
  if (unknown)
    throw refuse(`A todo.txt task has no field ${quote(unknown)}. Use text, raw, priority or done.`);
  if (fields.text !== undefined && fields.raw !== undefined) throw refuse("Give text or raw, not both.");
  if (fields.done !== undefined && typeof fields.done !== "boolean")
    throw refuse("done must be true or false.");
}

export function editedLine(line: string, fields: TodoTxtFields, today: string): string {
  checkFields(fields);
  if (fields.raw === undefined) return withFields(line, fields, today);
  const { indent, cross } = read(line) as TaskLine;
  const whole = { start: indent, end: line.trimEnd().length };
  const untouched = fields.raw === line.slice(whole.start, whole.end);
  return withFields(untouched ? line : put(line, whole, typed(fields.raw, !!cross, today)), fields, today);
}

export function newLine(fields: TodoTxtFields, today: string): string {
  checkFields(fields);
  if (fields.raw === undefined) {
    return withFields(`${today} ${oneLine(fields.text ?? "", "text", ONE_LINE)}`, fields, today);
  }
  const line = typed(fields.raw, false, today);
  const { created, cross, text } = read(line) as TaskLine;
  // Today would be later than the day on which a done task was completed.
  return withFields(created || cross ? line : put(line, text, `${today} ${text.value}`), fields, today);
}
