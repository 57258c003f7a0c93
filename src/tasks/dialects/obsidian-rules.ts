// Spells a recurrence rule for Obsidian Tasks. The plugin skips words that it does not know, and then writes what is
// left over the rule. So a rule is put in the plugin's own words, or refused if those cannot say it.
import type { Rule } from "../../../grammar/recurrence.js";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { MONTH_NAMES, WEEKDAY_NAMES } from "../line/dates.ts";
import { readRule } from "../line/recurrence.ts";

function listed(words: readonly (string | undefined)[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");
}

function ordinal(nth: number): string {
  if (nth < 0) return nth === -1 ? "last" : `${ordinal(-nth)} last`;
  return nth + ((nth < 11 || nth > 13 ? ["th", "st", "nd", "rd"][nth % 10] : undefined) ?? "th");
}

/** What the plugin cannot say, and what it can say instead. */
function obstacleIn({ unit, interval, weekdays, months, days }: Rule): string | undefined {
  if (weekdays.length > 0 && unit !== "week")
    return 'Count in weeks, or say which one, as in "every month on the 1st Monday"';
  if (months.length > 0 && interval > 1)
    return 'Name the month only in a rule for every year, or leave it out, as in "every 2 years"';
  if (new Set(days.map(({ weekday }) => weekday === undefined)).size > 1)
    return "Give either days of the month or weekdays, not both";
  if (days.some(({ nth }) => Math.abs(nth) > 31)) return "A month has at most 31 days";
  return undefined;
}

function spellPattern({ unit, interval, weekdays, months, days }: Rule): string {
  if (interval === 1 && weekdays.join() === "1,2,3,4,5") return "every weekday";
  const step = interval > 1 ? `${interval} ${unit}s` : unit;
  const period = `every ${listed(months.map((month) => MONTH_NAMES[month - 1])) || step}`;
  if (weekdays.length > 0)
    return `${period} on ${weekdays.map((weekday) => WEEKDAY_NAMES[weekday]).join(", ")}`;
  const picked = days.map(
    ({ nth, weekday }) => ordinal(nth) + (weekday === undefined ? "" : ` ${WEEKDAY_NAMES[weekday]}`),
  );
  return picked.length > 0 ? `${period} on the ${listed(picked)}` : period;
}

export function spellRuleForPlugin(text: string): string {
  const rule = readRule(text) as Rule;
  const wayOut = obstacleIn(rule);
  if (wayOut)
    throw new TaskError(
      "invalid-rule",
      `Obsidian Tasks would read ${quote(text)} as other dates. ${wayOut}.`,
    );
  return spellPattern(rule) + (rule.whenDone ? " when done" : "");
}
