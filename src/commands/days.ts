// Days as people say them, such as "friday" or "5 March", in a command's arguments and in annotations that are typed.
import { isDay, localDay, relativeDay, toDate, WEEKDAY_NAMES } from "../tasks/dates.ts";
import { FIELDS } from "../tasks/fields.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import type { Arguments, CommandDefinition } from "./definition.ts";
import { queueImport } from "./queue.ts";

const WHAT_WORKS = "Give YYYY-MM-DD, today, tomorrow, friday, next week, 5 March, in 2 weeks or 3d.";
const LONGEST_PHRASE = 60;

const DATE_FIELDS = Object.values(FIELDS).filter(({ value, parameter }) => value === "date" && parameter);
/** A date's sign, and the words after it as far as the next sign or tag. */
const TYPED_DATE = new RegExp(
  `(${DATE_FIELDS.flatMap(({ signs }) => signs).join("|")})\\uFE0F? *([\\w+-][\\w ,./+-]*?)(?= *(?:$|\\p{Extended_Pictographic}| #))`,
  "gmu",
);

/** `03/04/2027` is in March in America, and in April nearly everywhere else. */
function isAmbiguous(text: string): boolean {
  const [, first, second, year] = /\b(?<![./-])(\d\d?)[./-](\d\d?)(?:[./-](\d+))?/.exec(text) ?? [];
  if (first === undefined) return false;
  return (
    (Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) || year?.length === 2
  );
}

/** `undefined` for words that name no one day. It refuses those that could name two. */
async function dayMeant(text: string, today: string, name: string): Promise<string | undefined> {
  const plain = relativeDay(text.trim(), today);
  if (isDay(plain)) return plain;
  if (plain.length > LONGEST_PHRASE || /^\d{4}-\d\d-\d\d$/.test(plain)) return undefined;
  if (isAmbiguous(plain))
    throw new TaskError("invalid-date", `${name}: ${quote(text)} could be either of two days. ${WHAT_WORKS}`);
  const { casual } = await queueImport(() => import("chrono-node/en"));
  // Without a year or a week, the next such day is meant.
  const [found] = casual.parse(plain, new Date(`${today}T12:00`), {
    forwardDate: !/\b(?:last|past|ago)\b/i.test(plain),
  });
  // The library finds a date inside any sentence, and makes a day of "March" or "5pm".
  if (found?.text !== plain || found.end) return undefined;
  const isOneDay =
    found.start.isCertain("day") ||
    found.start.isCertain("weekday") ||
    /^(?:next|in|\d+) .*(?:month|year)s?$/i.test(plain);
  return isOneDay ? localDay(found.start.date()) : undefined;
}

const dayNotice = (name: string, words: string, day: string): string =>
  `${name}: ${quote(words.trim())} is ${WEEKDAY_NAMES[toDate(day).getUTCDay()]} ${day}.`;

/** Only a sign among the annotations that end a line counts. Any other is text, and stays as it is. */
async function spellTypedDays(line: string, today: string, notices: string[]): Promise<string> {
  const found = [...line.matchAll(TYPED_DATE)].filter(([, , words = ""]) => !isDay(words));
  if (found.length === 0) return line;
  const { readLine } = await queueImport(() => import("../tasks/line.ts"));
  let text = line;
  for (const { 0: whole, 1: sign = "", 2: words = "", index } of found.reverse()) {
    const withDay = (day: string): string =>
      `${text.slice(0, index)}${sign} ${day}${text.slice(index + whole.length)}`;
    const box = "[ ] ";
    const isAnnotation = readLine(box + withDay(today))?.annotations.some(
      ({ start }) => start === box.length + index,
    );
    const name = DATE_FIELDS.find(({ signs }) => signs.includes(sign))?.parameter as string;
    const day = isAnnotation && (await dayMeant(words, today, name));
    if (!day) continue;
    text = withDay(day);
    notices.push(dayNotice(name, words, day));
  }
  return text;
}

/** The arguments with each day as `YYYY-MM-DD`, and a line for each that was given otherwise. */
export async function spellDays(
  command: CommandDefinition,
  given: Arguments,
  now: Date,
): Promise<{ args: Arguments; notices: string[] }> {
  const [args, today, notices] = [{ ...given }, localDay(now), [] as string[]];
  for (const [name, { isDate, cleared }] of Object.entries(command.parameters)) {
    const value = given[name];
    if (typeof value !== "string" || value === cleared) continue;
    if ((name === "outline" || (name === "description" && given.typed)) && value.search(TYPED_DATE) >= 0) {
      (await queueImport(() => import("../tasks/edit/outline.ts"))).checkOutlineSize(value);
      const lines: string[] = [];
      for (const line of value.split(/(?<=\n)/))
        lines.push(
          (await spellTypedDays(line.trimEnd(), today, notices)) + line.slice(line.trimEnd().length),
        );
      args[name] = lines.join("");
    }
    if (!isDate || isDay(value)) continue;
    const day = await dayMeant(value, today, name);
    if (!day)
      throw new TaskError("invalid-date", `${name}: ${quote(value)} is not a real date. ${WHAT_WORKS}`);
    args[name] = day;
    notices.push(dayNotice(name, value, day));
  }
  return { args, notices: [...new Set(notices)] };
}
