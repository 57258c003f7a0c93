// Makes git merge task files with this package. It all goes into the repository's own .git folder: the command
// names paths on this machine, and an attribute there holds on every branch, also in the middle of a rebase.
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { runGit } from "../../claims/git/run.ts";
import { cannot } from "../../store/failure.ts";
import { ownProgram } from "../../store/own-program.ts";
import { isUnder, pathFrom, realPath } from "../../store/paths.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import { isTodoFile } from "../../workspace/project.ts";
import { lookAround } from "../../workspace/surroundings.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { tryCommand } from "../trial.ts";
import { exactPattern, exampleOf, PLAN_PATTERNS, patternOfKind, quotedPattern } from "./patterns.ts";
import { DRIVER_NAME, driverSettings, ownDriverCommand } from "./settings.ts";

interface GitSetupOptions {
  /** Absolute paths. The first decides the repository, and those outside it are left out. */
  readonly files: readonly [string, ...string[]];
  /** Also covers later files of each one's kind, and every tool's plans. A TODO.md always stands for its kind. */
  readonly withTheirKind: boolean;
  readonly dryRun?: boolean;
}

/** A file for which someone has already chosen how git merges it. */
interface OtherMergeAttribute {
  /** From the repository's root. */
  readonly path: string;
  /** As it is written in an attributes file, such as `merge=union`. */
  readonly attribute: string;
}

export interface GitSetup {
  /** False if all was in place, or if every file was left alone. */
  readonly changed: boolean;
  /** Whether the driver merges the first file. It does not if that is among `leftAlone`. */
  readonly enabled: boolean;
  /** The gitattributes pattern for the first file. */
  readonly pattern: string;
  /** The patterns of all the files that the driver merges. */
  readonly patterns: readonly string[];
  /** The file that holds the patterns. */
  readonly attributes: string;
  /** The value of `merge.remark-tasks.driver`. */
  readonly command: string;
  readonly leftAlone: readonly OtherMergeAttribute[];
}

/** Runs git and gives its output, or fails with `advice`. */
type GitRunner = (args: readonly string[], options?: { advice?: string; input?: string }) => string;

function gitIn({ env }: Workspace, cwd: string): GitRunner {
  return (args, { advice = "Check the repository.", input } = {}) => {
    const { status, stdout, stderr } = runGit({ cwd, env }, args, input);
    if (status === 0) return stdout;
    throw new TaskError("git", `Cannot set up merging in ${cwd}. ${advice} Git says: ${stderr}`);
  };
}

function otherMergeAttributes(git: GitRunner, paths: readonly string[]): OtherMergeAttribute[] {
  const spellings: Record<string, string> = { set: "merge", unset: "-merge" };
  // Git answers with three fields for each path: the path, the attribute's name, and its value.
  const fields = git(["check-attr", "-z", "--stdin", "merge"], { input: paths.join("\0") }).split("\0");
  return paths.flatMap((path, at) => {
    const value = fields[at * 3 + 2];
    if (value === undefined || value === "unspecified" || value === DRIVER_NAME) return [];
    return [{ path, attribute: spellings[value] ?? `merge=${value}` }];
  });
}

