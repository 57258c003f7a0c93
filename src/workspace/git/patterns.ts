// Task files as the patterns of a gitattributes file.
import { basename, dirname } from "node:path";
import { planFolderOf } from "../files/discovery.ts";
import { isUnder, pathFrom } from "../files/listing.ts";
import { isTodoFile } from "../project.ts";
import type { Surroundings } from "../surroundings.ts";

/** Matches one path, which starts at the repository's root. */
export function exactPattern(path: string): string {
  return `/${path.replace(/[\\*?[]/g, "\\$&")}`;
}

/** Matches the file at an absolute path, and those that its tool or its vault will have beside it. */
export function patternOfKind(around: Surroundings, root: string, path: string): string | undefined {
  if (isTodoFile(path)) return basename(path);
  if (!path.endsWith(".md")) return undefined;
  const plans = planFolderOf(path);
  if (plans) return `**/${plans.folder}/${plans.file ? `*/${plans.file}` : "*.md"}`;
  const vault = around.vaultAt(dirname(path))?.folder;
  if (vault === undefined) return undefined;
  return `${isUnder(root, vault) ? exactPattern(pathFrom(root, vault)) : ""}/**/*.md`;
}

export function quotedPattern(pattern: string): string {
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}
