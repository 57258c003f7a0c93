// Start here. Makes a project's links follow what a change moves: a page, headings or blocks.
// It loads src/edit, so a command on tasks imports it only when it needs it.
import { lstatSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import {
  anchorPattern,
  blocksOfPage,
  linkPattern,
  NAMELESS_LINK,
  namePattern,
  titlePattern,
} from "../../edit/links/index.ts";
import { type Blocks, lineAt, rowAt } from "../../markdown/blocks.ts";
import { ignoringFailure } from "../../store/failure.ts";
import { isUnder, realPath } from "../../store/paths.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { splitLines } from "../../text/lines.ts";
import { applySplices, type Splice } from "../../text/splice.ts";
import { isIndexPage, pagesAround, siteOf, siteRoot, vaultAround } from "../../workspace/links/site.ts";
import { formatOfPath } from "../../workspace/locate.ts";
import type { OpenedFile } from "../../workspace/together.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileName } from "../file-name.ts";
import { type Relocation, type Respelled, respell } from "./respell.ts";

/** A line that may still mean what has moved, as the change leaves it. */
interface Mention {
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
  readonly text: string;
}

export interface Relinked {
  /** By real path, one for each link that changes. */
  readonly splices: Map<string, Splice[]>;
  readonly mentions: Mention[];
  readonly warnings: string[];
}

const stemOf = (path: string): string => basename(path, extname(path));

/** For a second reading. The first has warned of a page that cannot be read. */
function textIfReadable(path: string): string {
  try {
    return readContent(path)?.text ?? "";
  } catch {
    return "";
  }
}

const isLinkTo = (path: string, real: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true &&
  ignoringFailure(() => realPath(path)) === real;

/** The page for a folder also goes by that folder's name, and `01-intro` or `2020-01-02-intro` by `intro`. */
function namesOf(page: string): string[] {
  const names = isIndexPage(page) ? [stemOf(page), basename(dirname(page))] : [stemOf(page)];
  return names.flatMap((name) => [name, name.replace(/^\d[\d._ -]*[._ -](?=\D)/, "")]);
}

/** The `a/` of `/guide/a/#x`. */
const anchoredPattern = (page: string): string =>
  alternatives(namesOf(page).map((name) => linkPattern(name, true)));

const alternatives = (patterns: readonly string[]): string => [...new Set(patterns)].join("|") || "(?!)";

/** `names` matches a mention, and `signs` also every link that may have to change. `undefined` if none can have to. */
function patternsFor(
  { page, anchors, arrival }: Relocation,
  isInVault: boolean,
): Record<"names" | "signs", RegExp> | undefined {
  const moved = [...(anchors ?? [])]
    .map(([path, { changed, titles = [] }]) => ({ path, old: isInVault ? [...changed, ...titles] : changed }))
    .filter(({ old }) => old.length > 0);
  const names = [
    ...(page ? namesOf(page.from).map(namePattern) : []),
    ...moved.flatMap(({ old }) => old.filter(Boolean).map(anchorPattern)),
  ];
  const indexes = page ? [page.from, page.to].filter(isIndexPage) : [];
  const links = [
    ...indexes.flatMap((path) => [NAMELESS_LINK, linkPattern(basename(dirname(path)), false)]),
    ...[page?.from, arrival?.to].flatMap((path) => (path ? linkPattern(stemOf(path), false) : [])),
    // A wikilink can spell a title in many ways, and so can a site its anchor.
    ...moved.map(({ path }) => anchoredPattern(path)),
  ];
  if (names.length + links.length === 0) return undefined;
  return {
    names: new RegExp(alternatives(names), "giu"),
    signs: new RegExp(alternatives([...names, ...links]), "iu"),
  };
}

/**
 * `edited` has the pages that the move itself changes, as it leaves them, by their real paths. Their splices are for those
 * texts, and all others for the texts that `open` gives.
 */
export function followLinks(
  workspace: Workspace,
  open: (path: string) => OpenedFile,
  relocation: Relocation,
  edited: ReadonlyMap<string, Blocks>,
): Relinked {
  const { page, arrival } = relocation;
  const result: Relinked = { splices: new Map(), mentions: [], warnings: [] };
  const home = arrival?.from ?? [...edited.keys()][0];
  const patterns = home && patternsFor(relocation, vaultAround(home) !== undefined);
  if (!patterns) return result;
  const { names, signs } = patterns;
  const root = siteRoot(workspace, home);
  const pages = pagesAround(workspace, home);
  const changed = new Map([...edited.keys()].map((path) => [path, true]));
  if (page) changed.set(page.from, false);
  const before = siteOf(workspace, root, [...pages, home]);
  const urls = [...(relocation.anchors ?? [])].map(([path, anchors]) => ({
    pattern: new RegExp(`(?:${anchoredPattern(path)})#([^\\s"'<>()[\\]|]+)`, "giu"),
    anchors,
  }));
  const move = { ...relocation, names, urls, before, after: siteOf(workspace, root, pages, changed) };
  /** The old titles of the headings that hold a link which changes. */
  const retitled: string[] = [];

  function note(path: string, blocks: Blocks, { splices, mentions, lost: [lost] }: Respelled): void {
    if (lost !== undefined) {
      const reason = `Nothing was changed, because the link at ${fileName(workspace, path)}:${lost + 1} could not follow. A wikilink cannot hold # | ^ [ or ], and an anchor must be the only one of its name. Choose another name, or change that link first.`;
      throw new TaskError("unsafe-edit", reason);
    }
    if (splices.length > 0) result.splices.set(path, splices);
    for (const { start } of before.vaultOf(path) ? splices : []) {
      const { leaf, text } = rowAt(blocks, lineAt(blocks, start));
      if (leaf === "heading") retitled.push(text.replace(/\s\^[\w-]+$/, ""));
    }
    const lines = new Set(mentions);
    if (lines.size > 0) list(path, blocks.source, (_, line) => lines.has(line));
  }

  function list(file: string, source: string, isWanted: (text: string, line: number) => boolean): void {
    for (const [at, { text }] of splitLines(applySplices(source, result.splices.get(file) ?? [])).entries())
      if (isWanted(text, at)) result.mentions.push({ file, line: at + 1, text: text.trim() });
  }

  /** Most pages have no sign of such a link, and are not parsed. */
  function readIfLinked(path: string): Blocks | undefined {
    try {
      return signs.test(readContent(path)?.text ?? "") ? blocksOfPage(open(path).document) : undefined;
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      result.warnings.push(`The links in ${fileName(workspace, path)} were not checked. ${error.message}`);
      return undefined;
    }
  }

  for (const [path, blocks] of edited) note(path, blocks, respell(move, path, blocks));
  const seen = new Set(changed.keys());
  for (const [at, listed] of pages.entries()) {
    workspace.progress?.("Reading", at + 1, pages.length);
    if (page && isLinkTo(listed, page.from))
      result.warnings.push(
        `The symbolic link ${fileName(workspace, listed)} now leads nowhere. Point it at the new place.`,
      );
    const blocks = seen.has(listed) ? undefined : readIfLinked(listed);
    // A symbolic link's page is read from where it really is, and once.
    const path = blocks && realPath(listed);
    if (!blocks || !path || seen.has(path)) continue;
    seen.add(path);
    const found = respell(move, path, blocks, signs);
    if (found.splices.length === 0 || (isUnder(root, path) && formatOfPath(workspace, path) !== "board"))
      note(path, blocks, found);
    else
      result.warnings.push(
        `The links in ${fileName(workspace, listed)} were left, as it is no page of the project. Change them yourself.`,
      );
  }
  if (retitled.length === 0) return result;

  // Once `## Call [[Old]]` is `## Call [[New]]`, `[[Log#Call Old]]` finds no heading.
  const oldTitles = new RegExp(alternatives(retitled.map(titlePattern)), "iu");
  const known = new Set(result.mentions.map(({ file, line }) => `${file}:${line - 1}`));
  for (const path of new Set([...edited.keys(), ...pages.filter((each) => each !== page?.from)])) {
    const source = edited.get(path)?.source ?? textIfReadable(path);
    list(path, source, (text, line) => oldTitles.test(text) && !known.has(`${path}:${line}`));
  }
  return result;
}
