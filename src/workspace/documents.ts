// The document of a markdown file. Its place on disk decides the dialect, and the last document is reused.

import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withClaimsAsBoxes } from "../claims/boxless.ts";
import type { CacheKind } from "../store/cache.ts";
import { absolutePath } from "../store/paths.ts";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import { CURRENT_PLAN } from "../tasks/dialects/places.ts";
import { parse } from "../tasks/document.ts";
import type { ParseOptions, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { lookAround, type Surroundings, type Vault } from "./surroundings.ts";
import { fixedDay } from "./today.ts";
import type { Workspace } from "./workspace.ts";

/** A document keeps the options that it was parsed with, so it is only reused for the same ones. */
const OPEN_DOCUMENT: CacheKind<{ options: ParseOptions; document: TaskDocument }> = {
  name: "tasks",
  sizeOf: ({ document }) => document.source.length,
};

/** Most options are plain values, and Node takes half a millisecond to load its deep comparison. */
function areSame(first: ParseOptions, second: ParseOptions): boolean {
  const keys = Object.keys(first) as (keyof ParseOptions)[];
  return keys.every((key) => first[key] === second[key] || isDeepStrictEqual(first[key], second[key]));
}

/** A link and the file that it leads to. The place of either can decide how the text is read. */
function placesOf(around: Surroundings, path: string): string[] {
  const real = around.realPath(path);
  return real === path ? [path] : [path, real];
}

function vaultAmong(around: Surroundings, places: readonly string[]): Vault | undefined {
  return places.map((place) => around.vaultAt(dirname(place))).find(Boolean);
}

/** The vault of the file at an absolute path. */
export function vaultOf(around: Surroundings, path: string): Vault | undefined {
  return vaultAmong(around, placesOf(around, path));
}

/** spec-kit lets the folder of its current feature have any name. */
function isCurrentPlan(around: Surroundings, path: string): boolean {
  if (basename(path) !== CURRENT_PLAN?.file) return false;
  return [dirname(path), around.cwd].some((folder) => around.currentPlanAt(folder) === path);
}

/** What the place of a file, an absolute path, says about how to read it. Reading, undo and the merge all ask this. */
export function optionsOfPlace(around: Surroundings, path: string): ParseOptions {
  const places = placesOf(around, path);
  const vault = vaultAmong(around, places);
  const isCurrent = places.some((place) => isCurrentPlan(around, place));
  return {
    dialect:
      places.map((place) => dialectOfPath(place, around)).find(Boolean) ??
      (isCurrent ? CURRENT_PLAN?.dialect : undefined),
    inVault: vault !== undefined,
    taskFormat: vault?.taskFormat,
    globalFilter: vault?.globalFilter,
    tasksPlugin: vault?.tasksPlugin,
  };
}

/** The document of `text`, which was read from `path`. It knows of no other file. */
export function openDocument(
  workspace: Workspace,
  path: string,
  text: string,
  given: ParseOptions = {},
  around: Surroundings = lookAround(workspace),
): TaskDocument {
  const file = absolutePath(workspace.cwd, path);
  const place = optionsOfPlace(around, file);
  const options: ParseOptions = {
    today: given.today ?? fixedDay(workspace),
    createId: given.createId,
    dialect: given.dialect ?? place.dialect,
    inVault: given.inVault ?? place.inVault,
    taskFormat: given.taskFormat ?? place.taskFormat,
    globalFilter: given.globalFilter ?? place.globalFilter,
    tasksPlugin: given.tasksPlugin ?? place.tasksPlugin,
  };
  const last = workspace.cache.get(OPEN_DOCUMENT, file);
  const reusable = last && areSame(last.options, options);
  try {
    const document = reusable ? last.document.withSource(text) : parse(text, options);
    workspace.cache.set(OPEN_DOCUMENT, file, { options, document });
    return withClaimsAsBoxes(workspace.env, { path: file, document });
  } catch (cause) {
    throw cause instanceof TaskError
      ? new TaskError(cause.code, `${path}: ${cause.message}`, { cause })
      : cause;
  }
}

/** Notes that `before`, the open document of the absolute path `file`, has been edited into `after`. */
export function keepEdited(
  { cache }: Workspace,
  file: string,
  before: TaskDocument,
  after: TaskDocument,
): void {
  const last = cache.get(OPEN_DOCUMENT, file);
  if (last?.document === before) cache.set(OPEN_DOCUMENT, file, { ...last, document: after });
}
