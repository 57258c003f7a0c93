// A section is named by its title, by the end of its path, or by its anchor.
import type { Blocks } from "../markdown/blocks.ts";
import { withAncestors } from "../text/ancestors.ts";
import { groupBy } from "../text/group.ts";
import { lazily, memoized } from "../text/memo.ts";
import { onceForEach } from "../text/once.ts";
import { anchorsOf } from "./headings.ts";
import { candidatesFor, type Naming, namedOne, type Spelling } from "./names.ts";
import { type PageSection, pageHeadings, sectionsIn } from "./sections.ts";

const SEPARATOR = " > ";

export const pageAnchors = onceForEach((blocks: Blocks) => anchorsOf(pageHeadings(blocks)));

const pathOf = (section: PageSection): string[] => withAncestors(section).map(({ heading }) => heading.title);

/** `Linux`, `Use > Linux`, `Guide > Use > Linux`. */
function endsOfPath(section: PageSection): string[] {
  const path = pathOf(section);
  return path.map((_, at) => path.slice(-at - 1).join(SEPARATOR));
}

/** A title can hold the separator too, so a name is cut into titles in every way. */
function hasPath(
  section: PageSection | undefined,
  name: string,
  titleOf: (section: PageSection) => string,
): boolean {
  if (!section) return false;
  const title = titleOf(section);
  if (name === title || !name.endsWith(title)) return name === title;
  const above = name.slice(0, name.length - title.length).trimEnd();
  return /[>›]$/.test(above) && hasPath(section.parent, above.slice(0, -1).trimEnd(), titleOf);
}

const namingIn = onceForEach((blocks: Blocks): Naming<PageSection> => {
  const all = sectionsIn(blocks);
  const titles = memoized((spelled: Spelling) => {
    const titleOf = onceForEach(({ heading }: PageSection) => spelled(heading.title));
    return { titleOf, byTitle: groupBy(all, titleOf) };
  });
  const byAnchor = lazily(() => groupBy(all, ({ heading }) => pageAnchors(blocks).get(heading) ?? ""));

  function byPath(name: string, spelled: Spelling): PageSection[] {
    const { titleOf, byTitle } = titles(spelled);
    const lastTitles = [
      name,
      ...[...name.matchAll(/[>›]\s*/g)].map((cut) => name.slice(cut.index + cut[0].length)),
    ];
    return lastTitles
      .flatMap((title) => byTitle.get(title) ?? [])
      .filter((section) => hasPath(section, name, titleOf))
      .sort((a, b) => a.first - b.first);
  }

  return {
    kind: "section",
    all,
    having(given, spelled) {
      const found = byPath(spelled(given), spelled);
      if (found.length > 0) return found;
      const [, marks, title] = /^(#{1,6}) (.*)/s.exec(given) ?? [];
      if (marks)
        return byPath(spelled(title ?? ""), spelled).filter(({ heading }) => heading.rank === marks.length);
      return given.startsWith("#") ? (byAnchor().get(given.slice(1)) ?? []) : [];
    },
    lastResort: (name) => byAnchor().get(name) ?? [],
    shown: (section) => `${pathOf(section).join(SEPARATOR)} (line ${section.heading.line + 1})`,
  };
});

export function sectionNamed(blocks: Blocks, name: string): PageSection {
  return namedOne(namingIn(blocks), name);
}

/** For each section, the shortest name that means it alone. */
export function shortestNames(blocks: Blocks): string[] {
  const naming = namingIn(blocks);
  const meanings = memoized((name) => new Map(candidatesFor(naming, name).map((each, at) => [each, at + 1])));
  return naming.all.map((section) => {
    const names = endsOfPath(section);
    const { title } = section.heading;
    return names.find((name) => meanings(name).size === 1) ?? `${title}[${meanings(title).get(section)}]`;
  });
}
