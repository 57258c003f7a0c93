// Days as people say them, such as "friday" or "5 March", in a command's arguments and in annotations that are typed.
import {
  addDays,
  addMonths,
  isDay,
  localDay,
  monthsBetween,
  relativeDay,
  toDate,
  WEEKDAY_NAMES,
} from "../tasks/line/dates.ts";
import { FIELDS } from "../tasks/line/fields.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import type { Arguments, CommandDefinition } from "./definition.ts";
import { queueImport } from "./queue.ts";

const WHAT_WORKS = "Give YYYY-MM-DD, today, tomorrow, friday, next week, 5 March, in 2 weeks or 3d.";
const LONGEST_PHRASE = 60;
const MONTHS_OR_YEARS = /(?<![a-z])(?:mo|mon|month|qtr|quarter|y|yr|year)s?\b/i;

const DATE_FIELDS = Object.values(FIELDS).filter(({ value, parameter }) => value === "date" && parameter);
const SIGNS = DATE_FIELDS.flatMap(({ signs, dataviewKey }) => [...signs, `[[(]${dataviewKey}::`]);
/** A date's sign or Dataview key, and the words after it as far as the next sign, tag or bracket. */
const TYPED_DATE = new RegExp(
  `(${SIGNS.join("|")})\\uFE0F? *([\\w+-][\\w ,./:+-]*?)(?= *(?:$|\\p{Extended_Pictographic}| [#^]|[[\\])]))`,
  "gmu",
);

/** What is said of the days in a call. */
interface DayRemarks {
  /** A line for each day that was given in words. */
  readonly notices: string[];
  readonly warnings: string[];
}

/** `03/04/2027` is in March in America, and in April nearly everywhere else. */
function isAmbiguous(text: string): boolean {
  const [, first, second, year] = /\b(?<![./-])(\d\d?)[./-](\d\d?)(?:[./-](\d+))?/.exec(text) ?? [];
  if (first === undefined) return false;
  return (
    (Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) || year?.length === 2
  );
}

/** `undefined` for words that name no one day. It refuses those that could name two, and a time, which would be lost. */
async function dayMeant(
  text: string,
  today: string,
  name: string,
  isPast = false,
): Promise<string | undefined> {
  const refusal = (reason: string): TaskError =>
    new TaskError("invalid-date", `${name}: ${quote(text)} ${reason}`);
  const plain = relativeDay(isPast ? text.trim().replace(/^(?=\d+ ?[dwm]$)/, "-") : text.trim(), today);
  // With the year first, the month is second. The library would turn 2027-13-5 round.
  const numbers = /^(\d{4})[-./](\d\d?)[-./](\d\d?)$/.exec(plain)?.slice(1);
  if (numbers) return [numbers.map((number) => number.padStart(2, "0")).join("-")].find(isDay);
  if (plain.length > LONGEST_PHRASE) return undefined;
  if (isAmbiguous(plain)) throw refusal(`could be either of two days. ${WHAT_WORKS}`);
  const { casual } = await queueImport(() => import("chrono-node/en"));
  // Without a year or a week, the next such day is meant.
  const forwardDate = !isPast && !/\b(?:last|past|ago)\b/i.test(plain);
  const readOn = (day: string) => casual.parse(plain, new Date(`${day}T12:00`), { forwardDate })[0];
  const found = readOn(today);
  // The library finds a date inside any sentence, and makes a day of "March" or "5pm".
  if (found?.text !== plain || found.end) return undefined;
  const { start } = found;
  const isOneDay =
    start.isCertain("day") ||
    start.isCertain("weekday") ||
    /^(?:next|in|\d+) .*(?:month|year)s?$/i.test(plain);
  if (!isOneDay) return undefined;
  if (start.isCertain("hour"))
    throw refusal("has a time of day, and a date holds only the day. Put the time in the description.");
  const [day, weekday] = [localDay(start.date()), start.date().getDay()];
  if (start.isCertain("weekday") && start.get("weekday") !== weekday)
    throw refusal(`could be either of two days, since ${day} is a ${WEEKDAY_NAMES[weekday]}.`);
  // The library gives the nearest such day.
  if (isPast && day > today && !start.isCertain("year"))
    return start.isCertain("day") ? addMonths(day, -12) : addDays(day, -7);
  if (!found.tags().has("result/relativeDate") || !MONTHS_OR_YEARS.test(plain)) return day;

  // The library makes March 3 of "next month" on January 31. So it is only asked how many months are meant.
  const early = ["01", "02"].map((date) => today.slice(0, 8) + date);
  const results = early.map((each) => localDay(readOn(each)?.start.date()));
  const months = monthsBetween(today, results[0] as string);
  if (early.every((each, at) => addMonths(each, months) === results[at])) return addMonths(today, months);
  // What is left has days too, as "in 1 month 2 days" has, or counts from another day.
  if (today.slice(8) <= "28" && !/\b(?:after|before|from)\b/i.test(plain)) return day;
  throw refusal(`could be either of two days, since months differ in length. ${WHAT_WORKS}`);
}