function appendLine(path: string, text: string, line: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${/[^\n]$/.test(text) ? "\n" : ""}${line}\n`);
  } catch (error) {
    throw cannot("write", path, error);
  }
}

export async function gitSetup(
  workspace: Workspace,
  { files, withTheirKind, dryRun }: GitSetupOptions,
): Promise<GitSetup> {
  const advice = "Run this inside a git repository.";
  const root = realPath(
    gitIn(workspace, dirname(realPath(files[0])))(["rev-parse", "--show-toplevel"], { advice }),
  );
  const git = gitIn(workspace, root);
  const attributes = resolve(root, git(["rev-parse", "--git-path", "info/attributes"]));
  const rules = readContent(attributes)?.text ?? "";
  const ruleFor = (pattern: string): string => `${pattern} merge=${DRIVER_NAME}`;
  const hasRuleFor = (pattern: string): boolean => rules.split(/\r?\n/).includes(ruleFor(pattern));

  const around = lookAround(workspace);
  const kinds = groupBy(
    files.map(realPath).filter((path) => isUnder(root, path)),
    (path) => ((withTheirKind || isTodoFile(path)) && patternOfKind(around, root, path)) || "",
  );
  for (const kind of withTheirKind ? PLAN_PATTERNS : []) {
    // A line such as `*.md merge=union` has already chosen for plans that are still to come.
    if (!kinds.has(kind) && otherMergeAttributes(git, [exampleOf(kind)]).length === 0) kinds.set(kind, []);
  }
  // Our rules outrank every .gitattributes. So if a file of some kind has another merge attribute, the others of that
  // kind get a rule each.
  const covered = [...kinds].map(([kind, paths]) => {
    const own = paths.map((path) => pathFrom(root, path));
    const pathspec = `:(glob)${kind.includes("/") ? kind.replace(/^\//, "") : `**/${kind}`}`;
    const alike = kind
      ? git(["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", pathspec])
      : "";
    const leftAlone = otherMergeAttributes(git, [...new Set([...own, ...alike.split("\0").filter(Boolean)])]);
    const isWhole = kind !== "" && (leftAlone.length === 0 || hasRuleFor(quotedPattern(kind)));
    const patterns = own.map((path) => ({
      pattern: quotedPattern(isWhole ? kind : exactPattern(path)),
      enabled: leftAlone.every((other) => other.path !== path),
    }));
    if (isWhole && own.length === 0) patterns.push({ pattern: quotedPattern(kind), enabled: true });
    return { leftAlone, patterns };
  });
  const all = covered.flatMap(({ patterns }) => patterns);
  const patterns = [...new Set(all.filter(({ enabled }) => enabled).map(({ pattern }) => pattern))];

  const command = ownDriverCommand();
  if (patterns.length > 0) tryCommand({ ...workspace, cwd: root }, ownProgram());
  const isInPlace = ([key, value]: [string, string]): boolean =>
    runGit({ ...workspace, cwd: root }, ["config", "--local", "--get", key]).stdout === value;
  const settings =
    patterns.length > 0 ? driverSettings(command).filter((setting) => !isInPlace(setting)) : [];
  const newRules = patterns.filter((pattern) => !hasRuleFor(pattern)).map(ruleFor);
  if (!dryRun) {
    for (const setting of settings) {
      git(["config", "--local", "--replace-all", ...setting], { advice: "Check .git/config." });
    }
    if (newRules.length > 0) appendLine(attributes, rules, newRules.join("\n"));
  }
  const { pattern, enabled } = all[0] as (typeof all)[number];
  const leftAlone = covered.flatMap((each) => each.leftAlone);
  return {
    changed: settings.length + newRules.length > 0,
    enabled,
    pattern,
    patterns,
    attributes,
    command,
    leftAlone,
  };
}

/** What a setup did, or with `dryRun` would do, as lines of text. */
export function describeSetup(setup: GitSetup, dryRun = false): string[] {
  const { changed, patterns, attributes, command } = setup;
  const skipped = setup.leftAlone.map(
    ({ path, attribute }) =>
      `${path} already has the attribute ${attribute}, so it was left alone. To merge it task by task, remove that and run git-setup again.`,
  );
  if (patterns.length === 0) return skipped;
  if (dryRun) {
    return [
      "Dry run, nothing written.",
      ...patterns.map((pattern) => `${attributes}: ${pattern} merge=${DRIVER_NAME}`),
      ...driverSettings(command).map(([key, value]) => `${key}: ${value}`),
      ...skipped,
    ];
  }
  const files = patterns.join(", ");
  const outcome = changed
    ? `Git now merges ${files} task by task in this clone. Run git-setup in each other clone too.`
    : `Git already merges ${files} task by task in this clone.`;
  return [outcome, ...skipped];
}
