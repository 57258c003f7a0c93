// Task files as the patterns of a gitattributes file.
import { basename, dirname } from "node:path";
import { isUnder, pathFrom, withSlashes } from "../../store/paths.ts";
import { PLAN_PLACES, placeOfPlan, TOOL_PLACES } from "../../tasks/dialects/places.ts";
import { isTodoFile } from "../../workspace/project.ts";
import type { Surroundings } from "../../workspace/surroundings.ts";

/** Matches one path, which starts at the repository's root. */
export function exactPattern(path: string): string {
  return `/${path.replace(/[\\*?[]/g, "\\$&")}`;
}

const planPattern = (place: string): string => `${TOOL_PLACES.includes(place) ? "**" : ""}/${place}`;

/** One pattern for each place in which plans are found. */
export const PLAN_PATTERNS: readonly string[] = PLAN_PLACES.map(planPattern);

/** A path that a pattern matches, such as `specs/x/tasks.md`. */
export function exampleOf(pattern: string): string {
  return pattern.replace(/^\**\//, "").replaceAll("*", "x");
}

/** Matches the file at an absolute path, and those that its tool or its vault will have beside it. */
export function patternOfKind(around: Surroundings, root: string, path: string): string | undefined {
  if (isTodoFile(path)) return basename(path);
  if (!path.endsWith(".md")) return undefined;
  const place = placeOfPlan(withSlashes(path), around)?.place;
  // Git's patterns mind the case, so `plan.md` gets its own.
  if (place) return place.endsWith("*.md") || place.endsWith(basename(path)) ? planPattern(place) : undefined;
  const vault = around.vaultAt(dirname(path))?.folder;
  if (vault === undefined) return undefined;
  return `${isUnder(root, vault) ? exactPattern(pathFrom(root, vault)) : ""}/**/*.md`;
}

export function quotedPattern(pattern: string): string {
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}
