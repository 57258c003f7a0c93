// Which file a request is for, when it names tasks and a section that could be in any of several.

import { pathFrom } from "../../store/paths.ts";
import { DIALECTS } from "../../tasks/dialects/index.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { matchTitles, titleWords } from "../../tasks/names/titles.ts";
import type { Section } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { printable, quote } from "../../text/plain.ts";
import { fileWithPart, findAcross, prefixesInProject, splitName } from "./across.ts";
import { filesFitting } from "./path-parts.ts";
import { readAmong, type Scope } from "./scope.ts";
import type { NameRules } from "./task-names.ts";

const SHOWN_FILES = 10;

/** The file that a request says it is for, if it does, and each name as it is called within that file. */
interface SettledRequest<Key extends string> {
  readonly path: string | undefined;
  readonly names: Partial<Record<Key | "section", string>>;
}

function hasSection({ document }: TaskFile, section: string, among?: ReadonlySet<Section>): boolean {
  try {
    return matchTitles(document.sections, section).some((found) => among?.has(found) ?? true);
  } catch (error) {
    // It fits several of this file's sections. The edit will say which.
    if (error instanceof TaskError) return true;
    throw error;
  }
}

/** Whether `part` is all of `prefix`, or whole words of it that are more than a number: `pay` of `002-pay:`. */
function isNameIn(prefix: string, part: string): boolean {
  const words = (text: string): string => ` ${titleWords(text).join(" ")} `;
  return prefix === `${part}:` || (/\p{L}/u.test(part) && words(prefix).includes(words(part)));
}

/**
 * The file that a section such as `002-pay:Setup` says that it is in, and the title alone. A title such as
 * "10:30 meeting" has a colon too, so the file must have the section, or be called by the name that lists give it.
 */
function splitSection(scope: Scope, section: string): { path: string; name: string } | undefined {
  const split = splitName(section);
  if (!split || (scope.only && hasSection(scope.reader.read(scope.only), section))) return undefined;
  const prefixOf = prefixesInProject(scope);
  const { files } = readAmong(scope.reader, filesFitting(scope, split.part));
  const [first, ...others] = files.filter((file) => hasSection(file, split.rest));
  if (first && others.length > 0) throw inSeveralFiles([first, ...others], split.rest, prefixOf);
  const isNamed = files.some(({ path }) => isNameIn(prefixOf(path), split.part));
  const file = first ?? (isNamed ? fileWithPart(scope, split.part, split.rest) : undefined);
  return file && { path: file.path, name: split.rest };
}

function inSeveralFiles(
  files: readonly TaskFile[],
  section: string,
  prefixOf: (path: string) => string,
): TaskError {
  const names = files.slice(0, SHOWN_FILES).map(({ path }) => `"${printable(prefixOf(path) + section)}"`);
  const reason = `${files.length} files have a section ${quote(section)}. Give one of: ${names.join(", ")}.`;
  return new TaskError("ambiguous", reason);
}

/**
 * `file`, or else the first of `names`, decides the file. The other names are then meant within that file,
 * so they are only looked for here if they say which file they are in.
 */
export function settleRequest<Key extends string>(
  names: readonly (readonly [Key, string])[],
  section: string | undefined,
  rules: NameRules,
  file?: string,
): SettledRequest<Key> {
  const { scope } = rules;
  let path = file;
  const within: SettledRequest<Key>["names"] = {};
  function settle(key: Key | "section", given: string, found: { path: string; name: string }): void {
    if (path !== undefined && found.path !== path) {
      const [here, there] = [path, found.path].map((each) =>
        printable(pathFrom(scope.reader.around.cwd, each)),
      );
      const reason = `${quote(given)} is in ${there}, not in ${here}. A place must be in one file. To move a task to another, give that file as "to".`;
      throw new TaskError("invalid-place", reason);
    }
    path = found.path;
    within[key] = found.name;
  }
  for (const [key, name] of names) {
    const isWithin = path !== undefined && !splitName(name);
    if (isWithin) within[key] = name;
    else settle(key, name, findAcross(name, rules));
  }
  const split = section === undefined ? undefined : splitSection(scope, section);
  if (section && split) settle("section", section, split);
  return { path, names: within };
}

/** A plan also has sections of prose, such as "Notes" or "Testing Strategy". Such a title does not choose the plan. */
function hasSectionForTasks(file: TaskFile, section: string): boolean {
  const { document } = file;
  if (!DIALECTS[document.dialect].hasProseSections) return hasSection(file, section);
  const withTasks = new Set<Section>();
  for (const task of document.tasks)
    for (let above = document.sectionOf(task); above; above = above.parent) withTasks.add(above);
  return hasSection(file, section, withTasks);
}

function fileWithSection(scope: Scope, section: string): string | undefined {
  const [first, ...others] = scope.read().files.filter((file) => hasSectionForTasks(file, section));
  if (!first || others.length === 0) return first?.path;
  throw inSeveralFiles([first, ...others], section, prefixesInProject(scope));
}

/** The file for a new task whose place names no task: the one that has its section, and otherwise the TODO.md. */
export function fileForNewTask(scope: Scope, section: string | undefined): string {
  const path =
    (section === undefined || scope.only ? undefined : fileWithSection(scope, section)) ?? scope.home;
  if (path) return path;
  throw new TaskError(
    "invalid-place",
    "It is not clear which of these files the new task should go to, as not exactly one is a TODO.md. Give it a place, such as a task to come after, or choose one file.",
  );
}
