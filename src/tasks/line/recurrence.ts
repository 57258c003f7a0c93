// Recurrence rules: reading one, and working out the dates of the next instance.
import { parse, type Rule } from "../../../grammar/recurrence.js";
import { TaskError } from "../../text/error.ts";
import { oneLine } from "../../text/one-line.ts";
import { quote } from "../../text/plain.ts";
import { addDays, addMonths, daysBetween, daysInMonth, isDay, monthsBetween, toDate } from "./dates.ts";

/** The dates that move with each instance. The first that a task has is the one its rule counts from. */
export const MOVING_DATES = ["due", "scheduled", "start"] as const;

export type MovingDates = Partial<Record<(typeof MOVING_DATES)[number], string>>;

export const RULE_EXAMPLES = 'daily, weekly, monthly, yearly, "every 3 days" or "every 2 weeks on Monday"';

export function readRule(text: string): Rule | undefined {
  try {
    return parse(text.toLowerCase().replace(/\s+/g, " "));
  } catch {
    return undefined;
  }
}

function addInterval(day: string, { unit, interval }: Rule): string {
  if (unit === "day" || unit === "week") return addDays(day, interval * (unit === "week" ? 7 : 1));
  return addMonths(day, interval * (unit === "year" ? 12 : 1));
}

function weekFrom(day: string): string[] {
  return Array.from({ length: 7 }, (_, offset) => addDays(day, offset));
}

/**
 * The next of the rule's weekdays. A weekly rule follows RFC 5545, with weeks that start on Monday. Any other rule
 * adds its interval first, and takes the first such weekday from there.
 */
function nextWeekday(after: string, rule: Rule): string | undefined {
  const monday = addDays(after, -((toDate(after).getUTCDay() + 6) % 7));
  const days =
    rule.unit === "week"
      ? [...weekFrom(monday), ...weekFrom(addInterval(monday, rule))]
      : weekFrom(addInterval(after, rule));
  return days.find((day) => day > after && rule.weekdays.includes(toDate(day).getUTCDay()));
}

/** The days that a rule picks in the month that starts on `first`. A day that the month lacks is skipped. */
function daysPicked(first: string, { days }: Rule): string[] {
  const date = toDate(first);
  const length = daysInMonth(date.getUTCFullYear(), date.getUTCMonth() + 1);
  const month = Array.from({ length }, (_, offset) => addDays(first, offset));
  return days.flatMap(({ nth, weekday }) => {
    const candidates = month.filter((day) => weekday === undefined || toDate(day).getUTCDay() === weekday);
    return candidates.at(nth > 0 ? nth - 1 : nth) ?? [];
  });
}

/** A fifth Monday in February can be 40 years away. */
const PERIODS_SEARCHED = 48;

function nextInMonths(after: string, rule: Rule): string | undefined {
  const yearly = rule.unit === "year";
  let period = `${after.slice(0, yearly ? 4 : 7)}-01-01`.slice(0, 10);
  for (
    let tried = 0;
    tried < PERIODS_SEARCHED && isDay(period);
    tried++, period = addInterval(period, rule)
  ) {
    const firsts = yearly ? rule.months.map((month) => addMonths(period, month - 1)) : [period];
    const days = firsts.flatMap((first) =>
      rule.days.length > 0
        ? daysPicked(first, rule)
        : addMonths(`${period.slice(0, 8)}${after.slice(8)}`, toDate(first).getUTCMonth()),
    );
    const next = days.sort().find((day) => day > after);
    if (next) return next;
  }
  return undefined;
}

/** The first day after `after` that the rule gives, if there is one before the year 10000. */
function nextDay(after: string, rule: Rule): string | undefined {
  if (!isDay(addInterval(after, rule))) return undefined;
  if (rule.weekdays.length > 0) return [nextWeekday(after, rule)].find((day) => day && isDay(day));
  return rule.days.length + rule.months.length > 0 ? nextInMonths(after, rule) : addInterval(after, rule);
}

export function referenceDate(dates: MovingDates): string | undefined {
  return MOVING_DATES.map((name) => dates[name]).find(Boolean);
}

/**
 * A step of whole months that was cut short, as from January 31 to February 28, goes back to its day in a longer
 * month. Only the dates of the `others` in the series can tell that February 28 was such a day.
 */
function nextAfterShortMonth(reference: string, rule: Rule, others: readonly string[]): string | undefined {
  const months = rule.interval * (rule.unit === "year" ? 12 : 1);
  const isPlainStep = rule.weekdays.length + rule.days.length + rule.months.length === 0;
  if (!isPlainStep || rule.whenDone || rule.unit === "day" || rule.unit === "week") return undefined;
  for (const earlier of others
    .filter((day) => day < reference)
    .sort()
    .reverse()) {
    const distance = monthsBetween(earlier, reference);
    if (distance % months !== 0 || addMonths(earlier, distance) !== reference) break;
    if (toDate(earlier).getUTCDate() > toDate(reference).getUTCDate())
      return addMonths(earlier, distance + months);
  }
  return undefined;
}

/**
 * The dates of the next instance. They keep their distances, and a task with none gets a due date.
 * `others` are the dates that the rule counted from in the series' other instances.
 */
export function nextDates(
  dates: MovingDates,
  rule: Rule,
  today: string,
  others: readonly string[] = [],
): MovingDates | undefined {
  const reference = referenceDate(dates);
  const stepped = nextDay(rule.whenDone ? today : (reference ?? today), rule);
  const next = (stepped && reference && nextAfterShortMonth(reference, rule, others)) || stepped;
  if (!next || !reference) return next ? { due: next } : undefined;
  const moved = MOVING_DATES.flatMap((name) => {
    const day = dates[name];
    return day ? [[name, addDays(day, daysBetween(reference, next))] as const] : [];
  });
  return moved.every(([, day]) => isDay(day)) ? Object.fromEntries(moved) : undefined;
}

/** Refuses a rule that is unknown or never comes round. Any other comes back with its spaces tidied. */
export function requireRule(value: unknown): string {
  const text = oneLine(value, "recurrence").replace(/\s+/g, " ");
  const rule = readRule(text);
  if (!rule || !nextDay("2000-01-01", rule)) {
    throw new TaskError("invalid-rule", `${quote(text)} is not a recurrence rule. Use ${RULE_EXAMPLES}.`);
  }
  return text;
}
