// Merges three files into the second, as git asks of a merge driver.

import { relative, resolve, sep } from "node:path";
import { defaultBranchNames, pathsOfBlob, textIn, wasDeleted } from "../claims/git/history.ts";
import { askGit, runGit } from "../claims/git/run.ts";
import { type MergeOptions, type MergeResult, merge } from "../merge/index.ts";
import { DEFAULT_MARKER_SIZE } from "../merge/markers.ts";
import { mapVersions, type ThreeVersions } from "../merge/sides.ts";
import { CONFLICT_STYLES } from "../merge/types.ts";
import { pathFrom } from "../store/paths.ts";
import { readContent } from "../store/read.ts";
import { replace } from "../store/replace.ts";
import { transact } from "../store/transact.ts";
import { TaskError } from "../text/error.ts";
import { difference, type Splice } from "../text/splice.ts";
import { optionsOfPlace } from "./documents.ts";
import { lookAround } from "./surroundings.ts";
import type { Workspace } from "./workspace.ts";

interface MergeFilesOptions extends Pick<MergeOptions, "markerSize" | "labels"> {
  /** Where the result will live, which can decide its dialect. By default, where `ours` is. */
  path?: string;
  dryRun?: boolean;
  /** Whether `ours` is git's temporary copy, which needs neither a lock nor a way to undo. */
  temporary?: boolean;
}

interface MergedFiles extends Omit<MergeResult, "text"> {
  /** What `ours` held, and the changes to it. Both are empty if git had to merge the files. */
  readonly source: string;
  readonly splices: readonly Splice[];
}

function readVersion(path: string): string {
  const content = readContent(path);
  if (content) return content.text;
  throw new TaskError("not-found", `${path} does not exist. Give three files: base, ours and theirs.`);
}

/** Git does not pass this setting to a driver. It does pass on what `git -c` set, through the environment. */
function conflictStyleOf(workspace: Workspace): MergeOptions["conflictStyle"] {
  try {
    const { stdout } = runGit(workspace, ["config", "--get", "merge.conflictStyle"]);
    return CONFLICT_STYLES.find((style) => style === stdout);
  } catch (error) {
    // Files can be merged by hand on a machine that has no git.
    if (error instanceof TaskError) return undefined;
    throw error;
  }
}

/**
 * The file on the default branch. Git's
 * "ours" is no guide to that: it is the default branch when a topic is rebased, and the topic when that merges it.
 */
function textsOnDefaultBranch(workspace: Workspace, path: string): string[] {
  const ask = (...args: string[]): string => String(askGit(workspace, args) ?? "");
  const names = defaultBranchNames(workspace);
  const inTree = `./${relative(workspace.cwd, path).replaceAll(sep, "/")}`;
  return ["refs/remotes/origin", "refs/heads"].flatMap(
    (folder) =>
      names.map((name) => ask("cat-file", "blob", `${folder}/${name}:${inTree}`)).find(Boolean) ?? [],
  );
}

/** `switch -m` starts from HEAD, and an autostash from ORIG_HEAD. A reset overwrites that, but not a rebase's own copy. */
function startingPoints(workspace: Workspace): string[] {
  const ofRebase = askGit(workspace, ["rev-parse", "--quiet", "--verify", "rebase-merge/orig-head"]);
  return ["HEAD", String(ofRebase ?? "").trim() || "ORIG_HEAD"];
}

/**
 * Git does not tell a driver of a rename. It shows in that a version's text has never been at `path`, but at another
 * that was then deleted. A text that has been at both shows nothing, since an old rename or a copy leaves it so.
 */
function wasRenamedTo(workspace: Workspace, files: ThreeVersions<string>, path: string): boolean {
  const name = pathFrom(workspace.cwd, path);
  const { base, ours, theirs } = mapVersions(files, (file) => {
    const blob = String(askGit(workspace, ["hash-object", "--no-filters", "--", file]) ?? "").trim();
    return pathsOfBlob(workspace, blob);
  });
  // Nothing says where an uncommitted text has been, so the commits that it may come from must have the file.
  const isStashedElsewhere =
    (ours.length === 0 || theirs.length === 0) &&
    startingPoints(workspace).some((commit) => textIn(workspace, commit, [name]) === undefined);
  const elsewhere = [base, ours, theirs].filter(
    (paths) => !paths.includes(name) || (paths === base && isStashedElsewhere),
  );
  return elsewhere.flat().some((other) => other !== name && wasDeleted(workspace, other));
}

/** Git's own merge works on lines of bytes, so it can take files that are no text to us. */
function mergeWithGit(
  workspace: Workspace,
  { base, ours, theirs }: ThreeVersions<string>,
  { markerSize = DEFAULT_MARKER_SIZE, dryRun, labels }: MergeFilesOptions,
  why: string,
): MergedFiles {
  const flags = [
    `--marker-size=${markerSize}`,
    ...(dryRun ? ["--stdout"] : []),
    ...(["ours", "base", "theirs"] as const).flatMap((version) => ["-L", labels?.[version] || version]),
  ];
  const { status, stderr } = runGit(workspace, ["merge-file", ...flags, "--", ours, base, theirs]);
  if (status >= 128) throw new TaskError("git", `${why}, and git cannot merge it either: ${stderr}`);
  const warnings = [`${why}, so git merged it by lines.`];
  return { source: "", splices: [], clean: status === 0, conflicts: [], warnings };
}

async function mergeTaskFiles(
  workspace: Workspace,
  files: ThreeVersions<string>,
  { path = files.ours, markerSize, labels, dryRun, temporary }: MergeFilesOptions,
): Promise<MergedFiles> {
  const { base, ours, theirs } = mapVersions(files, readVersion);
  const target = resolve(workspace.cwd, path);
  const options = {
    ...optionsOfPlace(lookAround(workspace), target),
    markerSize,
    labels,
    conflictStyle: conflictStyleOf(workspace),
    readDefaultBranch: () => textsOnDefaultBranch(workspace, target),
    ...(temporary && { wasRenamed: () => wasRenamedTo(workspace, files, target) }),
  };
  const plan = (source = ""): MergedFiles & { text: string } => {
    const result = merge(base, source, theirs, options);
    return { ...result, source, splices: difference(source, result.text) };
  };
  if (!temporary) return transact(workspace, files.ours, plan, { dryRun });

  const merged = plan(ours);
  if (dryRun || (await replace(files.ours, Buffer.from(ours), Buffer.from(merged.text)))) return merged;
  throw new TaskError("stale-change", `${files.ours} changed during the merge. Run the merge again.`);
}

/** `ours` gets the whole result or stays as it is. Paths start at the workspace's folder. */
export async function mergeFiles(
  workspace: Workspace,
  paths: ThreeVersions<string>,
  options: MergeFilesOptions = {},
): Promise<MergedFiles> {
  const files = mapVersions(paths, (path) => resolve(workspace.cwd, path));
  try {
    return await mergeTaskFiles(workspace, files, options);
  } catch (error) {
    const code = error instanceof TaskError ? error.code : undefined;
    if (code !== "not-utf8" && code !== "too-large") throw error;
    const why = `A version of the file is ${code === "not-utf8" ? "not UTF-8" : "larger than 20 MB"}`;
    return mergeWithGit(workspace, files, options, why);
  }
}
