// Which heading or id an anchor means, and what it is called after an edit.
import type { Blocks } from "../../markdown/blocks.ts";
import { foldText } from "../../text/fold.ts";
import { groupBy } from "../../text/group.ts";
import { onceForEach } from "../../text/once.ts";
import type { PageHeading } from "../headings.ts";
import { plainTextOf, withoutCodeSpans } from "../plain-text.ts";
import { pageAnchors } from "../section-names.ts";
import { pageHeadings, sectionsIn } from "../sections.ts";
import type { LinkPlace } from "./destination.ts";

/** A wikilink names a heading by its title, and any other link by its slug. In a vault, that may use either. */
type AnchorStyle = "slug" | "title" | "either";

export interface FollowedPlace extends LinkPlace {
  /** `by-site` if VitePress or MkDocs may spell the anchor otherwise, and `taken` if an id or a heading in HTML may have it. */
  readonly doubt?: "by-site" | "taken" | undefined;
}

/** What an edit has done to the anchors of one page. */
export interface MovedAnchors {
  /** The slugs and ids that no longer mean what they did. */
  readonly changed: readonly string[];
  /** The titles of the headings that were renamed or moved. */
  readonly titles?: readonly string[];
  /** `undefined` if the page had no such anchor. The place has no anchor if none would mean it alone. */
  follow(anchor: string, style: AnchorStyle): FollowedPlace | undefined;
  /** Whether an anchor that `follow` does not know may mean something that the edit has touched. */
  mayMean?(anchor: string): boolean;
}

export interface PageAt {
  readonly path: string;
  readonly blocks: Blocks;
}

export interface HeadingAt extends PageAt {
  readonly heading: PageHeading;
}

