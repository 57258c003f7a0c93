// `(depends on T005, T006)`: how a plan says a dependency. It is prose, so it stays in the description, anywhere in it.
import { codeFinder } from "../markdown/code-span.ts";
import { EMPTY_LIST } from "../markdown/rows.ts";
import { applySplices, type Span } from "../text/splice.ts";
import { isSerial, LABEL_NAME, readLabel } from "./labels.ts";

export interface DependencyPhrase extends Span {
  readonly labels: readonly string[];
  /** Where the labels are listed. */
  readonly list: Span;
}

const RANGE = String.raw`\s*(?:-|–|\.\.|through)\s*`;
const SEPARATOR = String.raw`\s*,\s*(?:and\s+)?|\s+(?:and|&)\s+`;
const LIST = `${LABEL_NAME}(?:(?:${SEPARATOR}|${RANGE})${LABEL_NAME})*`;
/** A remark may follow the list, as in `(depends on T005; see the notes)`. */
const PHRASE = new RegExp(
  String.raw`(\((?:[Dd]epends on):?\s+(?:[Tt]asks?\s+)?)(${LIST})(?:\.?|[;,\s][^()]*)\)`,
  "g",
);
const ITEM = new RegExp(`(${LABEL_NAME})(?:${RANGE}(${LABEL_NAME}))?`, "g");
const WHOLE_LABEL = new RegExp(`^${LABEL_NAME}$`);

const LONGEST_RANGE = 200;

/** `T012-T014` is three labels. Where the two ends are not numbered alike, only they count. */
function labelsInRange(first: string, last: string): string[] {
  const [from, to] = [first, last].map((label) => /^(.*?)(\d+)$/.exec(label));
  const length = Number(to?.[2]) - Number(from?.[2]) + 1;
  if (!from || from[1] !== to?.[1] || !(length > 0 && length <= LONGEST_RANGE)) return [first, last];
  const [, stem = "", digits = ""] = from;
  return Array.from(
    { length },
    (_, step) => stem + String(Number(digits) + step).padStart(digits.length, "0"),
  );
}

/** Whether a phrase in `description` can name `label`. "(depends on 3.11)" is a version, unless the task is numbered too. */
export function phraseCanName(description: string, label: string): boolean {
  return WHOLE_LABEL.test(label) && (isSerial(label) || readLabel(description) !== undefined);
}

export function phrasesIn(description: string): readonly DependencyPhrase[] {
  if (!description.includes("epends on")) return EMPTY_LIST;
  const isInCode = codeFinder(description);
  return [...description.matchAll(PHRASE)].flatMap(({ 0: whole, 1: opening = "", 2: list = "", index }) => {
    const labels = [...list.matchAll(ITEM)].flatMap(([, first = "", last]) =>
      last ? labelsInRange(first, last) : first,
    );
    // In "(depends on 2 things)" the number is a count.
    const isCount = /^\s+\p{L}/u.test(whole.slice(opening.length + list.length)) && !labels.every(isSerial);
    if (isCount || isInCode(index) || !labels.every((label) => phraseCanName(description, label))) return [];
    const start = index + opening.length;
    return { start: index, end: index + whole.length, labels, list: { start, end: start + list.length } };
  });
}

export function labelsInPhrases(description: string): string[] {
  return [...new Set(phrasesIn(description).flatMap(({ labels }) => labels))];
}

/** The description with its phrases changed to name just `labels`. A phrase that has none left goes. */
export function withPhrase(description: string, labels: readonly string[]): string {
  const phrases = phrasesIn(description);
  if (phrases.length === 0)
    return labels.length > 0 ? `${description} (depends on ${labels.join(", ")})` : description;
  const added = labels.filter((label) => !phrases.some((phrase) => phrase.labels.includes(label)));
  const splices = phrases.flatMap((phrase, index) => {
    const kept = [...phrase.labels.filter((label) => labels.includes(label)), ...(index === 0 ? added : [])];
    if (kept.join() === phrase.labels.join()) return [];
    if (kept.length > 0) return { ...phrase.list, text: kept.join(", ") };
    return { start: description.slice(0, phrase.start).trimEnd().length, end: phrase.end, text: "" };
  });
  return applySplices(description, splices).trim();
}