const dayNotice = (name: string, words: string, day: string): string =>
  `${name}: ${quote(words.trim())} is ${WEEKDAY_NAMES[toDate(day).getUTCDay()]} ${day}.`;

/** Only a sign among the annotations that end a line counts. Any other is text, and stays as it is. */
async function spellTypedDays(
  line: string,
  today: string,
  { notices, warnings }: DayRemarks,
): Promise<string> {
  const found = [...line.matchAll(TYPED_DATE)].filter(([, , words = ""]) => !isDay(words));
  if (found.length === 0) return line;
  const { readLine } = await queueImport(() => import("../tasks/line/line.ts"));
  let text = line;
  for (const { 0: whole, 1: sign = "", 2: words = "", index } of found.reverse()) {
    const withDay = (day: string): string =>
      `${text.slice(0, index)}${sign} ${day}${text.slice(index + whole.length)}`;
    const box = "[ ] ";
    const isAnnotation = readLine(box + withDay(today))?.annotations.some(
      ({ start }) => start === box.length + index,
    );
    if (!isAnnotation) continue;
    const { parameter: name = "" } =
      DATE_FIELDS.find(
        ({ signs, dataviewKey }) => signs.includes(sign) || sign.slice(1, -2) === dataviewKey,
      ) ?? {};
    const day = await dayMeant(words, today, name);
    if (!day) {
      warnings.push(
        `${quote(words)} is not a date, so it stays in the description, with any annotation before it. ${WHAT_WORKS}`,
      );
      continue;
    }
    text = withDay(day);
    notices.push(dayNotice(name, words, day));
  }
  return text;
}

/** In a line of todo.txt, a word such as `due:friday`. One that is no day stays as it is. */
export async function spellTodoTxtDays(
  line: string,
  today: string,
): Promise<{ text: string; notices: string[] }> {
  const [words, notices] = [line.split(" "), [] as string[]];
  for (const [at, word] of words.entries()) {
    const [, name, value] = /^(due|t):(.+)/.exec(word) ?? [];
    const day = name && value && !isDay(value) && (await dayMeant(value, today, name));
    if (!day) continue;
    words[at] = `${name}:${day}`;
    notices.push(dayNotice(name, value, day));
  }
  return { text: words.join(" "), notices };
}

/** The arguments with each day as `YYYY-MM-DD`. */
export async function spellDays(
  command: CommandDefinition,
  given: Arguments,
  now: Date,
): Promise<{ args: Arguments } & DayRemarks> {
  const [args, today] = [{ ...given }, localDay(now)];
  const remarks: DayRemarks = { notices: [], warnings: [] };
  for (const [name, { isDate, cleared }] of Object.entries(command.parameters)) {
    const value = given[name];
    if (typeof value !== "string" || value === cleared) continue;
    if ((name === "outline" || (name === "description" && given.typed)) && value.search(TYPED_DATE) >= 0) {
      (await queueImport(() => import("../tasks/edit/outline.ts"))).checkOutlineSize(value);
      const lines: string[] = [];
      for (const line of value.split(/(?<=\n)/))
        lines.push(
          (await spellTypedDays(line.trimEnd(), today, remarks)) + line.slice(line.trimEnd().length),
        );
      args[name] = lines.join("");
    }
    if (!isDate || isDay(value)) continue;
    const day = await dayMeant(value, today, name, isDate === "past");
    if (!day)
      throw new TaskError("invalid-date", `${name}: ${quote(value)} is not a real date. ${WHAT_WORKS}`);
    args[name] = day;
    remarks.notices.push(dayNotice(name, value, day));
  }
  return { args, notices: [...new Set(remarks.notices)], warnings: [...new Set(remarks.warnings)] };
}
