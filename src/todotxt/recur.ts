// The next instance of a task with `rec:`. Where Simpletask and topydo differ, this follows topydo.
import type { ParsedTask } from "../../grammar/todo-txt.js";
import { addDays, addMonths, daysBetween, isDay, toDate } from "../tasks/line/dates.ts";
import { quote } from "../text/plain.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { tagWithKey } from "./ready.ts";
import { priorityLetter, type TodoTxtRow, todoTxtHandle } from "./row.ts";

/** sleek leaves out a count of 1, as in `rec:w`. */
const INTERVAL = /^(\+?)(\d{0,4})([dbwmy])$/;
const DATE_KEYS = ["due", "t"] as const;

interface RecInterval {
  /** With `+`, it counts from the task's own date, and not from the day of completion. */
  readonly strict: boolean;
  readonly amount: number;
  readonly unit: string;
}

/** The values of `due:` and `t:`. */
type RecDates = Readonly<Record<(typeof DATE_KEYS)[number], string | undefined>>;

/** What follows from completing a task: the line to add, the row that is there already, or why there is none. */
export type NextTodoTxtInstance = { line: string } | { existing: TodoTxtRow } | { problem: string };

export function recOf(task: ParsedTask | undefined): string | undefined {
  return task && tagWithKey(task.tags, "rec")?.value;
}

function datesOf({ tags }: ParsedTask): RecDates {
  return { due: tagWithKey(tags, "due")?.value, t: tagWithKey(tags, "t")?.value };
}

/** The date that an interval moves. The other one keeps its distance from it. */
function mainDate({ due, t }: RecDates): string | undefined {
  return due ?? t;
}

function readInterval(rec: string): RecInterval | undefined {
  const [, plus, amount, unit] = INTERVAL.exec(rec.toLowerCase()) ?? [];
  return unit ? { strict: plus === "+", amount: Number(amount || 1), unit } : undefined;
}

function addBusinessDays(from: string, amount: number): string {
  let day = from;
  for (let left = amount; left > 0 && isDay(day); ) {
    day = addDays(day, 1);
    const isWeekend = [0, 6].includes(toDate(day).getUTCDay());
    if (!isWeekend) left--;
  }
  return day;
}

function addInterval(day: string, { amount, unit }: RecInterval): string {
  if (unit === "b") return addBusinessDays(day, amount);
  if (unit === "d" || unit === "w") return addDays(day, unit === "w" ? 7 * amount : amount);
  return addMonths(day, unit === "y" ? 12 * amount : amount);
}

/** A task with no date gets a due date. The result is undefined if it would be past the year 9999. */
function nextDates(dates: RecDates, interval: RecInterval, completed: string): RecDates | undefined {
  const { due, t } = dates;
  const next = addInterval((interval.strict && mainDate(dates)) || completed, interval);
  if (!isDay(next)) return undefined;
  if (t && !due) return { due: undefined, t: next };
  return { due: next, t: t && due && addDays(next, daysBetween(due, t)) };
}

/** The task's text with these dates in it. A tag that is needed is added at the end, and one that is not is removed. */
function textWithDates({ text, tags }: ParsedTask, dates: RecDates): string {
  const splices: Splice[] = [];
  let added = "";
  for (const key of DATE_KEYS) {
    const [tag, date] = [tagWithKey(tags, key), dates[key]];
    if (tag) {
      const [start, end] = [tag.start - text.start, tag.end - text.start];
      splices.push({ start, end, text: date ? `${tag.key}:${date}` : "" });
    } else if (date) added += ` ${key}:${date}`;
  }
  splices.sort((a, b) => a.start - b.start);
  return applySplices(text.value, splices).trim() + added;
}

/** Whether `other` has the dates of an instance that an earlier completion of `task` made. */
function followsFrom(task: ParsedTask, other: ParsedTask, interval: RecInterval, next: RecDates): boolean {
  const date = mainDate(datesOf(other));
  const isFixed = interval.strict && interval.amount > 0 && mainDate(datesOf(task)) !== undefined;
  if (isFixed) return date === mainDate(next);
  // The day of the earlier completion is no longer known, but it is the creation date of the instance it made.
  const created = other.created?.value ?? "";
  const isNewer = isDay(created) && created >= (task.created?.value ?? "");
  return !other.doneMark && isNewer && date === addInterval(created, interval);
}

/**
 * What follows from the completion of `row`, or undefined if it does not recur. A task that was reopened may
 * have its next instance among the `others` already. `handles` are those that the task has or once had, so that
 * the instance is still recognised after the task is reworded.
 */
export function nextTodoTxtInstance(
  row: TodoTxtRow,
  others: readonly TodoTxtRow[],
  handles: ReadonlySet<string>,
  today: string,
): NextTodoTxtInstance | undefined {
  const { task } = row;
  const rec = recOf(task);
  if (!task || rec === undefined) return undefined;
  const interval = readInterval(rec);
  if (!interval) {
    const help = "Use a number and d, b, w, m or y, as in rec:2w or rec:+1m";
    return { problem: `${quote(`rec:${rec}`)} is not an interval. ${help}` };
  }
  const dates = datesOf(task);
  const unreadable = DATE_KEYS.find((key) => !isDay(dates[key] ?? today));
  if (unreadable) {
    return { problem: `${quote(`${unreadable}:${dates[unreadable]}`)} is not a real date. Use YYYY-MM-DD` };
  }
  const completed = task.completed?.value ?? "";
  const next = nextDates(dates, interval, isDay(completed) ? completed : today);
  if (!next) return { problem: `${quote(`rec:${rec}`)} gives a date past the year 9999` };

  const existing = others.find(({ task: other }) => {
    if (!other || recOf(other) === undefined || !followsFrom(task, other, interval, next)) return false;
    // With this task's dates put in, an instance of the same series reads as this task does, or once did.
    return handles.has(todoTxtHandle(task.created?.value, textWithDates(other, dates)));
  });
  if (existing) return { existing };
  const priority = priorityLetter(task);
  const start = row.text.slice(0, task.indent) + (priority ? `(${priority}) ` : "");
  return { line: `${start}${today} ${textWithDates(task, next)}` };
}
