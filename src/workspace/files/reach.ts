// The files that each kind of command covers beside its scope. Files that the user has chosen get none added.

import { pathFrom } from "../../store/paths.ts";
import { isLeftAsOptional, type OfferFilter } from "../../tasks/ready/offers.ts";
import { isOpenWork } from "../../tasks/ready/work.ts";
import { TaskError } from "../../text/error.ts";
import { onceForEach } from "../../text/once.ts";
import { printable } from "../../text/plain.ts";
import { vaultOf } from "../documents.ts";
import { lastPathOf, pathsWithClaims } from "./claimed.ts";
import { planAt, searchVault } from "./discovery.ts";
import { pathsOfOwnTasks } from "./own-tasks.ts";
import { readAmong, type Scope, widened } from "./scope.ts";

const NAMED_FILES = 5;

/** The other notes of the vault that the project's TODO.md is in. */
function notesBeside({ isConfined, only, reader: { around } }: Scope): string[] {
  const vault = only !== undefined && !isConfined && vaultOf(around, only);
  return vault ? searchVault(around, vault.folder) : [];
}

/** For `list`, `lint` and the pane. */
export function scopeForLists(scope: Scope): Scope {
  return widened(scope, notesBeside(scope));
}

export const scopeForNames = onceForEach((scope: Scope) =>
  widened(scope, [...pathsOfOwnTasks(scope), ...notesBeside(scope)]),
);

/** General plans are often stale. So they give way to any other task file, unless they were asked for or are `last`. */
function withoutGeneralPlans(scope: Scope, last: () => string | undefined): Scope {
  if (scope.only || scope.isChosen || scope.isAll) return scope;
  const general = scope.paths().filter((path) => planAt(scope.reader.around, path)?.isGeneral);
  if (general.length === 0) return scope;
  const others = scope.paths().filter((path) => !general.includes(path));
  const { files, unreadable } = readAmong(scope.reader, others);
  if (files.length + unreadable.length === 0) return scope;
  const rest = { ...scope, paths: () => others, read: () => ({ files, unreadable }) };
  return widened(
    rest,
    general.filter((path) => path === last()),
  );
}

/** For `prime`. */
export function scopeWithHeldTasks(whole: Scope): Scope {
  const scope = withoutGeneralPlans(whole, () => lastPathOf(whole));
  return widened(scope, pathsWithClaims(whole, scope.paths(), true));
}

/** For `--mine`. */
export function scopeForMine(scope: Scope): Scope {
  const last = scope.isConfined ? undefined : lastPathOf(scope);
  // A person's start makes no claim, so only its file is known.
  const started = last && !scope.workspace.caller.session ? [last] : [];
  return widened(scope, [...pathsWithClaims(scope, scope.paths(), true), ...started, ...notesBeside(scope)]);
}

/** For `next`, and any other list of what is ready. */
export function scopeForNext(whole: Scope): Scope {
  const first = lastPathOf(whole);
  const scope = withoutGeneralPlans(whole, () => first);
  const last = first && !scope.isConfined ? [first] : [];
  return {
    ...widened(scope, [
      ...last,
      ...pathsWithClaims(whole, [...last, ...scope.paths()]),
      ...notesBeside(scope),
    ]),
    first,
  };
}

/** With no TODO.md: spec-kit's current feature, else the only plan that has unfinished tasks. Old plans often stay unticked. */
function currentPlans(
  scope: Scope,
  filter: OfferFilter,
  { isFinishing, hasTaken }: { isFinishing: boolean; hasTaken: boolean },
): { paths: string[]; rivals: string[] } {
  const { files, unreadable } = scope.read();
  // A file that cannot be read may hold the work, so to pass over it could report that all is finished.
  if (unreadable[0]) throw unreadable[0].error;
  const paths = files.map(({ path }) => path);
  if (scope.only || scope.isChosen || scope.isAll) return { paths, rivals: [] };
  const { around } = scope.reader;
  const current = around.currentPlanAt(around.cwd);
  if (current && paths.includes(current)) return { paths: [current], rivals: [] };
  const unfinished = files
    .filter(({ document: doc }) =>
      doc.tasks.some((task) => isOpenWork(doc, task) && !isLeftAsOptional(doc, task, filter)),
    )
    .map(({ path }) => path);
  // Someone who has worked a plan to its end is not kept from finishing by another that has no boxes.
  const finished = files.filter(({ document }) => !hasTaken || document.tasks.length > 0);
  if (unfinished.length === 0) return { paths: finished.map(({ path }) => path), rivals: [] };
  return unfinished.length === 1 && !isFinishing
    ? { paths: unfinished, rivals: [] }
    : { paths: [], rivals: unfinished };
}

/**
 * For `take`. `finishing` is the file of a task that the caller is about to finish. `wayOut` ends the refusal where
 * nothing says which of several plans is meant.
 */
export function filesToTakeFrom(
  scope: Scope,
  finishing: string | undefined,
  filter: OfferFilter,
  wayOut: string,
): { paths: string[]; first: string | undefined } {
  const first = finishing ?? lastPathOf(scope);
  const { paths: usual, rivals } = currentPlans(
    withoutGeneralPlans(scope, () => first),
    filter,
    { isFinishing: finishing !== undefined, hasTaken: first !== undefined },
  );
  const last = first && (finishing || !scope.isConfined) ? [first] : [];
  const own = [...new Set([...last, ...usual])];
  const paths = [...own, ...pathsWithClaims(scope, own)];
  if (paths.length > 0) return { paths, first };
  const names = rivals.slice(0, NAMED_FILES).map((path) => printable(pathFrom(scope.workspace.cwd, path)));
  const more = rivals.length > NAMED_FILES ? ", …" : "";
  throw new TaskError(
    "ambiguous",
    `${rivals.length} files have unfinished tasks, and none is the current plan: ${names.join(", ")}${more}. ${wayOut}`,
  );
}
