// The pages among which links are followed, and the files that those can mean, before a change and after it.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { statsOf } from "../../store/failure.ts";
import { foldersUpFrom, isRepository, isVault } from "../../store/folders.ts";
import { isUnder, pathFrom, realPath } from "../../store/paths.ts";
import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import { lazily, memoized } from "../../text/memo.ts";
import { printable } from "../../text/plain.ts";
import { isInBounds } from "../bounds.ts";
import { markdownUnder } from "../files/listing.ts";
import { lookAround } from "../surroundings.ts";
import type { Workspace } from "../workspace.ts";

/** All paths are absolute and real. */
export interface Site {
  readonly root: string;
  isFile(path: string): boolean;
  /** The folder of the vault that a page is in. */
  vaultOf(page: string): string | undefined;
  /** The notes of a vault with this file name, in any letter case. */
  notesNamed(vault: string, name: string): string[];
}

export const vaultAround = (page: string): string | undefined => foldersUpFrom(dirname(page)).find(isVault);

/** Whether a page is in a site of VitePress or MkDocs, which do not spell all anchors as GitHub does. */
export const hasOwnAnchors = (page: string): boolean =>
  foldersUpFrom(dirname(page)).some((folder) =>
    [".vitepress", "mkdocs.yml", "mkdocs.yaml"].some((name) => existsSync(join(folder, name))),
  );

/** The page that a site shows for its folder. */
export const isIndexPage = (page: string): boolean => /^(?:_?index|readme)\.\w+$/i.test(basename(page));

/** The repository or the vault of a page. With neither, the working folder if that holds it, and else its own. */
export function siteRoot({ cwd }: Workspace, page: string): string {
  const root = foldersUpFrom(dirname(page)).find(isRepository) ?? vaultAround(page);
  return root ?? (isUnder(realPath(cwd), page) ? realPath(cwd) : dirname(page));
}

function pagesUnder(workspace: Workspace, folder: string): string[] {
  try {
    return markdownUnder(workspace, folder, true);
  } catch (error) {
    if (!(error instanceof TaskError && error.code === "too-large")) throw error;
    const reason = `${printable(folder)} has more than 50,000 files, which is too many to search for links. Outside a repository, run this in the folder that holds the pages.`;
    throw new TaskError("too-large", reason);
  }
}

/** The pages of the project that `page` is in, in path order. One that git knows may have been deleted. */
export function pagesAround(workspace: Workspace, page: string): string[] {
  // Git may ignore a whole vault.
  const folders = new Set([siteRoot(workspace, page), vaultAround(page)]);
  const found = [...folders].flatMap((folder) => (folder ? pagesUnder(workspace, folder) : []));
  return [...new Set(found)].filter((path) => isInBounds(workspace, path)).sort();
}

export const noteKey = (name: string): string => name.normalize().toLowerCase();

/** `changed` says of some paths whether they are files, whatever the disk says. */
export function siteOf(
  workspace: Workspace,
  root: string,
  pages: readonly string[],
  changed: ReadonlyMap<string, boolean> = new Map(),
): Site {
  const { vaultAt } = lookAround(workspace);
  const vaultOf = (page: string): string | undefined => vaultAt(dirname(page))?.folder;
  const isFile = memoized((path) => changed.get(path) ?? statsOf(path)?.isFile() ?? false);
  const byName = lazily(() =>
    groupBy([...new Set([...pages, ...changed.keys()])], (path) => noteKey(basename(path))),
  );
  // Obsidian shows no hidden folder.
  const isNoteOf = (vault: string, path: string): boolean =>
    vaultOf(path) === vault && !/(?:^|\/)\./.test(pathFrom(vault, path)) && isFile(path);
  return {
    root,
    isFile,
    vaultOf,
    notesNamed: (vault, name) => (byName().get(noteKey(name)) ?? []).filter((path) => isNoteOf(vault, path)),
  };
}
