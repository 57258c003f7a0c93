// The files and folders that a pattern such as `specs/*/tasks.md` matches.
import { type Dirent, existsSync, type readdirSync } from "node:fs";
import { resolve } from "node:path";
import { isFolder } from "../../store/folders.ts";
import { withSlashes } from "../../store/paths.ts";
import { TaskError } from "../../text/error.ts";
import { checkNameLength } from "../../text/limits.ts";
import { expandHome, expandPath, isMarkdown, type SearchStart } from "../project.ts";
import { entriesIn, MOST_FILES, tooManyFiles } from "./listing.ts";
import { SKIPPED_FOLDERS } from "./not-work.ts";

/** Brackets and braces are common in the names of notes, so a path that exists is never a pattern. */
export function isPattern(start: SearchStart, path: string): boolean {
  return /[*?]|\{[^{,]*,[^{]*\}/.test(path) && !existsSync(expandPath(start, path));
}

const MOST_WILDCARDS = 5;

/** Each wildcard in one name multiplies the ways in which a match is tried: `*a*a*a…` never ends on `aaaa….md`. */
function checkPattern(pattern: string): void {
  checkNameLength(pattern, "The pattern");
  if (pattern.split("/").every((name) => (name.match(/\*+|[{(]/g) ?? []).length <= MOST_WILDCARDS)) return;
  const reason = `The pattern is past the limit of ${MOST_WILDCARDS} wildcards (*, {a,b} or parentheses) in one name. Use fewer.`;
  throw new TaskError("too-large", reason);
}

const isMarkdownOrFolder = (path: string): boolean => isMarkdown(path) || isFolder(path);

/** Absolute paths, by default of markdown files and of folders, in no order. A pattern that matches none is refused. */
export async function matchPattern(
  start: SearchStart,
  pattern: string,
  { isWanted = isMarkdownOrFolder, findsHidden = true } = {},
): Promise<string[]> {
  checkPattern(pattern);
  const { globSync } = await import("tinyglobby");
  let seen = 0;
  // The library has no limit of its own, so it is shown empty folders once ours is passed.
  const countingRead = (folder: string): Dirent[] => {
    const entries = seen > MOST_FILES ? [] : entriesIn(folder);
    seen += entries.length;
    return entries;
  };
  const matches = globSync(withSlashes(expandHome(start, pattern)), {
    cwd: start.cwd,
    dot: findsHidden,
    onlyFiles: false,
    expandDirectories: false,
    ignore: SKIPPED_FOLDERS.filter((name) => !pattern.includes(name)).map((name) => `**/${name}/**`),
    fs: { readdirSync: countingRead as unknown as typeof readdirSync },
  });
  if (seen > MOST_FILES) throw tooManyFiles(`The search for ${pattern}`);
  const paths = matches.map((name) => resolve(start.cwd, name)).filter(isWanted);
  if (paths.length > 0) return paths;
  throw new TaskError("not-found", `No markdown file or folder matches ${pattern}. Check the pattern.`);
}
