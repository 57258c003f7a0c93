// Lists the markdown files under a folder: through git in a repository, so that ignored ones are left out, and
// otherwise by walking the folder.

import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { askGit } from "../../claims/git/run.ts";
import { foldersUpFrom, isRepository, projectRoot } from "../../store/folders.ts";
import { pathFrom, withSeparator } from "../../store/paths.ts";
import { OFTEN_IGNORED } from "../../tasks/dialects/places.ts";
import { TaskError } from "../../text/error.ts";
import { isMarkdown, isPage, type SearchStart } from "../project.ts";
import { isVendored, SKIPPED_FOLDERS } from "./not-work.ts";

export const MOST_FILES = 50_000;

/** How many files and folders a glance sees. Listing that many takes a few milliseconds. */
const GLANCED_AT = 1500;

export function tooManyFiles(where: string): TaskError {
  return new TaskError(
    "too-large",
    `${where} has more than 50,000 files, which is too many to search for tasks. Choose a file or a smaller folder with --file (as an agent, with task_open or the parameter file).`,
  );
}

export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Goes level by level, and stops after `most` entries. Links to folders and inner repositories are not entered. */
function walk(top: string, most: number, isWanted = isMarkdown): { paths: string[]; isWhole: boolean } {
  const [folders, paths]: [string[], string[]] = [[top], []];
  let seen = 0;
  for (const folder of folders) {
    const entries = entriesIn(folder);
    if (folder !== top && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      if (!entry.isDirectory()) {
        if (isWanted(entry.name)) paths.push(withSeparator(folder) + entry.name);
      } else if (!SKIPPED_FOLDERS.includes(entry.name)) folders.push(join(folder, entry.name));
    }
    seen += entries.length;
    if (seen > most) return { paths, isWhole: false };
  }
  return { paths, isWhole: true };
}

/** `undefined` outside a repository, and where git is missing or refuses. */
function namesFromGit(
  { env }: SearchStart,
  folder: string,
  args: readonly string[],
  input?: string,
): string[] | undefined {
  if (!foldersUpFrom(folder).some(isRepository)) return undefined;
  return askGit({ cwd: folder, env }, args, input)?.toString().split("\0").filter(Boolean);
}

/** Those of `paths`, which are under `folder`, that git does not ignore. */
export function withoutIgnored(start: SearchStart, folder: string, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const ignored = new Set(namesFromGit(start, folder, ["check-ignore", "-z", "--stdin"], paths.join("\0")));
  return paths.filter((path) => !ignored.has(path));
}

function listedByGit(start: SearchStart, folder: string, withMdx: boolean): string[] | undefined {
  const names = namesFromGit(start, folder, [
    ...["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    ...SKIPPED_FOLDERS.map((name) => `--exclude=${name}/`),
    ...OFTEN_IGNORED.flatMap((name) => [`--exclude=!${name}/`, `--exclude=!**/${name}/**`]),
    // With `:(icase)`, git finds no untracked file when it runs below the repository's root.
    ...["--", "*.[mM][dD]", "*.markdown", ...(withMdx ? ["*.mdx"] : [])],
  ]);
  // A folder that is ignored or skipped as a whole was still asked for by name.
  const isLeftOut = (): boolean =>
    isVendored(pathFrom(projectRoot(folder), folder)) || withoutIgnored(start, folder, [folder]).length === 0;
  if (!names || (names.length === 0 && isLeftOut())) return undefined;
  return [...new Set(names)].map((name) => join(folder, name));
}

/** Absolute paths, in no order. One that git knows may have been deleted since. */
export function markdownUnder(start: SearchStart, folder: string, withMdx = false): string[] {
  const listed = listedByGit(start, folder, withMdx);
  const { paths, isWhole } = listed
    ? { paths: listed, isWhole: listed.length <= MOST_FILES }
    : walk(folder, MOST_FILES, withMdx ? isPage : isMarkdown);
  if (isWhole) return paths;
  throw tooManyFiles(folder);
}

/** The markdown files nearest to the top of a folder, ignored ones too. It is quick however large the folder is. */
export function markdownAtAGlance(folder: string): string[] {
  return walk(folder, GLANCED_AT).paths;
}
