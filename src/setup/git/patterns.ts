// Task files as the patterns of a gitattributes file.
import { basename, dirname } from "node:path";
import { isUnder, pathFrom, withSlashes } from "../../store/paths.ts";
import { PLAN_PLACES, placeOfPlan } from "../../tasks/dialects/places.ts";
import { isTodoFile } from "../../workspace/project.ts";
import type { Surroundings } from "../../workspace/surroundings.ts";

/** Matches one path, which starts at the repository's root. */
export function exactPattern(path: string): string {
  return `/${path.replace(/[\\*?[]/g, "\\$&")}`;
}

const planPattern = (place: string): string => `**/${place}`;

/** One pattern for each place in which a tool keeps its plans. */
export const PLAN_PATTERNS: readonly string[] = PLAN_PLACES.map(planPattern);

/** A path that a pattern matches, such as `specs/x/tasks.md`. */
export function exampleOf(pattern: string): string {
  return pattern.replace("**/", "").replaceAll("*", "x");
}

/** Matches the file at an absolute path, and those that its tool or its vault will have beside it. */
export function patternOfKind(around: Surroundings, root: string, path: string): string | undefined {
  if (isTodoFile(path)) return basename(path);
  if (!path.endsWith(".md")) return undefined;
  const plan = placeOfPlan(withSlashes(path));
  if (plan) return planPattern(plan.place);
  const vault = around.vaultAt(dirname(path))?.folder;
  if (vault === undefined) return undefined;
  return `${isUnder(root, vault) ? exactPattern(pathFrom(root, vault)) : ""}/**/*.md`;
}

export function quotedPattern(pattern: string): string {
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}
