// Text stays text: what may be written into a file as one line, and what may be shown from one.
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

/** Makes a file's text safe to show on one line: nothing in it can steer a terminal or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]/g, " ").replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");
}

/** Cuts `text` to at most `length` UTF-16 units, with an ellipsis, and never inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** A short, safe quotation for a message. */
export function quote(text: string): string {
  return `"${clip(printable(text), 60)}"`;
}

/** "1 task", "2 tasks". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
