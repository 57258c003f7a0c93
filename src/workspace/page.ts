// Which file a command on any markdown page may work on.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { statsOf } from "../store/failure.ts";
import { foldersUpFrom, isFolder } from "../store/folders.ts";
import { realPath } from "../store/paths.ts";
import { checkFileCount } from "../store/together/transact.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { checkInBounds } from "./bounds.ts";
import { isPattern, matchPattern } from "./files/patterns.ts";
import { formatOfPath } from "./locate.ts";
import { expandPath, isPage } from "./project.ts";
import type { Workspace } from "./workspace.ts";

/** The absolute path of a page that exists. It is the file behind any links that counts. */
export function locatePage(workspace: Workspace, given: string): string {
  const path = expandPath(workspace, given);
  // This comes first, so that a refusal tells nothing about files outside.
  checkInBounds(workspace, path);
  if (!existsSync(path))
    throw new TaskError(
      "not-found",
      `${printable(path)} does not exist. Check the path, or create the file first.`,
    );
  return locateNewPage(workspace, path);
}

/** As `locatePage`, for one that need not exist yet. */
export function locateNewPage(workspace: Workspace, given: string): string {
  const path = expandPath(workspace, given);
  const name = printable(path);
  checkInBounds(workspace, path);
  const file = foldersUpFrom(dirname(path)).find((folder) => statsOf(folder)?.isFile());
  if (file)
    throw new TaskError(
      "invalid-argument",
      `${printable(file)} is a file, not a folder. Choose another path.`,
    );
  if (isFolder(path) || !isPage(realPath(path)))
    throw new TaskError(
      "invalid-argument",
      `${name} is not a markdown file. Give a .md, .markdown or .mdx file.`,
    );
  // Its head is JSON, and other programs write it under a lock of their own.
  if (formatOfPath(workspace, path) === "board")
    throw new TaskError(
      "invalid-argument",
      `${name} is a todo of a board. Use the board's commands or its tool.`,
    );
  return path;
}

/** The pages that some paths and patterns stand for, each once. `undefined` if only one path is given. */
export async function locatePages(
  workspace: Workspace,
  given: readonly string[],
): Promise<string[] | undefined> {
  if (given.length === 1 && !given.some((each) => isPattern(workspace, each))) return undefined;
  const isWanted = (path: string): boolean =>
    isPage(path) && !isFolder(path) && formatOfPath(workspace, path) !== "board";
  const pages = new Map<string, string>();
  for (const each of given) {
    // As in a shell, a wildcard passes over hidden folders, which may hold other worktrees.
    const paths = isPattern(workspace, each)
      ? (await matchPattern(workspace, each, { isWanted, findsHidden: false })).sort()
      : [each];
    checkFileCount(pages.size + paths.length);
    for (const path of paths.map((path) => locatePage(workspace, path))) {
      // A page goes by its own name, if that is given beside a link's.
      const real = realPath(path);
      if (!pages.has(real) || path === real) pages.set(real, path);
    }
  }
  return [...pages.values()];
}