/** In HTML, in a list of attributes such as `{: #id}`, or Obsidian's `^id` with its `^`. */
const ID =
  /<(?:[a-z][^<>]*?\sid|a(?=\s)[^<>]*?\sname)=["']?([^"'\s>]+)|\{:?\s*#([\w-]+)[^{}#]*\}|(?<!\S)(\^[\w-]+)\s*$/gi;

/** Obsidian compares block ids without regard to case. */
const idKey = (id: string): string => (id.startsWith("^") ? id.toLowerCase() : id);

/** Each by its `idKey`, with the lines that have it. */
export const idsIn = onceForEach(({ rows }: Blocks): Map<string, number[]> => {
  const ids = new Map<string, number[]>();
  for (const [line, { leaf, text }] of rows.entries()) {
    if (leaf === "fence" || leaf === "code") continue;
    for (const [, inHtml, listed, ofBlock] of withoutCodeSpans(text).matchAll(ID)) {
      const id = idKey((inHtml ?? listed ?? ofBlock) as string);
      if (!ids.has(id)) ids.set(id, []);
      ids.get(id)?.push(line);
    }
  }
  return ids;
});

/** Of two with one id, the first has it. */
const bySlug = onceForEach(
  (blocks: Blocks) => new Map([...pageAnchors(blocks)].reverse().map(([heading, slug]) => [slug, heading])),
);

/** Obsidian compares titles without their case and their signs. */
const titleKey = (title: string): string =>
  title
    .replace(/[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\\s]+/g, " ")
    .trim()
    .toLowerCase();

const titleInLink = ({ title }: PageHeading): string => title.replace(/(?:[#|^[\]\\\s]|%%)+/g, " ").trim();

/** The first heading with a title. `Use#Linux` is the first `Linux` that is deeper than a `Use` before it. */
function byTitle(blocks: Blocks, anchor: string): PageHeading | undefined {
  const wanted = anchor.split("#").map(titleKey);
  let rank = 0;
  return pageHeadings(blocks).find((heading) => {
    if (heading.rank <= rank || titleKey(heading.title) !== wanted[0]) return false;
    rank = heading.rank;
    wanted.shift();
    return wanted.length === 0;
  });
}

/** `old` if that still means the heading. Else its title, behind as many of its parents' as it takes. */
function titleAnchor({ blocks, heading }: HeadingAt, old: string): string | undefined {
  const path = [heading];
  for (const each of pageHeadings(blocks).toReversed())
    if (each.line < heading.line && each.rank < (path[0] as PageHeading).rank) path.unshift(each);
  const ends = path.map((_, at) =>
    path
      .slice(-at - 1)
      .map(titleInLink)
      .join("#"),
  );
  const anchors = [old, ...ends.slice(old.split("#").length - 1), ...ends];
  return anchors.find((anchor) => byTitle(blocks, anchor) === heading);
}

function slugAnchor({ blocks, heading }: HeadingAt): string | undefined {
  const slug = pageAnchors(blocks).get(heading) as string;
  return bySlug(blocks).get(slug) === heading && slug !== "" ? slug : undefined;
}

/** Sites spell anchors in their own ways: GitHub's `1-café` is `_1-cafe` in VitePress, and `usage-1` is `usage_1` in MkDocs. */
const lettersOf = (text: string): string => foldText(text).replace(/<[^<>]*>|&\w+;|[^\p{L}\p{N}]/gu, "");

/** The letters of the headings that markdown does not see: in HTML, or in an indented body. */
const unseenTitles = onceForEach(({ source }: Blocks): string[] =>
  (source.match(/<h[1-6]\b.{0,999}?<\/h[1-6]>|(?<=\n(?: {4}|\t)[ \t]*)#+ [^\n]*/gis) ?? []).map(lettersOf),
);

function doubtAbout({ blocks, heading }: HeadingAt): FollowedPlace["doubt"] {
  const [slug, title] = [pageAnchors(blocks).get(heading) as string, plainTextOf(heading.title)];
  const line = idsIn(blocks).get(slug)?.[0];
  if (line !== undefined) {
    // The first `<a id="bugs">` may stand for `## Bugs`, or for other text.
    const section = sectionsIn(blocks).find((each) => each.heading === heading);
    return section && section.first <= line && line <= section.last ? undefined : "taken";
  }
  if (unseenTitles(blocks).includes(lettersOf(title))) return "taken";
  const isPlain =
    /^[a-z]+\d*(?: [a-z\d]+)*$/i.test(title) && slug === title.toLowerCase().replaceAll(" ", "-");
  return isPlain ? undefined : "by-site";
}

/**
 * `homes` says where each heading is now, unless it is gone, and `pathOfLine` in which page a line is. `titles` are those that
 * have come or gone, whose anchors a site may spell in its own way.
 */
export function movedAnchors(
  { path, blocks }: PageAt,
  homes: ReadonlyMap<PageHeading, HeadingAt>,
  pathOfLine: (line: number) => string,
  titles: readonly string[],
): MovedAnchors {
  const pages = new Map([...homes.values()].map((home) => [home.path, home.blocks]));
  function follow(anchor: string, style: AnchorStyle): FollowedPlace | undefined {
    const slugged = style === "title" ? undefined : bySlug(blocks).get(anchor);
    const line = idsIn(blocks).get(idKey(anchor))?.[0];
    if (!slugged && line !== undefined && (style !== "title" || anchor.startsWith("^"))) {
      const page = pages.get(pathOfLine(line));
      // `<a id="bugs">` may now share its page with `## Bugs`.
      return page && bySlug(page).has(anchor) ? undefined : { path: pathOfLine(line), anchor };
    }
    const heading = slugged ?? (style === "slug" ? undefined : byTitle(blocks, anchor));
    const home = heading && homes.get(heading);
    if (!home) return undefined;
    if (!slugged) return { path: home.path, anchor: titleAnchor(home, anchor) };
    return { path: home.path, anchor: slugAnchor(home), doubt: doubtAbout(home) };
  }
  const changed = [...new Set([...bySlug(blocks).keys(), ...idsIn(blocks).keys()])].filter((anchor) => {
    const place = follow(anchor, "slug");
    return anchor !== "" && (place?.path !== path || place.anchor !== anchor);
  });
  const letters = new Set([...changed, ...titles].map(lettersOf).filter(Boolean));
  const mayMean = (anchor: string): boolean =>
    [anchor, anchor.replace(/[-_]\d+$/, "")].some((each) => letters.has(lettersOf(each)));
  return { changed, follow, mayMean };
}

/** What may be an id, whatever the syntax round it. */
const LOOSE_ID = /(?<=\sid=["']?)[^"'\s>]+|\^[\w-]+(?=[ \t]*$)/gm;

/** The headings of a page that has become `left`, if one of their title has gone from it. */
function thinnedHeadings(blocks: Blocks, left: Blocks): PageHeading[] {
  const byLetters = (page: Blocks): Map<string, PageHeading[]> =>
    groupBy(pageHeadings(page), ({ title }) => lettersOf(plainTextOf(title)));
  const kept = byLetters(left);
  return [...byLetters(blocks)].flatMap(([key, all]) =>
    all.length > (kept.get(key)?.length ?? 0) ? all : [],
  );
}

/** For a task that goes to the page `to`. `left` is its page without it. Only its known ids are followed, and no heading in its notes. */
export function movedIds({ path, blocks }: PageAt, left: Blocks, to: PageAt): MovedAnchors {
  const changed = [...idsIn(blocks)]
    .filter(([id, lines]) => lines.length > (idsIn(left).get(id)?.length ?? 0))
    .map(([id]) => id);
  const headings = thinnedHeadings(blocks, left);
  const kept = new Set(left.source.match(LOOSE_ID));
  const unsure = [
    ...headings.map((heading) => pageAnchors(blocks).get(heading) as string),
    ...(blocks.source.match(LOOSE_ID) ?? []).filter((id) => !kept.has(id)).map(idKey),
  ].filter((id) => !changed.includes(id));
  function follow(anchor: string, style: AnchorStyle): FollowedPlace | undefined {
    const id = idKey(anchor);
    const titled = style === "slug" ? undefined : byTitle(blocks, anchor);
    if (unsure.includes(id) || (titled && headings.includes(titled))) return undefined;
    if (changed.some((each) => id === `user-content-${each}`)) return undefined;
    if (!changed.includes(id) || (style === "title" && !id.startsWith("^"))) return { path, anchor };
    const isShared = idsIn(left).has(id) || bySlug(left).has(id) || bySlug(to.blocks).has(id);
    return isShared ? undefined : { path: to.path, anchor };
  }
  return { changed: [...changed, ...unsure], follow, mayMean: () => true };
}
