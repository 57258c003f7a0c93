// Which heading or id an anchor means, and what it is called after an edit.
import type { Blocks } from "../../markdown/blocks.ts";
import { onceForEach } from "../../text/once.ts";
import type { PageHeading } from "../headings.ts";
import { pageAnchors } from "../section-names.ts";
import { pageHeadings } from "../sections.ts";
import type { LinkPlace } from "./destination.ts";

/** A wikilink names a heading by its title, and any other link by its slug. In a vault, that may use either. */
type AnchorStyle = "slug" | "title" | "either";

/** What an edit has done to the anchors of one page. */
export interface MovedAnchors {
  /** The slugs and ids that no longer mean what they did. */
  readonly changed: readonly string[];
  /** The titles of the headings that were renamed or moved. */
  readonly titles?: readonly string[];
  /** `undefined` if the page had no such anchor. The place has no anchor if none would mean it alone. */
  follow(anchor: string, style: AnchorStyle): LinkPlace | undefined;
}

export interface PageAt {
  readonly path: string;
  readonly blocks: Blocks;
}

export interface HeadingAt extends PageAt {
  readonly heading: PageHeading;
}

/** In HTML, in a list of attributes such as `{: #id}`, or Obsidian's `^id` with its `^`. */
const ID = /<[a-z][^<>]*?\s(?:id|name)=["']?([^"'\s>]+)|\{:?\s*#([\w-]+)[^{}#]*\}|(?<!\S)(\^[\w-]+)\s*$/gi;

/** Each with its first line. */
export const idsIn = onceForEach(({ rows }: Blocks): Map<string, number> => {
  const ids = new Map<string, number>();
  for (const [line, { leaf, text }] of rows.entries()) {
    if (leaf === "fence" || leaf === "code") continue;
    for (const [, inHtml, listed, ofBlock] of text.matchAll(ID)) {
      const id = (inHtml ?? listed ?? ofBlock) as string;
      if (!ids.has(id)) ids.set(id, line);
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

/** `homes` says where each heading is now, unless it is gone, and `pathOfLine` in which page a line is. */
export function movedAnchors(
  { path, blocks }: PageAt,
  homes: ReadonlyMap<PageHeading, HeadingAt>,
  pathOfLine: (line: number) => string,
): MovedAnchors {
  function follow(anchor: string, style: AnchorStyle): LinkPlace | undefined {
    const slugged = style === "title" ? undefined : bySlug(blocks).get(anchor);
    const line = idsIn(blocks).get(anchor);
    if (!slugged && line !== undefined && (style !== "title" || anchor.startsWith("^")))
      return { path: pathOfLine(line), anchor };
    const heading = slugged ?? (style === "slug" ? undefined : byTitle(blocks, anchor));
    const home = heading && homes.get(heading);
    return home && { path: home.path, anchor: slugged ? slugAnchor(home) : titleAnchor(home, anchor) };
  }
  const changed = [...new Set([...bySlug(blocks).keys(), ...idsIn(blocks).keys()])].filter((anchor) => {
    const place = follow(anchor, "slug");
    return anchor !== "" && (place?.path !== path || place.anchor !== anchor);
  });
  return { changed, follow };
}
