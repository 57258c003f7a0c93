// Calendar days as `YYYY-MM-DD`. Arithmetic is in UTC, so no time zone or clock change can shift a day.
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";

const DAY = 86_400_000;

export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");

/** Sunday is first, as in a Date. */
export const WEEKDAY_NAMES = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** The day that a local clock shows. */
export function localDay(now: Date = new Date()): string {
  const padded = (number: number, length = 2): string => String(number).padStart(length, "0");
  return `${padded(now.getFullYear(), 4)}-${padded(now.getMonth() + 1)}-${padded(now.getDate())}`;
}

/** Midnight UTC of a day. */
export function toDate(day: string): Date {
  return new Date(`${day}T00:00:00Z`);
}

function formatDay(date: Date): string {
  return date.toISOString().slice(0, 10);
}

export function isDay(text: string): boolean {
  // Every month has these days, and this runs on each date of a file.
  if (/^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/.test(text)) return true;
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? [];
  return Number(day) >= 1 && Number(day) <= daysInMonth(Number(year), Number(month));
}

/** `month` counts from 1. A month that does not exist has no days. */
export function daysInMonth(year: number, month: number): number {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
}

/** Gives `value` back if it is a real day, and refuses it otherwise. `name` is the parameter. */
export function requireDay(value: unknown, name: string): string {
  if (typeof value === "string" && isDay(value)) return value;
  throw new TaskError("invalid-date", `${name}: ${quote(String(value))} is not a real date. Use YYYY-MM-DD.`);
}

export function addDays(day: string, days: number): string {
  return formatDay(new Date(toDate(day).getTime() + days * DAY));
}

/** Clamps to the end of a shorter month: January 31 gives February 28. */
export function addMonths(day: string, months: number): string {
  const date = toDate(day);
  const wanted = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months, 1);
  date.setUTCDate(Math.min(wanted, daysInMonth(date.getUTCFullYear(), date.getUTCMonth() + 1)));
  return formatDay(date);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

/** Counts only the calendar months, whatever the days. */
export function monthsBetween(from: string, to: string): number {
  const monthOf = (day: string): number => toDate(day).getUTCFullYear() * 12 + toDate(day).getUTCMonth();
  return monthOf(to) - monthOf(from);
}

/** Reads `today`, `tomorrow`, `yesterday` and distances such as `+3d`, `2w` and `-1m`. Any other text is given back. */
export function relativeDay(text: string, today: string): string {
  const word = text.trim().toLowerCase();
  const named = ["yesterday", "today", "tomorrow"].indexOf(word);
  const [, amount, unit] = /^(?:in )?([+-]?\d{1,4}) ?([dwm])$/.exec(named < 0 ? word : `${named - 1}d`) ?? [];
  if (!unit) return text;
  return unit === "m"
    ? addMonths(today, Number(amount))
    : addDays(today, Number(amount) * (unit === "w" ? 7 : 1));
}

/** "today" or "in 3 days" for a day within a week, and else the day itself. */
export function nearDay(day: string, today: string): string {
  const days = daysBetween(today, day);
  if (Math.abs(days) > 7) return day;
  return ["yesterday", "today", "tomorrow"][days + 1] ?? (days > 0 ? `in ${days} days` : `${-days} days ago`);
}
