// How a section is named: by the title of its heading however loosely typed, or with the titles above it.
import { firstIndex } from "../text/search.ts";
import type { Section, Task, TaskDocument } from "./types.ts";

interface Titled {
  readonly title: string;
  readonly parent: Titled | undefined;
}

/** A title without case, spaces and signs. */
export function gist(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** A heading and those that it lies under, outermost first. */
export function trail<Heading extends { readonly parent: Heading | undefined }>(
  heading?: Heading,
): Heading[] {
  return heading ? [...trail(heading.parent), heading] : [];
}

/** A title without case, and without the emoji and emphasis round it. Other signs count: "C++" is not "C". */
function undecorated(title: string): string {
  const isWord = (part: string): boolean => !/^(?:[\p{So}\s:*_]|\uFE0F|\u200D)$/u.test(part);
  const parts = [...title.toLowerCase()];
  return parts.slice(parts.findIndex(isWord), parts.findLastIndex(isWord) + 1).join("") || title;
}

/**
 * The headings that `wanted` names: ignoring case; else ignoring their decoration, so that "done" finds "Done ✓";
 * else together with the headings above, as in "Phase 2 > Tests".
 */
export function matchTitles<Heading extends Titled>(headings: readonly Heading[], wanted: string): Heading[] {
  const parts = wanted
    .trim()
    .toLowerCase()
    .split(/\s+[›>]\s+/);
  const isCalled = ({ title }: Titled, name?: string): boolean =>
    title.toLowerCase() === name || undecorated(title) === name;
  const tests: ((heading: Titled) => boolean)[] = [
    ({ title }) => title.toLowerCase() === wanted.trim().toLowerCase(),
    (heading) => isCalled(heading, wanted.trim().toLowerCase()),
    (heading) => {
      const own = trail(heading).slice(-parts.length);
      return own.length === parts.length && own.every((each, at) => isCalled(each, parts[at]));
    },
  ];
  return tests.map((test) => headings.filter(test)).find((found) => found.length > 0) ?? [];
}

export function sectionOf({ sections }: TaskDocument, { position }: Task): Section | undefined {
  return sections[firstIndex(sections, ({ line }) => line > position.start.line) - 1];
}

/** A section's title after those above it. The file's own title, which is above them all, is left out. */
export function fullTitle({ sections }: TaskDocument, section: Section): string {
  const [first, ...rest] = trail(section);
  const isOverAll = first === sections[0] && first === trail(sections.at(-1))[0];
  return (isOverAll && rest.length > 0 ? rest : trail(section)).map(({ title }) => title).join(" › ");
}
