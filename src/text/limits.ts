// The sizes past which input is refused, and the refusal for a whole text.
import { TaskError } from "./error.ts";

const MAX_BYTES = 20 * 1024 * 1024;
export const MAX_NESTING = 100;
export const MAX_DESCRIPTION = 10_000;
const MAX_NAME = 1000;

/** Refuses what is too long to search for. `what` opens the message: "The name" or "The pattern". */
export function checkNameLength({ length }: string, what = "The name"): void {
  if (length <= MAX_NAME) return;
  throw new TaskError("too-large", `${what} is longer than the limit of 1,000 characters. Shorten it.`);
}

/** Refuses `bytes` past the limit. `what` opens the message: a path, or "The text". */
export function checkSize(bytes: number, what: string): void {
  if (bytes <= MAX_BYTES) return;
  throw new TaskError("too-large", `${what} is larger than the limit of 20 MB. Split it into smaller files.`);
}

/** Refuses a text whose UTF-8 form is past the limit. Only a text that could be is encoded. */
export function checkTextSize(text: string): void {
  checkSize(text.length, "The text");
  if (text.length * 3 > MAX_BYTES) checkSize(new TextEncoder().encode(text).length, "The text");
}
