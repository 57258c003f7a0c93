// Text stays text: what may be written into a file as one line.
import { TaskError } from "./error.ts";
import { MAX_DESCRIPTION } from "./limits.ts";

/** Trims `value`, and refuses it unless it is one line of ordinary text. `name` is the parameter. */
export function oneLine(value: unknown, name: string, forMoreLines = "Give one line."): string {
  const refuse = (problem: string): TaskError => new TaskError("invalid-text", `The ${name} ${problem}`);
  if (typeof value !== "string") throw refuse("must be text.");
  const text = value.trim();
  if (text === "") throw refuse("is empty. Give it some text.");
  if (text.length > MAX_DESCRIPTION) {
    throw new TaskError(
      "too-large",
      `The ${name} is longer than the limit of 10,000 characters. Shorten it.`,
    );
  }
  if (/[\n\r\u0085\u2028\u2029]/.test(text)) throw refuse(`holds a line break. ${forMoreLines}`);
  const control = /(?!\t)[\p{Cc}\p{Cs}]/u.exec(text)?.[0];
  if (control) {
    const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    throw refuse(`holds the control character U+${code}. Remove it.`);
  }
  return text;
}
