// One page's part in a move: each link whose page or target has moved is spelled anew, and other mentions are noted.
import { basename, dirname, resolve } from "node:path";
import type { FollowedPlace, MovedAnchors } from "../../edit/links/anchors.ts";
import { OWN_ANCHOR, readDestination, scanLinks, writeDestination } from "../../edit/links/index.ts";
import type { PageLink } from "../../edit/links/scan.ts";
import { type Blocks, lineAt, rowAt } from "../../markdown/blocks.ts";
import { difference, type Splice } from "../../text/splice.ts";
import { pathTo, targetOf } from "../../workspace/links/resolve.ts";
import { hasOwnAnchors, isIndexPage, type Site } from "../../workspace/links/site.ts";
import { isPage } from "../../workspace/project.ts";
import { type Arrival, strandedPaths } from "./stranded.ts";

/** What a change moves. All paths are real. */
export interface Relocation {
  /** With `hasOwnUrl`, its front matter fixes its URL, so only a link with its extension surely means the file. */
  readonly page?: { readonly from: string; readonly to: string; readonly hasOwnUrl: boolean };
  /** By the page that had them. */
  readonly anchors?: ReadonlyMap<string, MovedAnchors>;
  readonly arrival?: Arrival | undefined;
}

export interface Respelling extends Relocation {
  readonly before: Site;
  readonly after: Site;
  /** Matches the names of what has moved. */
  readonly names: RegExp;
  /** For each of `anchors`, what matches its page's name in any syntax, and captures the anchor after that. */
  readonly urls: readonly { readonly pattern: RegExp; readonly anchors: MovedAnchors }[];
}

export interface Respelled {
  readonly splices: Splice[];
  /** Counted from 0, the lines that may mean what has moved. */
  readonly mentions: number[];
  /** The lines of links that no destination could keep true. */
  readonly lost: number[];
}

/** A link's new destination, or why it gets none. `doubtful` is always listed, and `unknown` if it has one of the names. */
type Outcome = { readonly text: string; readonly isDoubtful?: boolean } | "unknown" | "doubtful" | "lost";

/**
 * A link to a folder may mean its index page. A site reads one without an extension from its page's URL, which is `a/` for
 * both `a.md` and `a/index.md`. `file` is what the path means among the files, if anything.
 */
function dependsOnIndex(
  { page: moved, before }: Respelling,
  path: string,
  file: string | undefined,
  origin: string,
  page: string,
): boolean {
  if (path === "") return false;
  const asUrl = resolve(isIndexPage(origin) ? dirname(origin) : origin, path);
  const indexes = moved ? [moved.from, moved.to].filter(isIndexPage) : [];
  if (indexes.some((index) => [file, asUrl].includes(dirname(index)))) return true;
  if (isIndexPage(origin) === isIndexPage(page) || path.startsWith("/")) return false;
  if (file === undefined) return true;
  return isPage(file) ? !isPage(path) && !path.endsWith(".html") : !before.isFile(file);
}

