// The board's settings.json, which says when closed todos are collected.
import { TaskError } from "../text/error.ts";

const DAY_MS = 86_400_000;

/**
 * For how many milliseconds a closed todo stays after its last change. `text` is `undefined` if there is no
 * file. One that cannot be understood is refused, because it may have been written to turn collection off.
 */
export function keepingTime(text: string | undefined, path: string): number {
  const refusal = (problem: string): TaskError =>
    new TaskError("unreadable", `${path} ${problem}. Write it like { "gc": true, "gcDays": 7 }.`);
  let settings: unknown;
  try {
    settings = JSON.parse(text?.trim() ?? "{}");
  } catch {
    throw refusal("is not valid JSON");
  }
  if (typeof settings !== "object" || settings === null || Array.isArray(settings)) {
    throw refusal("is not a JSON object");
  }
  const { gc = true, gcDays = 7 } = settings as Record<string, unknown>;
  if (typeof gc !== "boolean") throw refusal("has a gc that is not true or false");
  if (!gc) return Infinity;
  if (typeof gcDays !== "number") throw refusal("has a gcDays that is not a number");
  return Math.max(0, Math.floor(gcDays)) * DAY_MS;
}
