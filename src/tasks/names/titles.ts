// How a section is named: by the title of its heading however loosely typed, or with the titles above it.

import { diffChars } from "diff";
import { withAncestors } from "../../text/ancestors.ts";
import { TaskError } from "../../text/error.ts";
import { foldText } from "../../text/fold.ts";
import { quote } from "../../text/plain.ts";

interface Titled {
  readonly title: string;
  readonly parent: Titled | undefined;
}

const LISTED_TITLES = 20;

/** A word, with the signs that make it another one: "C++" is not "C", and "1.5" is not "1". */
const WORD = /[\p{L}\p{N}\p{M}]+(?:\.\d+)*[+#]*/gu;

/** What numbers a heading: "2.", "2.1)", or a word and a number before a colon or a dash, as in "Phase 2:". */
const NUMBERING = /^(?:\d+(?:\.\d+)*[.):]?\s|\p{L}+ \d+(?:\.\d+)*[a-z]?\s*[.:)–—-])/u;

export function titleWords(title: string): string[] {
  return (foldText(title).match(WORD) ?? []).map((word) => word.replace(/^0+(?=\d)/, ""));
}

/** A title as it is compared, without the emoji and emphasis round it. */
function undecorated(title: string): string {
  const isWord = (part: string): boolean => !/^(?:[\p{So}\s:*_]|\uFE0F|\u200D)$/u.test(part);
  const parts = [...foldText(title)];
  return parts.slice(parts.findIndex(isWord), parts.findLastIndex(isWord) + 1).join("") || title;
}

type TitleTest = (title: string, name: string) => boolean;

const isSameTitle: TitleTest = (title, name) => title.toLowerCase() === name.toLowerCase();

const isSameUndecorated: TitleTest = (title, name) =>
  [foldText(title), undecorated(title)].includes(foldText(name));

/** Whether `name` is the first words of the title, with or without the title's number. */
const startsTitle: TitleTest = (title, name) => {
  // Titles can differ in their emoji alone, so one that is typed counts.
  if (name.match(/\p{So}/gu)?.some((emoji) => !title.includes(emoji))) return false;
  const wanted = titleWords(name);
  const starts = (words: readonly string[]): boolean => wanted.every((word, at) => word === words[at]);
  return wanted.length > 0 && [title, undecorated(title).replace(NUMBERING, "")].map(titleWords).some(starts);
};

/** Each title once, for a message. */
export function listTitles(headings: readonly Titled[]): string {
  const titles = [...new Set(headings.map(({ title }) => title))];
  return titles.slice(0, LISTED_TITLES).map(quote).join(", ") + (titles.length > LISTED_TITLES ? ", …" : "");
}

/** The titles in a path such as "Phase 2 > Tests", outermost first. */
export function titlesInPath(path: string): string[] {
  return path.split(/\s+[›>]\s+/);
}

/**
 * The headings that `wanted` names, which all have one title. It is tried as the title, then without decoration
 * ("done" finds "Done ✓"), and then as its start. Each time it may also be a path, as in "Phase 2 > Tests".
 */
export function matchTitles<Heading extends Titled>(headings: readonly Heading[], wanted: string): Heading[] {
  const name = wanted.trim();
  const parts = titlesInPath(name);
  for (const test of [isSameTitle, isSameUndecorated, startsTitle]) {
    const isAtPath = (heading: Titled): boolean => {
      const path = withAncestors(heading).slice(-parts.length);
      return path.length === parts.length && path.every(({ title }, at) => test(title, parts[at] ?? ""));
    };
    const found = headings.filter((heading) => test(heading.title, name) || isAtPath(heading));
    if (test === startsTitle && new Set(found.map(({ title }) => undecorated(title))).size > 1) {
      const reason = `${quote(name)} fits several sections: ${listTitles(found)}. Give more of the title.`;
      throw new TaskError("ambiguous", reason);
    }
    if (found.length > 0) return found;
  }
  return [];
}

/** Whether two texts are one slip apart. A wrong letter, or two that are swapped, is two edits. */
function isSlip(typed: string, meant: string): boolean {
  return meant.length > 2 && diffChars(typed, meant, { maxEditLength: 2 }) !== undefined;
}

/** Whether each of some words, perhaps in the plural, starts one of the others or is started by one. */
function areAmong(words: readonly string[], others: readonly string[]): boolean {
  const starts = (a: string, b: string): boolean =>
    a === b || (/\D{3}/.test(a) && b.startsWith(a.replace(/s$/, "")));
  return (
    words.length > 0 &&
    words.every((word) => others.some((other) => starts(word, other) || starts(other, word)))
  );
}

/** The headings that someone who typed `name` may have meant: a slip away, or with its words and others. */
export function similarTitles<Heading extends Titled>(headings: readonly Heading[], name: string): Heading[] {
  const wanted = titleWords(name);
  // "Phase 3" is no slip for "Phase 2".
  const digitsOf = (words: readonly string[]): string => words.join("").replace(/\D/g, "");
  const isClose = (meant: readonly string[]): boolean =>
    areAmong(wanted, meant) ||
    areAmong(meant, wanted) ||
    (digitsOf(meant) === digitsOf(wanted) && isSlip(wanted.join(""), meant.join("")));
  return headings.filter(({ title }) =>
    [title, undecorated(title).replace(NUMBERING, "")].map(titleWords).some(isClose),
  );
}

/** Whether a heading is the file's own title, which is above all the others. */
export function isFileTitle(sections: readonly Titled[], section: Titled | undefined): boolean {
  return section === sections[0] && section === withAncestors(sections.at(-1))[0];
}

/** A section's title after those above it, without the file's own title. */
export function fullTitle(sections: readonly Titled[], section: Titled): string {
  const path = withAncestors(section);
  return (isFileTitle(sections, path[0]) && path.length > 1 ? path.slice(1) : path)
    .map(({ title }) => title)
    .join(" › ");
}
