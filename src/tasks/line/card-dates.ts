// The dates on the cards of an Obsidian Kanban board, such as `@{2027-03-05}`. Each board's settings say how they look.

import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { Span } from "../../text/splice.ts";
import { isDay, MONTH_NAMES, toDate, WEEKDAY_NAMES } from "./dates.ts";
import type { TokenValue } from "./tokens.ts";

export interface CardDateSettings {
  readonly dateTrigger: string;
  readonly timeTrigger: string;
  /** In the letters of Moment.js, such as `DD/MM/YYYY`. */
  readonly format: string;
  /** Whether a new date is a link to the day's note: `@[[2027-03-05]]`. */
  readonly isLinked: boolean;
}

export interface CardToken extends Span {
  readonly type: "card-date" | "card-time";
  readonly value: TokenValue;
}

export interface CardDates {
  readonly format: string;
  tokensIn(text: string): CardToken[];
  /** The day that a typed value means, if it is one. */
  read(typed: string): string | undefined;
  /** The value alone, and the whole annotation. */
  spellValue(day: string): string;
  spell(day: string): string;
}

type DayPart = (day: string) => string;
const monthName: DayPart = (day) => MONTH_NAMES[toDate(day).getUTCMonth()] ?? "";
const weekdayName: DayPart = (day) => WEEKDAY_NAMES[toDate(day).getUTCDay()] ?? "";

/** For each run of letters in a format: what it matches, and how it is written. */
const LETTERS: Readonly<Record<string, readonly [pattern: string, spell: DayPart]>> = {
  YYYY: ["(?<year>\\d{4})", (day) => day.slice(0, 4)],
  YY: ["(?<year>\\d{2})", (day) => day.slice(2, 4)],
  MMMM: ["(?<month>[a-z]+)", monthName],
  MMM: ["(?<month>[a-z]{3})", (day) => monthName(day).slice(0, 3)],
  MM: ["(?<month>\\d\\d?)", (day) => day.slice(5, 7)],
  M: ["(?<month>\\d\\d?)", (day) => String(Number(day.slice(5, 7)))],
  DD: ["(?<day>\\d\\d?)", (day) => day.slice(8)],
  D: ["(?<day>\\d\\d?)", (day) => String(Number(day.slice(8)))],
  dddd: ["\\p{L}+", weekdayName],
  ddd: ["\\p{L}+", (day) => weekdayName(day).slice(0, 3)],
};

const LETTER_RUN = /([A-Za-z])\1*/g;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Undefined for a format with letters that are not known here, or without just one year, month and day. */
function patternOf(format: string): RegExp | undefined {
  const runs = format.match(LETTER_RUN) ?? [];
  const hasOne = (letter: string): boolean => runs.filter((run) => run.startsWith(letter)).length === 1;
  if (!runs.every((run) => run in LETTERS) || ![..."YMD"].every(hasOne)) return undefined;
  return new RegExp(`^${literal(format).replace(LETTER_RUN, (run) => LETTERS[run]?.[0] ?? "")}$`, "iu");
}

export function cardDatesFor({ dateTrigger, timeTrigger, format, isLinked }: CardDateSettings): CardDates {
  const token = new RegExp(
    String.raw`(?<=\s)(${literal(timeTrigger)}\{|${literal(dateTrigger)}(?:\{|\[\[))([^{}[\]]+)(?:\}|\]\])`,
    "g",
  );
  const pattern = patternOf(format);
  const spellValue = (day: string): string => {
    if (pattern) return format.replace(LETTER_RUN, (run) => LETTERS[run]?.[1](day) ?? "");
    const reason = `The board's date format ${quote(format)} is not known here. Set the date in Obsidian, or choose a format such as YYYY-MM-DD.`;
    throw new TaskError("invalid-date", reason);
  };
  return {
    format,
    tokensIn: (text) =>
      [...text.matchAll(token)].map(({ 0: whole, 1: opening = "", 2: typed = "", index }) => ({
        type: opening === `${timeTrigger}{` ? "card-time" : "card-date",
        start: index,
        end: index + whole.length,
        value: { text: typed, start: index + opening.length },
      })),
    read(typed) {
      const { year = "", month = "", day = "" } = pattern?.exec(typed)?.groups ?? {};
      const named = MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(month.toLowerCase())) + 1;
      const parts = [String(named || month), day].map((part) => part.padStart(2, "0"));
      // A board whose format was changed still has cards in the usual one.
      return [[year.padStart(4, "20"), ...parts].join("-"), typed].find(isDay);
    },
    spellValue,
    spell: (day) => dateTrigger + (isLinked ? `[[${spellValue(day)}]]` : `{${spellValue(day)}}`),
  };
}
