// `(depends on T005, T006)`: how a plan says a dependency. It is prose, so it stays in the description, anywhere in it.

import { codeFinder } from "../../markdown/code-span.ts";
import { EMPTY_LIST } from "../../markdown/rows.ts";
import { applySplices, type Span } from "../../text/splice.ts";
import { isSerial, LABEL_NAME, readLabel } from "./labels.ts";
import { isOwnId, OWN_ID } from "./own-ids.ts";

/** What stands between two separators: `T001`, `T002-T004`, `T005 for the schema`, or a remark, which has no labels. */
interface Clause {
  /** The separator in front of it. */
  readonly before: string;
  readonly text: string;
  readonly labels: readonly string[];
  /** Its words after the labels. */
  readonly rest: string;
}

interface DependencyPhrase extends Span {
  readonly labels: readonly string[];
  /** A remark in front, as in `(in a.py, depends on T005)`. */
  readonly lead: string;
  readonly opening: string;
  readonly clauses: readonly Clause[];
  /** A final dot, and the bracket. */
  readonly closing: string;
}

const PHRASE =
  /\(((?:[^()]*[,;]\s+)?)([Dd]epends on:?\s+(?:[Tt]asks?\s+)?)(?!\s)([^()]*?(?:\([^()]*\)[^()]*?)*)(\.?\))/g;
/** Not inside brackets. A plus or a slash separates only before a label such as T004. */
const SEPARATOR = /((?:\s?[,;]\s*(?:and\s+)?|\s(?:and|&)\s+|\s?[+/]\s?(?=[*_`]*T\d))(?![^(]{0,200}\)))/;
const NAME = `[*_\`]*(${OWN_ID}|${LABEL_NAME})[*_\`]*`;
const LABELS = new RegExp(String.raw`^${NAME}(?:\s*(?:-|–|\.\.|through|to)\s*${NAME})?(?=$|\s)`);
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
  if (isOwnId(label)) return true;
  return WHOLE_LABEL.test(label) && (isSerial(label) || readLabel(description) !== undefined);
}

function clausesOf(list: string, description: string): Clause[] {
  const pieces = list.split(SEPARATOR);
  const clauses: Clause[] = [];
  let [hasRemark, remarkHasLabel] = [false, false];
  for (let at = 0; at < pieces.length; at += 2) {
    const [before = "", text = ""] = [pieces[at - 1], pieces[at]];
    const [named = "", first, last] = LABELS.exec(text) ?? [];
    const labels = first === undefined ? [] : last ? labelsInRange(first, last) : [first];
    // In "2 things" the number is a count, and after a remark any number may be.
    const mayBeCount = /^\d/.test(first ?? "") && (hasRemark || /^\s+\p{L}/u.test(text.slice(named.length)));
    // In "beside T003 and T004", the second label goes with the first.
    const counts =
      !mayBeCount && !remarkHasLabel && labels.every((label) => phraseCanName(description, label));
    const rest = counts ? text.slice(named.length) : text;
    clauses.push({ before, text, labels: counts ? labels : [], rest });
    hasRemark ||= rest !== "";
    remarkHasLabel ||= /\bT\d{3}/.test(rest);
  }
  return clauses;
}

export function phrasesIn(description: string): readonly DependencyPhrase[] {
  if (!description.includes("epends on")) return EMPTY_LIST;
  const isInCode = codeFinder(description);
  return [...description.matchAll(PHRASE)].flatMap((match) => {
    const [whole, lead = "", opening = "", list = "", closing = ""] = match;
    const clauses = clausesOf(list, description);
    if (clauses[0]?.labels.length === 0 || isInCode(match.index)) return [];
    const labels = clauses.flatMap((clause) => clause.labels);
    return { start: match.index, end: match.index + whole.length, labels, lead, opening, clauses, closing };
  });
}

export function labelsInPhrases(description: string): string[] {
  return [...new Set(phrasesIn(description).flatMap(({ labels }) => labels))];
}

/** The phrase with only those of its labels that are `wanted`, and with `added`. Its remarks stay. */
function rewritten(
  { lead, opening, clauses, closing }: DependencyPhrase,
  wanted: readonly string[],
  added: readonly string[],
): string {
  const lastNaming = clauses.findLast(({ labels }) => labels.length > 0);
  const left = clauses.flatMap((clause): Clause[] => {
    const labels = clause.labels.filter((label) => wanted.includes(label));
    const changed = labels.length > 0 ? [{ ...clause, labels, text: labels.join(", ") + clause.rest }] : [];
    const more = clause === lastNaming ? added : [];
    return [
      ...(labels.length === clause.labels.length ? [clause] : changed),
      ...more.map((label) => ({ before: ", ", text: label, labels: [label], rest: "" })),
    ];
  });
  // A phrase has to start with a label.
  const naming = left.find(({ labels }) => labels.length > 0);
  const [first, ...others] = naming ? [naming, ...left.filter((clause) => clause !== naming)] : left;
  const list = (first?.text ?? "") + others.map(({ before, text }) => before + text).join("");
  // "T001 and the review" still depends on something.
  const stillDepends = naming !== undefined || /and|&/.test(first?.before ?? "");
  const inside = (lead + (stillDepends ? opening : "") + list).replace(/[,;]\s+$/, "");
  return inside && `(${inside}${closing}`;
}

/** The description with its phrases changed to name just `labels`. A phrase that has nothing left goes. */
export function withPhrase(description: string, labels: readonly string[]): string {
  const phrases = phrasesIn(description);
  if (phrases.length === 0)
    return labels.length > 0 ? `${description} (depends on ${labels.join(", ")})` : description;
  const added = labels.filter((label) => !phrases.some((phrase) => phrase.labels.includes(label)));
  const splices = phrases.map((phrase, index) => {
    const text = rewritten(phrase, labels, index === 0 ? added : []);
    return {
      start: text ? phrase.start : description.slice(0, phrase.start).trimEnd().length,
      end: phrase.end,
      text,
    };
  });
  return applySplices(description, splices).trim();
}
