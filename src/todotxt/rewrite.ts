// Edits within one line. Each changes only its own part, so that completing and reopening gives the line back.
import { type ParsedTask, parse } from "../../grammar/todo-txt.js";
import { TaskError } from "../text/error.ts";
import { oneLine } from "../text/one-line.ts";
import { quote } from "../text/plain.ts";
import type { Span } from "../text/splice.ts";
import { repairedLine } from "./repair.ts";
import { lowercaseLetter, NO_PRIORITY, priorityLetter } from "./row.ts";
import type { TodoTxtFields } from "./types.ts";

/** What a line says, however it is spelled. */
interface TodoTxtValues {
  readonly done: boolean;
  readonly completed: string | undefined;
  /** Lowercase only in a line that is not repaired, such as a point of a lettered list. */
  readonly priority: string | undefined;
  readonly created: string | undefined;
  readonly text: string;
}

const ONE_LINE = "A todo.txt task is one line: add a task for each.";
/** In a done task, this last word of the text would be read as the priority. */
const ENDS_IN_PRI = /(?:^|\s)pri:[A-Z-]$/;

function parseTask(line: string): ParsedTask | undefined {
  const parsed = parse(line);
  return parsed.type === "task" ? parsed : undefined;
}

function valuesOf(task: ParsedTask): TodoTxtValues {
  return {
    done: task.doneMark !== undefined,
    completed: task.completed?.value,
    priority: priorityLetter(task),
    created: task.created?.value,
    text: task.text.value,
  };
}

function readsAs(line: string, wanted: TodoTxtValues): boolean {
  const task = parseTask(line);
  const values = task && valuesOf(task);
  return (Object.keys(wanted) as (keyof TodoTxtValues)[]).every((name) => values?.[name] === wanted[name]);
}

function replaceSpan(line: string, { start, end }: Span, text: string): string {
  return line.slice(0, start) + text + line.slice(end);
}

/** A done task's priority moves to the end of its line. A lowercase letter stays, as `pri:` has only capitals. */
function hasPriorityInFront({ done, priority }: TodoTxtValues): boolean {
  return priority !== undefined && (!done || priority >= "a");
}

/** The marks that stand before the creation date, each with its space. */
function prefixFor(values: TodoTxtValues): string {
  const { done, completed, priority } = values;
  const marks = [done && "x", completed, hasPriorityInFront(values) && `(${priority})`];
  return marks.map((mark) => (mark ? `${mark} ` : "")).join("");
}

/** The `pri:` that ends a done task, with the space before it. */
function suffixFor(values: TodoTxtValues): string {
  const { done, priority, text } = values;
  if (!done || hasPriorityInFront(values)) return "";
  return priority || ENDS_IN_PRI.test(text) ? ` pri:${priority ?? NO_PRIORITY}` : "";
}

/** `line`, which parses as `task`, with the `wanted` values in it. The indent, the creation date and all spacing stay. */
function respell(line: string, task: ParsedTask, wanted: TodoTxtValues): string {
  const { indent, doneMark, completed, priority, created, text, priorityTag } = task;
  // A done task with no text ends right after its date, so its first text needs a space in front.
  const space = text.start === completed?.end && wanted.text !== "" ? " " : "";
  const newText = space + (wanted.created && !created ? `${wanted.created} ${wanted.text}` : wanted.text);
  const had = valuesOf(task);
  // Another program's way of writing a done task's priority stays for as long as it is right.
  const keepsMarks =
    had.done === wanted.done &&
    had.completed === wanted.completed &&
    had.priority === wanted.priority &&
    suffixFor(had) === suffixFor(wanted) &&
    !(wanted.done && priority && ENDS_IN_PRI.test(wanted.text));
  if (keepsMarks) return replaceSpan(line, text, newText);

  const markEnds = [doneMark, completed, priority].map((mark) => (mark ? mark.end + 1 : indent));
  const prefix = { start: indent, end: Math.max(...markEnds) };
  const suffix = priorityTag
    ? { start: priorityTag.start - 1, end: priorityTag.end }
    : { start: text.end, end: text.end };
  // The parts are replaced from right to left, so that the offsets of those still to come stay true.
  const withSuffix = replaceSpan(line, suffix, suffixFor(wanted));
  return replaceSpan(replaceSpan(withSuffix, text, newText), prefix, prefixFor(wanted));
}

