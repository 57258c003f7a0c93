// Which files may hold a project's tasks, judged by their paths alone. Whether one does is seen when it is read.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { namesIn } from "../../store/folders.ts";
import { dialectOfPath } from "../../tasks/dialects/index.ts";
import { foldersToRoot, isMarkdown, isTodoFile, PLAN_FOLDERS, projectRoot } from "../project.ts";
import type { Surroundings, Vault } from "../surroundings.ts";
import {
  isUnder,
  markdownAtAGlance,
  markdownUnder,
  pathFrom,
  withoutIgnored,
  withSlashes,
} from "./listing.ts";
import { isKeptByTool, isSample, isVendored } from "./not-work.ts";

export function inPathOrder(paths: Iterable<string>): string[] {
  return [...new Set(paths)].sort();
}

/** If `path` is a live plan: where its tool keeps plans, and the folder that holds the tool's. */
export function planFolderOf(path: string): ((typeof PLAN_FOLDERS)[number] & { owner: string }) | undefined {
  if (!dialectOfPath(path) || isKeptByTool(withSlashes(path))) return undefined;
  const places = PLAN_FOLDERS.flatMap(({ folder, file }) => {
    const holder = withSlashes(file ? dirname(dirname(path)) : dirname(path));
    const fits = holder.endsWith(`/${folder}`) && (file ? basename(path) === file : isMarkdown(path));
    return fits ? { folder, file, owner: holder.slice(0, -folder.length) } : [];
  });
  return places.at(-1);
}

export function ownerOfPlan(path: string): string | undefined {
  return planFolderOf(path)?.owner;
}

/** The live plans that `owner` has in the tools' folders, whether or not git ignores them. */
function plansOf(owner: string): string[] {
  return PLAN_FOLDERS.flatMap(({ folder, file = "" }) =>
    namesIn(join(owner, folder)).map((name) => join(owner, folder, name, file)),
  ).filter((path) => ownerOfPlan(path) && existsSync(path));
}

function isTemplate(vault: Vault | undefined, path: string): boolean {
  return vault?.templates.some((folder) => isUnder(folder, path)) ?? false;
}

/** Obsidian shows neither hidden folders nor their notes. */
function isNote(around: Surroundings, path: string): boolean {
  const vault = around.vaultAt(dirname(path));
  return vault !== undefined && !/(?:^|\/)\./.test(pathFrom(vault.folder, path));
}

/** Whether a file that was found under `top` is kept for another purpose than work. */
function isSetAside(around: Surroundings, top: string, path: string): boolean {
  // A plan may have any name, even `vendor`.
  if (isVendored(pathFrom(top, ownerOfPlan(path) ?? path))) return true;
  // Someone who asks for a template's or an archive's own folder means what is in it.
  return [
    (file: string) => isKeptByTool(withSlashes(file)),
    (file: string) => isTemplate(around.vaultAt(dirname(file)), file),
  ].some((isAside) => isAside(path) && !isAside(join(top, "tasks.md")));
}

function isProjectFile(around: Surroundings, root: string, path: string): boolean {
  const owner = ownerOfPlan(path);
  const isListed = (owner !== undefined || isTodoFile(path)) && !isSample(pathFrom(root, owner ?? path));
  return (isListed || isNote(around, path)) && !isSetAside(around, root, path);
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
  const plans = inPathOrder(paths.filter(ownerOfPlan))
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
    ...foldersToRoot(around).flatMap(plansOf),
  ]);
}

/**
 * Some of what `searchProject` finds, other than `known`, at a cost that does not grow with the project. It can miss
 * a file that lies deep in a large one. The plans come first, and the rest are looked for only if they are asked for.
 */
export function* glanceAtProject(around: Surroundings, known?: string): Generator<string> {
  const plans = inWorkingOrder(around, foldersToRoot(around).flatMap(plansOf));
  yield* plans.filter((path) => path !== known);
  const root = projectRoot(around.cwd);
  const others = markdownAtAGlance(root).filter(
    (path) => path !== known && !plans.includes(path) && isProjectFile(around, root, path),
  );
  yield* withoutIgnored(around, root, others);
}

/** Every markdown file under a folder that was asked for, in path order. */
export function searchFolder(around: Surroundings, folder: string): string[] {
  const found = markdownUnder(around, folder).filter((path) => !isSetAside(around, folder, path));
  return inPathOrder([...found, ...plansOf(folder)]);
}

/** The notes of a vault, without its templates and the notes of any vault inside it. */
export function searchVault(around: Surroundings, folder: string): string[] {
  return searchFolder(around, folder).filter(
    (path) => isNote(around, path) && around.vaultAt(dirname(path))?.folder === folder,
  );
}
