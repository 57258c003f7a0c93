// Which file a link's path surely means, and which path of the same form means another.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { foldersUpFrom, isFolder } from "../../store/folders.ts";
import { isUnder, pathFrom, withSlashes } from "../../store/paths.ts";
import { isPage } from "../project.ts";
import { noteKey, type Site } from "./site.ts";

/** A link's path without its escapes, and the page from which it is read. */
export interface LinkPath {
  readonly page: string;
  readonly path: string;
  readonly isWiki: boolean;
}

export interface LinkTarget {
  /** It may be a folder. */
  readonly file: string;
  /** The folder at which a path such as `/guide/a.md` starts. */
  readonly root?: string;
  /** It was found as Obsidian finds a note, by the end of its path. */
  readonly isByName?: boolean;
}

const EXTENSIONS = [".md", ".markdown", ".mdx"];
const ROOT_SIGNS = [".obsidian", ".vitepress", ".vuepress", ".nojekyll", "_config.yml"];

const onlyOne = <Value>(values: readonly Value[]): Value | undefined =>
  values.length === 1 ? values[0] : undefined;

/** `a` and `a.html` can mean `a.md`. */
function filesAt({ isFile }: Site, folder: string, path: string): string[] {
  const whole = resolve(join(folder, path));
  if (isFile(whole)) return [whole];
  const stems = /(?:^|\/)\.{0,2}$/.test(path) ? [] : [whole.replace(/\.html$/, "")];
  const pagesAt = (stem: string): string[] => EXTENSIONS.map((extension) => stem + extension).filter(isFile);
  const pages = stems.flatMap(pagesAt);
  if (pages.length > 0) return [...pages, ...pagesAt(join(whole, "index"))];
  return isFolder(whole) ? [whole] : [];
}

/** The whole path from the vault comes first. Among other namesakes, only one beside the page is sure. */
function noteNamed(site: Site, { page, path }: LinkPath, isStrict: boolean): string | undefined {
  const vault = site.vaultOf(page);
  if (!vault) return undefined;
  const name = isPage(path) ? path : `${path}.md`;
  const keyOf = (file: string): string => noteKey(withSlashes(file));
  const notes = site.notesNamed(vault, basename(name));
  const at = (folder: string): string[] => notes.filter((note) => keyOf(note) === keyOf(join(folder, name)));
  const ending = notes.filter((note) => `/${keyOf(pathFrom(vault, note))}`.endsWith(`/${noteKey(name)}`));
  return [at(vault), ending, isStrict ? [] : at(dirname(page))].find(({ length }) => length === 1)?.[0];
}

/** A site's root can be any folder above the page. If the path fits several, it takes a sign, or else is the project's. */
function fromRoot(site: Site, { page, path }: LinkPath): LinkTarget | undefined {
  const folders = foldersUpFrom(dirname(page)).filter((folder) => !isUnder(folder, site.root));
  const found = folders.flatMap((root) => filesAt(site, root, path).map((file) => ({ file, root })));
  if (found.length < 2) return found[0];
  const marked = found.filter(({ root }) => ROOT_SIGNS.some((name) => existsSync(join(root, name))));
  return onlyOne(marked.length > 0 ? marked : found.filter(({ root }) => root === site.root));
}

/** `undefined` if it means no file, or could mean several. `isStrict` takes no note's name that another shares. */
export function targetOf(site: Site, link: LinkPath, isStrict = false): LinkTarget | undefined {
  const { page, path, isWiki } = link;
  if (path === "") return { file: page };
  if (path.startsWith("/")) return fromRoot(site, link);
  const isExplicit = /^\.\.?\//.test(path);
  const found = isWiki && !isExplicit ? [] : filesAt(site, dirname(page), path);
  if (found.length > 0 || isExplicit) return onlyOne(found.map((file) => ({ file })));
  const file = noteNamed(site, link, isStrict);
  return file === undefined ? undefined : { file, isByName: true };
}

/** The paths to `file` with its extension. Those in the form of the link come first. */
function waysTo(site: Site, { page, path, isWiki }: LinkPath, old: LinkTarget, file: string): string[] {
  const near = pathFrom(dirname(page), file);
  const dotted = near.startsWith("../") || near === ".." ? near : `./${near}`;
  const from = (folder: string | undefined, start: string): string[] =>
    folder && isUnder(folder, file) ? [start + pathFrom(folder, file)] : [];
  if (old.root) return [...from(old.root, "/"), ...from(site.root, "/"), dotted];
  if (old.isByName || (isWiki && path === ""))
    return [...(path.includes("/") ? [] : [basename(file)]), ...from(site.vaultOf(page), ""), dotted];
  return path.startsWith("./") ? [dotted] : [near, dotted];
}

/** A path that means `file` for a link that used to mean `old`: its own if that still does. */
export function pathTo(site: Site, link: LinkPath, old: LinkTarget, file: string): string | undefined {
  const { path, isWiki } = link;
  const ways = waysTo(site, link, old, file);
  const hasOwnExtension = path === "" ? !isWiki : !isPage(old.file) || isPage(path);
  const inForm = ways.map((way) =>
    hasOwnExtension
      ? way + (path.endsWith("/") && !way.endsWith("/") ? "/" : "")
      : way.slice(0, -extname(way).length) + (path.endsWith(".html") && !isWiki ? ".html" : ""),
  );
  return [path, ...inForm, ...ways].find((each) => {
    const now = targetOf(site, { ...link, path: each }, true);
    // After a move to `docs/a.md`, `/a.md` seems to fit from within `docs`, but the site's root is where it was.
    if (now?.root && now.root !== old.root && now.root !== site.root) return false;
    // Only Obsidian finds a note by its name, so a link that others could follow must not come to rely on that.
    return now?.file === file && (isWiki || old.isByName || !now.isByName);
  });
}