/** The letter to write for a priority that was asked for. One that the line has already keeps its case. */
function priorityToWrite(asked: unknown, had: string | undefined): string | undefined {
  if (asked === undefined) return had;
  if (asked === null) return undefined;
  if (typeof asked !== "string" || !/^[A-Za-z]$/.test(asked)) {
    throw new TaskError(
      "invalid-argument",
      `priority: ${quote(String(asked))} is not a letter. Give one from A, the most urgent, to Z.`,
    );
  }
  return asked.toUpperCase() === had?.toUpperCase() ? had : asked.toUpperCase();
}

function withFields(line: string, { text, priority, done }: TodoTxtFields, today: string): string {
  const task = parseTask(line) as ParsedTask;
  const had = valuesOf(task);
  const completedNow = done ? today : undefined;
  const wanted: TodoTxtValues = {
    done: done ?? had.done,
    completed: done === undefined || done === had.done ? had.completed : completedNow,
    priority: priorityToWrite(priority, had.priority),
    created: had.created,
    text: text === undefined ? had.text : oneLine(text, "text", ONE_LINE),
  };
  if (readsAs(line, wanted)) return line;
  // Text that starts like a mark or a comment would be read as one. Dates in front of it prevent that.
  const dated: TodoTxtValues = {
    ...wanted,
    completed: wanted.done ? (wanted.completed ?? today) : undefined,
    created: had.created ?? had.completed ?? today,
  };
  // In a done task, a lowercase letter in front cannot be read beside text that ends in `pri:A`.
  const capitalised = { ...wanted, priority: wanted.priority?.toUpperCase() };
  for (const values of [wanted, dated, capitalised, { ...dated, priority: capitalised.priority }]) {
    const result = respell(line, task, values);
    if (readsAs(result, values)) return result;
  }
  throw new TaskError("invalid-text", `The line ${quote(line)} has no text. Give it some, or delete it.`);
}

/** Makes a task of a line that a person typed, as a new one or in place of the task `old`. */
function typedLine(raw: unknown, old: ParsedTask | undefined, today: string): string {
  const line = oneLine(raw, "line", ONE_LINE);
  const task = parseTask(line);
  if (task?.text.value === "") throw new TaskError("invalid-text", "The line has no text. Give it some.");
  // An `x` with no date after it is the start of the text, unless the task was done already.
  if (!task || (task.doneMark && !task.completed && !old?.doneMark)) return `${today} ${line}`;
  const keepsItsLetter =
    old && lowercaseLetter(old) !== undefined && lowercaseLetter(old) === lowercaseLetter(task);
  return keepsItsLetter ? line : repairedLine(line, task, today);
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

export function editedTodoTxtLine(line: string, fields: TodoTxtFields, today: string): string {
  checkFields(fields);
  const task = parseTask(line) as ParsedTask;
  const whole = { start: task.indent, end: line.trimEnd().length };
  const isRetyped = fields.raw !== undefined && fields.raw !== line.slice(whole.start, whole.end);
  return withFields(
    isRetyped ? replaceSpan(line, whole, typedLine(fields.raw, task, today)) : line,
    fields,
    today,
  );
}

export function newTodoTxtLine(fields: TodoTxtFields, today: string): string {
  checkFields(fields);
  if (fields.raw === undefined) {
    return withFields(`${today} ${oneLine(fields.text ?? "", "text", ONE_LINE)}`, fields, today);
  }
  const line = typedLine(fields.raw, undefined, today);
  const { created, doneMark, text } = parseTask(line) as ParsedTask;
  // A done task gets no creation date, because today could be later than the day on which it was completed.
  return withFields(
    created || doneMark ? line : replaceSpan(line, text, `${today} ${text.value}`),
    fields,
    today,
  );
}
