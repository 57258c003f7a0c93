// Which files may hold a project's tasks, judged by their paths alone. Whether one does is seen when it is read.

import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersUpFrom, isRepository, namesIn, projectRoot } from "../../store/folders.ts";
import { isUnder, pathFrom, withSlashes } from "../../store/paths.ts";
import { PLAN_PLACES, type PlanPlace, placeOfPlan } from "../../tasks/dialects/places.ts";
import { memoized } from "../../text/memo.ts";
import { foldersToRoot, isTodoFile, type SearchStart } from "../project.ts";
import { lookAround, type Surroundings, type Vault } from "../surroundings.ts";
import { markdownAtAGlance, markdownUnder, withoutIgnored } from "./listing.ts";
import { isKeptByTool, isSample, isVendored } from "./not-work.ts";

export function inPathOrder(paths: Iterable<string>): string[] {
  return [...new Set(paths)].sort();
}

/** Where a live plan is, if `path` is one. */
export function planAt(around: Surroundings, path: string): PlanPlace | undefined {
  return placeOfPlan(withSlashes(path), around);
}

/** The paths under `folder` that may be at a place such as `docs/plans/*.md`, which is given as its names. */
function pathsAt(folder: string, [name, ...rest]: readonly string[], list: typeof namesIn): string[] {
  if (name === undefined) return [folder];
  const fits = (each: string): boolean => name.includes("*") || each.toLowerCase() === name.toLowerCase();
  return list(folder)
    .filter(fits)
    .flatMap((each) => pathsAt(join(folder, each), rest, list));
}

/** The live plans that `owner` has at their places, whether or not git ignores them. */
function plansOf(around: Surroundings, owner: string): string[] {
  const list = memoized(namesIn);
  return PLAN_PLACES.flatMap((place) => pathsAt(owner, place.split("/"), list)).filter(
    (path) => planAt(around, path) && existsSync(path),
  );
}

function plansToRoot(around: Surroundings): string[] {
  return foldersToRoot(around).flatMap((folder) => plansOf(around, folder));
}

function isTemplate(vault: Vault | undefined, path: string): boolean {
  return vault?.templates.some((folder) => isUnder(folder, path)) ?? false;
}

/** Whether a file that was found under `top` is kept for another purpose than work. */
function isSetAside(around: Surroundings, top: string, path: string): boolean {
  // A plan may have any name, even `vendor`.
  if (isVendored(pathFrom(top, planAt(around, path)?.owner ?? path))) return true;
  // Someone who asks for a template's or an archive's own folder means what is in it.
  return [
    (file: string) => isKeptByTool(withSlashes(file)),
    (file: string) => isTemplate(around.vaultAt(dirname(file)), file),
  ].some((isAside) => isAside(path) && !isAside(join(top, "any.md")));
}

function isProjectFile(around: Surroundings, root: string, path: string): boolean {
  if (around.isNote(path)) return !isSetAside(around, root, path);
  const owner = planAt(around, path)?.owner;
  const isListed = (owner !== undefined || isTodoFile(path)) && !isSample(pathFrom(root, owner ?? path));
  return isListed && !isSetAside(around, root, path);
}

function changedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return 0;
  }
}

/** spec-kit's current feature, then the other plans with the last changed first, and then the rest by path. */
function inWorkingOrder(around: Surroundings, paths: readonly string[]): string[] {
  const current = around.currentPlanAt(around.cwd);
  const plans = inPathOrder(paths.filter((path) => planAt(around, path)))
    .map((path) => ({ path, time: changedAt(path) }))
    .sort((a, b) => b.time - a.time)
    .map(({ path }) => path);
  return [
    ...new Set([...(current && existsSync(current) ? [current] : []), ...plans, ...inPathOrder(paths)]),
  ];
}

/** Absolute paths, in the order in which they are worked on. Refuses a project with too many files. */
export function searchProject(around: Surroundings): string[] {
  const root = projectRoot(around.cwd);
  // Git may ignore the whole vault that someone is working in.
  const vault = around.vaultAt(around.cwd)?.folder;
  const folders = vault && isUnder(root, vault) ? [root, vault] : [root];
  const found = folders.flatMap((folder) => markdownUnder(around, folder));
  return inWorkingOrder(around, [
    ...found.filter((path) => isProjectFile(around, root, path)),
    ...plansToRoot(around),
  ]);
}

/**
 * Some of what `searchProject` finds, other than `known`, at a cost that does not grow with the project. It can miss
 * a file that lies deep in a large one. The plans come first, and the rest are looked for only if they are asked for.
 */
export function* glanceAtProject(around: Surroundings, known?: string): Generator<string> {
  const plans = inWorkingOrder(around, plansToRoot(around));
  yield* plans.filter((path) => path !== known);
  const root = projectRoot(around.cwd);
  const others = markdownAtAGlance(root).filter(
    (path) => path !== known && !plans.includes(path) && isProjectFile(around, root, path),
  );
  yield* withoutIgnored(around, root, others);
}

/** Pi asks this after every start, so it reads no list. A yes can be wrong, and then only costs a search that finds nothing. */
export function mayHaveTaskFiles(start: SearchStart): boolean {
  const [root, around] = [projectRoot(start.cwd), lookAround(start)];
  const current = around.currentPlanAt(around.cwd);
  if (current || around.vaultAt(around.cwd) || plansToRoot(around).length > 0) return true;
  return markdownAtAGlance(root).some((path) => isProjectFile(around, root, path));
}

/** Every markdown file under a folder that was asked for, in path order. */
export function searchFolder(around: Surroundings, folder: string): string[] {
  const found = markdownUnder(around, folder).filter((path) => !isSetAside(around, folder, path));
  return inPathOrder([...found, ...plansOf(around, folder)]);
}

function isNoteOf(around: Surroundings, folder: string, path: string): boolean {
  return around.isNote(path) && around.vaultAt(dirname(path))?.folder === folder;
}

/** The notes of a vault, without its templates and the notes of any vault inside it. */
export function searchVault(around: Surroundings, folder: string): string[] {
  return searchFolder(around, folder).filter((path) => isNoteOf(around, folder, path));
}

/** Whether `searchVault` finds the file at `path`, or will once it exists. */
export function isSearchedInVault(around: Surroundings, folder: string, path: string): boolean {
  // The search follows no link to a folder, and enters no inner repository.
  const note = join(folder, pathFrom(around.realPath(folder), around.realPath(path)));
  const inner = foldersUpFrom(dirname(note)).filter((each) => each !== folder && isUnder(folder, each));
  if (!isNoteOf(around, folder, note) || isSetAside(around, folder, note) || inner.some(isRepository))
    return false;
  // A vault that git ignores as a whole is searched without git.
  const shown = withoutIgnored(around, folder, [folder, note]);
  return shown.includes(note) || !shown.includes(folder);
}
