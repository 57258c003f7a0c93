// Naming a task across files. `002-pay:T001` says which file, an id or label may reach one file outside the scope,
// and mere words never do.

import { pathFrom } from "../../store/paths.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { TaskError } from "../../text/error.ts";
import { lazily } from "../../text/memo.ts";
import { printable, quote } from "../../text/plain.ts";
import { looksLikeALabel, looksLikeAnId } from "./id-shapes.ts";
import { checkOwnFile } from "./own-tasks.ts";
import { filesFitting, prefixesAmong } from "./path-parts.ts";
import { scopeForNames } from "./reach.ts";
import type { FoundTask } from "./reader.ts";
import { readAmong, type Scope } from "./scope.ts";
import {
  byIdOrLabel,
  byWords,
  candidateLines,
  isNotFound,
  type NameRules,
  tasksCalled,
} from "./task-names.ts";

const SHOWN_FILES = 10;

export interface TaskByName extends FoundTask {
  /** What names the task within its file: the name that was given, without the part of a path. */
  readonly name: string;
}

interface SplitName {
  /** Of a file's path. */
  readonly part: string;
  readonly rest: string;
}

/** A colon with a space after it is punctuation, as in "Fix: the login". */
export function splitName(name: string): SplitName | undefined {
  const [, part, rest] = /^[\s`]*([^`].*?):([^\s:\\/].*?)[\s`]*$/s.exec(name) ?? [];
  return part && rest ? { part, rest } : undefined;
}

/** Prefixes that tell any of the project's files from any other, also those outside the scope. */
export function prefixesInProject(scope: Scope): (path: string) => string {
  const prefixes = lazily(() =>
    prefixesAmong(scope, [...new Set([...scopeForNames(scope).paths(), ...scope.otherPaths()])]),
  );
  return (path) => prefixes()(path);
}

/** The one task file that has `part` in its path, if any has. `rest` is what followed the colon. */
export function fileWithPart(scope: Scope, part: string, rest?: string): TaskFile | undefined {
  const [path, ...others] = filesFitting(scope, part);
  if (others.length === 0) return path === undefined ? undefined : scope.reader.read(path);
  const prefixOf = prefixesInProject(scope);
  const names = [path as string, ...others]
    .slice(0, SHOWN_FILES)
    .map((each) => (rest === undefined ? pathFrom(scope.reader.around.cwd, each) : prefixOf(each) + rest));
  const more = others.length >= SHOWN_FILES ? ", …" : "";
  const reason = `${quote(part)} is in the path of ${others.length + 1} task files. Give one of: ${printable(names.join(", "))}${more}`;
  throw new TaskError("ambiguous", reason);
}

/** Adds to a refusal the names that would reach the tasks that `name` fits outside the scope. */
function withWayOut(
  refusal: TaskError,
  others: readonly TaskFile[],
  name: string,
  rules: NameRules,
): TaskError {
  const opening = `No task here is named ${quote(name)}.`;
  try {
    const candidates = tasksCalled(others, name);
    const found = candidates.length > 0 ? candidates : [byWords(others, name, rules)];
    const reason = `${opening} To mean a task in another file, give its name as shown:`;
    return new TaskError("not-found", reason + candidateLines(found, rules));
  } catch (error) {
    if (isNotFound(error)) return refusal;
    if (!(error instanceof TaskError)) throw error;
    return new TaskError("not-found", `${opening} In other files, ${error.message}`);
  }
}

function findByPlainName(scope: Scope, name: string, given: NameRules): FoundTask {
  const { files, unreadable } = scope.read();
  const across = { ...given, prefixOf: prefixesInProject(scope) };
  const rules = files.length > 1 ? across : given;
  const others = lazily(() => readAmong(scope.reader, scope.otherPaths()).files);
  // The scope's files lack the name, but one of them may have lost the caller's own task of that name.
  const outside = (): FoundTask | undefined =>
    scope.isChosen ? undefined : byIdOrLabel([...files, ...others()], name, across);
  // An id such as `permit` is a word too. As a word it is tried here first, which also spares the search.
  const exact =
    byIdOrLabel(files, name, rules) ?? (looksLikeAnId(name) || looksLikeALabel(name) ? outside() : undefined);
  try {
    return exact ?? byWords(files, name, rules);
  } catch (error) {
    if (!isNotFound(error)) throw error;
    const found = outside();
    if (found) return found;
    if (unreadable[0])
      throw new TaskError(
        "not-found",
        `${error.message} It may be in a file that cannot be read: ${unreadable[0].error.message}`,
      );
    throw withWayOut(error, others(), name, across);
  }
}

/** What `find` gives, or the refusal that it throws. */
function attempt<Found>(find: () => Found): Found | TaskError {
  try {
    return find();
  } catch (error) {
    if (error instanceof TaskError) return error;
    throw error;
  }
}

/** `undefined` if the colon belongs to the words, as in "at 10:30". */
function findByPart(
  scope: Scope,
  name: string,
  { part, rest }: SplitName,
  rules: NameRules,
): TaskByName | undefined {
  const file = fileWithPart(scope, part, rest);
  if (!file) return undefined;
  const inFile = { ...rules, prefixOf: () => `${part}:` };
  const exact = byIdOrLabel([file], rest, inFile);
  // "re:budget" may be words of the scope's own file, and must then not lead to a path that happens to have "re".
  const own =
    exact || !rules.scope.only ? undefined : attempt(() => byWords(scope.read().files, name, rules));
  if (own && (!(own instanceof TaskError) || own.code === "ambiguous")) return undefined;
  return { ...(exact ?? byWords([file], rest, inFile)), name: rest };
}

/** The one task that `name` means. A name that fits none, or several, is refused with the names that would work. */
export function findAcross(name: string, rules: NameRules): TaskByName {
  const scope = scopeForNames(rules.scope);
  const split = splitName(name);
  const byPart = split && attempt(() => findByPart(scope, name, split, rules));
  if (byPart && !(byPart instanceof TaskError)) return byPart;
  try {
    const found = findByPlainName(scope, name, rules);
    checkOwnFile(rules.scope, name, found);
    return { ...found, name };
  } catch (error) {
    if (!isNotFound(error) || !split) throw error;
    throw (
      byPart ??
      new TaskError("not-found", `No task file has ${quote(split.part)} in its path. ${error.message}`)
    );
  }
}
