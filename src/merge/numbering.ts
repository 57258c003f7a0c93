// Plans get renumbered, so a number in front of a task or a heading says where it stands, and not what it is.
import { withPhrase } from "../tasks/line/dependency-phrase.ts";
import { readLabel, splitLabel } from "../tasks/line/labels.ts";
import type { Span } from "../text/splice.ts";

/** The emphasis that opens, the word, the number, and the colon with any emphasis that closes, in `**Step 2:** `. */
const numberAfter = (word: string): RegExp =>
  new RegExp(String.raw`^([*_]*)((?:${word}) )(\d+(?:\.\d+)*[a-z]?)([*_]*:[*_]*)\s*`, "i");
const STEP_NUMBER = numberAfter("Phase|Step");
/** `Task 2:` is the label of a heading in a superpowers plan. */
const HEADING_NUMBER = numberAfter("Phase|Step|Task");

export const isTaskHeading = (title: string): boolean =>
  /^task /i.test(HEADING_NUMBER.exec(title)?.[2] ?? "");

function withoutNumbers(text: string, hasLabel: boolean, pattern: RegExp): string {
  const rest = hasLabel ? splitLabel(text).rest : text;
  const [whole = "", opening = "", , , closing] = pattern.exec(rest) ?? [];
  return (closing === ":" ? opening : "") + rest.slice(whole.length);
}

/** `Test it` for `2.1 Test it (depends on 1.3)`. A task that has only its number keeps that. */
export function wordsOfTask(description: string, hasLabel: boolean): string {
  return withoutNumbers(withPhrase(description, []), hasLabel, STEP_NUMBER) || description;
}

/** `Login` for `2. Login` or `Phase 2: Login`. This is for a heading, a caption or a plain bullet. */
export function wordsOfTitle(title: string): string {
  return withoutNumbers(title, readLabel(title)?.isAmount === "no", HEADING_NUMBER) || title;
}

/** Where a description has its label, or else the number of its step. Outside a plan, `1.5 litres` has neither. */
export function numberSpan(description: string, numbersAreLabels: boolean): Span | undefined {
  const label = readLabel(description);
  if (label) return numbersAreLabels || label.isAmount === "no" ? label : undefined;
  const [, opening = "", word = "", number] = STEP_NUMBER.exec(description) ?? [];
  const start = opening.length + word.length;
  return number ? { start, end: start + number.length } : undefined;
}