function outcomeOf(move: Respelling, page: string, link: PageLink, written: string): Outcome {
  const { before, after, arrival } = move;
  const hasArrived = arrival?.to === page && arrival.isAt(link.start);
  const origin = hasArrived ? arrival.from : page;
  const isWiki = link.form === "wiki";
  const old = readDestination(written, link);
  if (!old || (old.path === "" && !old.anchor)) return "unknown";
  // No wikilink leads into or out of a hidden folder, or past the edge of its vault.
  const vault = isWiki ? (before.vaultOf(origin) ?? after.vaultOf(page)) : undefined;
  const isOutOfReach = (note: string): boolean =>
    vault !== undefined && !after.notesNamed(vault, basename(note)).includes(note);
  if (hasArrived && isOutOfReach(page)) return "doubtful";
  const target = targetOf(before, { page: origin, path: old.path, isWiki });
  const mayBeUrl = !isWiki && !target?.isByName;
  if (mayBeUrl && dependsOnIndex(move, old.path, target?.file, origin, page)) return "doubtful";
  if (!target) {
    const isRelative = isWiki ? old.path.startsWith(".") : !old.path.startsWith("/");
    return isRelative && dirname(origin) !== dirname(page) ? "doubtful" : "unknown";
  }

  let place: FollowedPlace = { path: target.file, anchor: old.anchor };
  let isSure = before.isFile(target.file);
  const anchors = move.anchors?.get(target.file);
  if (target.file === move.page?.from) {
    if (move.page.hasOwnUrl && old.path !== "" && !isPage(old.path) && !target.isByName) return "doubtful";
    place = { ...place, path: move.page.to };
  } else if (anchors && old.anchor) {
    const followed = anchors.follow(
      old.anchor,
      isWiki ? "title" : before.vaultOf(origin) ? "either" : "slug",
    );
    if (!followed && ((hasArrived && old.path === "") || anchors.mayMean?.(old.anchor))) return "doubtful";
    if (followed && followed.anchor === undefined) return "lost";
    isSure = followed !== undefined;
    place = followed ?? place;
  }
  // Most sites have no URL `a/index`.
  const lacksUrl = mayBeUrl && old.path !== "" && !isPage(old.path) && isIndexPage(place.path);
  if (place.path !== target.file && (lacksUrl || isOutOfReach(place.path))) return "doubtful";

  const now = { page, path: old.path, isWiki };
  // A new page can take the name by which a link has found another.
  const isRivalled = targetOf(before, now, true)?.file !== targetOf(after, now, true)?.file;
  const stays = !hasArrived && !isRivalled && place.path === target.file;
  const path = stays ? old.path : pathTo(after, now, target, place.path);
  const isNewAnchor = place.anchor !== old.anchor;
  const isDoubtful =
    place.doubt === "taken"
      ? isNewAnchor || place.path !== target.file
      : place.doubt === "by-site" && isNewAnchor && hasOwnAnchors(place.path);
  if (path === old.path && !isNewAnchor) return isSure ? { text: written, isDoubtful } : "unknown";
  const text = path === undefined ? undefined : writeDestination(written, link, { ...place, path });
  return text === undefined ? "lost" : { text, isDoubtful };
}

/** The offsets of each `#anchor` that would have to change if it were a link. The scanner does not know every syntax. */
function strandedAnchors(move: Respelling, page: string, blocks: Blocks): number[] {
  if (!move.anchors?.has(page) && move.arrival?.to !== page) return [];
  return [...blocks.source.matchAll(OWN_ANCHOR)].flatMap(({ 0: written, index: start }) => {
    if (rowAt(blocks, lineAt(blocks, start)).leaf === "fence") return [];
    const outcome = outcomeOf(move, page, { start, end: start + written.length, form: "bare" }, written);
    const stays = typeof outcome === "string" ? outcome === "unknown" : outcome.text === written;
    return stays ? [] : start;
  });
}

/** The offsets of each unknown anchor in a site's URL or a template's tag, such as `/guide/a/#x`, that may have moved. */
function unknownAnchors({ urls }: Respelling, source: string): number[] {
  return urls.flatMap(({ pattern, anchors }) =>
    [...source.matchAll(pattern)].flatMap(({ 1: anchor = "", index }) =>
      !anchors.follow(anchor, "either") && anchors.mayMean?.(anchor) ? index : [],
    ),
  );
}

/** `blocks` is the page's text once the move itself is made. With `signs`, only links in blocks that match it can change. */
export function respell(move: Respelling, page: string, blocks: Blocks, signs?: RegExp): Respelled {
  const { source } = blocks;
  const isInVault = [page, move.arrival?.to === page ? move.arrival.from : page].some(move.before.vaultOf);
  const links = scanLinks(blocks, { isMdx: /\.mdx$/i.test(page), isInVault }, signs);
  const [splices, doubtful, lost]: [Splice[], number[], number[]] = [[], [], []];
  const isSettled = new Uint8Array(source.length);
  for (const link of links) {
    const written = source.slice(link.start, link.end);
    const outcome = outcomeOf(move, page, link, written);
    if (outcome === "doubtful") doubtful.push(link.start);
    else if (outcome === "lost") lost.push(lineAt(blocks, link.start));
    else if (outcome !== "unknown") {
      splices.push(...difference(written, outcome.text, link.start));
      if (outcome.isDoubtful) doubtful.push(link.start);
      isSettled.fill(1, link.start, link.end);
    }
  }
  const named = Array.from(source.matchAll(move.names), ({ index }) => index);
  const stranded =
    move.arrival?.to === page ? strandedPaths(move.before, move.after, move.arrival, blocks) : [];
  const unsettled = [
    ...named,
    ...stranded,
    ...strandedAnchors(move, page, blocks),
    ...unknownAnchors(move, source),
  ].filter((at) => !isSettled[at]);
  const lines = [...doubtful, ...unsettled].map((offset) => lineAt(blocks, offset));
  return { splices, lost, mentions: [...new Set(lines)].sort((a, b) => a - b) };
}
