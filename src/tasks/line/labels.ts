// A label is the number that a plan gives a task at the start of its description: `T004`, `T007a`, `2.1` or `3.`.
import type { Span } from "../../text/splice.ts";

/** The span is that of the name, in the description. */
export interface LabelMark extends Span {
  /** Without emphasis or a final dot. */
  readonly name: string;
  /** In a hand-written list, `1.5 litres` is an amount. `maybe` is for any other number before a lower-case word. */
  readonly isAmount: "yes" | "maybe" | "no";
  /** Kiro's star for an optional task is often put after the label, as in `2.2* Test it`. */
  readonly isStarred: boolean;
}

const SERIAL = String.raw`T\d{3,}(?:\.\d+)*[a-z]?`;
const NUMBER = String.raw`\d{1,3}(?:\.\d{1,3})*[a-z]?`;

/** The pattern of a label's name. */
export const LABEL_NAME = `(?:${SERIAL}|${NUMBER})`;

/** The emphasis or bracket that opens before the name, the name, the signs after it, and a star. */
const LABEL = new RegExp(
  String.raw`^((?:\*\*|__|~~)*\[?)(${LABEL_NAME})([.:]?(?:\]|\*\*|__|~~)*[.:]?)(\\?\*)?(?:\s+|$)`,
);

/**
 * What spec-kit puts after a label: `[P]` for a task that can run beside others, and its user story. Models also write
 * them with no space between, and after tags of their own, as in `[Setup] [P]`.
 */
const MARKERS = /^(?:(?:\[[\w-]+\]\s*)*\[(?:P|US\d+[a-z]?)\](?:\s+|$|(?=\[)))?/;

const UNIT =
  /^(?:[kmc]?[gl]|[kcm]?m|[kmgt]i?b|[kmg]?hz|lbs?|pounds?|oz|ounces?|gallons?|inch(?:es)?|h|hrs?|(?:minute|hour|day|week|month|year)s?|cups?|tb?sp|lit(?:re|er)s?|kilos?|miles?|k?wh?|x)\b(?!-)|^[%€$£°]/i;

/** Whether a label is one of spec-kit's, as against a number in an outline. */
export function isSerial(name: string): boolean {
  return name.startsWith("T") && !name.includes("-");
}

export function readLabel(description: string): LabelMark | undefined {
  const match = LABEL.exec(description);
  if (!match) return undefined;
  const [whole, before = "", name = "", after = "", star] = match;
  const isSurelyLabel = isSerial(name) || after.includes(".");
  // A number with no dot, as in "3 eggs", is no label anywhere.
  if (!isSurelyLabel && !name.includes(".")) return undefined;
  const rest = description.slice(whole.length);
  return {
    name,
    start: before.length,
    end: before.length + name.length,
    isStarred: star !== undefined,
    isAmount: isSurelyLabel ? "no" : UNIT.test(rest) ? "yes" : /^\p{Ll}/u.test(rest) ? "maybe" : "no",
  };
}

/** The label with the signs round it, and the rest. Emphasis that goes on past the label stays with the rest. */
export function splitLabel(description: string): { label: string; rest: string } {
  const [whole = "", before = "", name = "", after = "", star = ""] =
    (readLabel(description) && LABEL.exec(description)) || [];
  const rest = description.slice(whole.length);
  return /^[.:]*$/.test(after)
    ? { label: name + after + star, rest: before + rest }
    : { label: whole.trimEnd(), rest };
}

/** spec-kit's markers, such as `[P] [US1] `, with the space after them. */
export function markersOf(description: string): string {
  return MARKERS.exec(splitLabel(description).rest)?.[0] ?? "";
}

/** What a task says apart from its label and markers. */
export function wordsAfterLabel(description: string): string {
  return splitLabel(description).rest.replace(MARKERS, "");
}

/** `2` for `2.1`. A label at the top of an outline is in no group, and neither is `T007.1`, which only follows T007. */
export function labelGroup(name: string): string | undefined {
  return isSerial(name) || !name.includes(".") ? undefined : name.slice(0, name.lastIndexOf("."));
}

/** Puts `2.9` before `2.10`. */
export const compareLabels = (a: string, b: string): number => {
  const [first, second] = [a, b].map((name) => name.replace(/\d+/g, (digits) => digits.padStart(9, "0"))) as [
    string,
    string,
  ];
  return Number(first > second) - Number(first < second);
};
