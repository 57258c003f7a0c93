// A section is named by its title, by the end of its path, or by its anchor.
import type { Blocks } from "../markdown/blocks.ts";
import { withAncestors } from "../text/ancestors.ts";
import { groupBy } from "../text/group.ts";
import { lazily, memoized } from "../text/memo.ts";
import { onceForEach } from "../text/once.ts";
import { anchorsOf } from "./headings.ts";
import { candidatesFor, namedOne, type PageNaming, type Spelling } from "./names.ts";
import { type PageSection, pageHeadings, sectionsIn } from "./sections.ts";

const SEPARATOR = " > ";

export const pageAnchors = onceForEach((blocks: Blocks) => anchorsOf(pageHeadings(blocks)));

const pathOf = (section: PageSection): string[] => withAncestors(section).map(({ heading }) => heading.title);

/** `Linux`, `Use > Linux`, `Guide > Use > Linux`. */
const endsOf = (path: readonly string[]): string[] =>
  path.map((_, at) => path.slice(-at - 1).join(SEPARATOR));

/** A title can hold a `>` too, so names are compared whole. */
const evenlySpaced = (name: string): string =>
  name
    .split(/[>›]/)
    .map((part) => part.trim())
    .join(SEPARATOR);

const namingIn = onceForEach((blocks: Blocks): PageNaming<PageSection> => {
  const all = sectionsIn(blocks);
  const byTitle = memoized((spelled: Spelling) => groupBy(all, ({ heading }) => spelled(heading.title)));
  const byPath = memoized((spelled: Spelling) => {
    const titleOf = memoized((title) => evenlySpaced(spelled(title)));
    const named = all.flatMap((section) =>
      endsOf(pathOf(section).map(titleOf)).map((name) => ({ name, section })),
    );
    return groupBy(named, ({ name }) => name);
  });
  const byAnchor = lazily(() => groupBy(all, ({ heading }) => pageAnchors(blocks).get(heading) ?? ""));

  function withName(name: string, spelled: Spelling): PageSection[] {
    if (!/[>›]/.test(name)) return byTitle(spelled).get(name) ?? [];
    return (byPath(spelled).get(evenlySpaced(name)) ?? []).map(({ section }) => section);
  }

  return {
    kind: "section",
    all,
    having(name, spelled) {
      const found = withName(name, spelled);
      if (found.length > 0) return found;
      const [, marks, title = ""] = /^(#{1,6}) (.*)/s.exec(name) ?? [];
      if (marks) return withName(title, spelled).filter(({ heading }) => heading.rank === marks.length);
      return name.startsWith("#") ? (byAnchor().get(name.slice(1)) ?? []) : [];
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
    const names = endsOf(pathOf(section));
    const { title } = section.heading;
    return names.find((name) => meanings(name).size === 1) ?? `${title}[${meanings(title).get(section)}]`;
  });
}
