// Naming a file by a part of its path, as `002-pay` names specs/002-pay/tasks.md.

import { projectRoot } from "../../store/folders.ts";
import { pathFrom, withSlashes } from "../../store/paths.ts";
import { PLAN_FILE_NAMES } from "../../tasks/dialects/places.ts";
import { memoized } from "../../text/memo.ts";
import { expandPath } from "../project.ts";
import type { Scope } from "./scope.ts";

/** Nearly every plan or list has one of these names, so it is the folder that tells them apart. */
const COMMON_NAMES = ["TODO.md", ...PLAN_FILE_NAMES].flatMap((name) => namesOn(name.toLowerCase()));

/** A path or a part of one, as it is compared. */
const folded = (path: string): string => withSlashes(path).normalize().toLowerCase();

/** The names of the folders on a path, and that of the file without its ending. */
function namesOn(path: string): string[] {
  return path
    .replace(/\.(?:md|markdown)$/i, "")
    .split("/")
    .filter(Boolean);
}

/** Every run of whole names: `a`, `a/b` and `b` for `a/b.md`. */
function runsOf(path: string): Set<string> {
  const names = namesOn(folded(path));
  const runs = new Set<string>();
  for (let end = 1; end <= names.length; end++)
    for (let start = 0; start < end; start++) runs.add(names.slice(start, end).join("/"));
  return runs;
}

/** A prefix in which a shell or xargs finds nothing to split or expand: `Week%27s%20list:` for `Week's list:`. */
export function asOneWord(prefix: string): string {
  return prefix.replace(/^-|(?!:$)[^\p{L}\p{M}\p{N}_./-]/gu, (sign) =>
    Buffer.from(sign).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
}

/** The task files that `part` means. It is first read as `asOneWord` writes it. */
export function filesFitting(scope: Scope, part: string): string[] {
  const decoded = part.replace(/(?:%[\dA-F]{2})+/g, (codes) =>
    Buffer.from(codes.replaceAll("%", ""), "hex").toString(),
  );
  const found = decoded === part ? [] : bestFits(scope, decoded);
  return found.length > 0 ? found : bestFits(scope, part);
}

/**
 * The task files that `part` fits best: as their whole path, else as whole names in it, else as any part of it.
 * At each of these steps, the files of the scope come before the project's others.
 */
function bestFits(scope: Scope, part: string): string[] {
  const { around, readIfTasks } = scope.reader;
  const [root, near, wanted] = [projectRoot(around.cwd), expandPath(around, part), folded(part)];
  const run = `/${namesOn(wanted).join("/")}/`;
  const tests: ((path: string) => boolean)[] = [
    (path) => path === near,
    (path) => folded(pathFrom(root, path)) === wanted,
    (path) => `/${namesOn(folded(pathFrom(root, path))).join("/")}/`.includes(run),
    (path) => folded(pathFrom(root, path)).includes(wanted),
  ];
  for (const test of tests) {
    for (const paths of [scope.paths, scope.otherPaths]) {
      const found = paths().filter((path) => test(path) && readIfTasks(path));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** Gives what to put before a task's name to name its file too, such as `002-pay:`. It fits only one of `paths`. */
export function prefixesAmong({ reader }: Scope, paths: readonly string[]): (path: string) => string {
  const { cwd } = reader.around;
  const root = projectRoot(cwd);
  const uses = new Map<string, number>();
  for (const path of paths)
    for (const run of runsOf(pathFrom(root, path))) uses.set(run, (uses.get(run) ?? 0) + 1);
  return memoized((path) => {
    const names = namesOn(pathFrom(root, path));
    if (COMMON_NAMES.includes(names.at(-1)?.toLowerCase() ?? "")) names.pop();
    const endings = names.map((_, index) => names.slice(-index - 1).join("/"));
    const unique = endings.find((part) => !part.endsWith("..") && uses.get(folded(part)) === 1);
    return `${unique ?? pathFrom(cwd, path)}:`;
  });
}
