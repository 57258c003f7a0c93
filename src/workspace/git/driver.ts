// Merges three files into the second, as git asks of a merge driver.

import { resolve } from "node:path";
import { type MergeResult, merge } from "../../merge/index.ts";
import type { Versions } from "../../merge/sides.ts";
import { readContent } from "../../store/read.ts";
import { replace } from "../../store/replace.ts";
import { transact } from "../../store/transact.ts";
import { TaskError } from "../../text/error.ts";
import { difference, type Splice } from "../../text/splice.ts";
import { openDocument } from "../documents.ts";
import type { Workspace } from "../workspace.ts";
import { runGit } from "./run.ts";

export interface MergeFilesOptions {
  /** Where the result will live, which can decide its dialect. By default, where `ours` is. */
  path?: string;
  markerSize?: number;
  dryRun?: boolean;
  /** `ours` is git's temporary copy, so it needs neither a lock nor a way to undo. */
  temporary?: boolean;
}

export interface MergedFiles extends Omit<MergeResult, "text"> {
  /** What `ours` held, and the changes to it. Both are empty if git had to merge the files. */
  readonly source: string;
  readonly splices: readonly Splice[];
}

function textOf(path: string): string {
  const content = readContent(path);
  if (content) return content.text;
  throw new TaskError("not-found", `${path} does not exist. Give three files: base, ours and theirs.`);
}

/** Git's own merge needs no text, only lines of bytes. */
function byGit(
  { base, ours, theirs }: Versions<string>,
  options: MergeFilesOptions,
  why: string,
): MergedFiles {
  const flags = [`--marker-size=${options.markerSize ?? 7}`, ...(options.dryRun ? ["--stdout"] : [])];
  const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
  const { status, complaint } = runGit(".", ["merge-file", ...flags, ...labels, "--", ours, base, theirs]);
  if (status >= 128) throw new TaskError("git", `${why}, and git cannot merge it either: ${complaint}`);
  const warnings = [`${why}, so git merged it by lines.`];
  return { source: "", splices: [], clean: status === 0, conflicts: [], warnings };
}

async function byTasks(
  workspace: Workspace,
  files: Versions<string>,
  options: MergeFilesOptions,
): Promise<MergedFiles> {
  const { path = files.ours, markerSize, dryRun, temporary } = options;
  const [base, ours, theirs] = [textOf(files.base), textOf(files.ours), textOf(files.theirs)];
  // With no text to go by, the dialect is the one that the file's place gives.
  const { dialect } = openDocument(workspace, path, "");
  const place = dialect === "kiro" ? { dialect } : { inVault: dialect === "obsidian" };
  const plan = (source = ""): MergedFiles & { text: string } => {
    const result = merge(base, source, theirs, { ...place, markerSize });
    return { ...result, source, splices: difference(source, result.text) };
  };
  if (!temporary) return transact(workspace, resolve(files.ours), plan, { dryRun });

  const merged = plan(ours);
  if (dryRun || (await replace(files.ours, Buffer.from(ours), Buffer.from(merged.text)))) return merged;
  throw new TaskError("stale-change", `${files.ours} changed during the merge. Run the merge again.`);
}

/** `ours` gets the whole result or stays as it is. */
export async function mergeFiles(
  workspace: Workspace,
  files: Versions<string>,
  options: MergeFilesOptions = {},
): Promise<MergedFiles> {
  try {
    return await byTasks(workspace, files, options);
  } catch (error) {
    const code = error instanceof TaskError ? error.code : undefined;
    if (code === "not-utf8") return byGit(files, options, "A version of the file is not UTF-8");
    if (code === "too-large") return byGit(files, options, "A version of the file is larger than 20 MB");
    throw error;
  }
}
