// Makes git merge a task file with this package. It all goes into the repository's own .git folder: the command
// names paths on this machine, and an attribute there holds on every branch, also in the middle of a rebase.
import { appendFileSync, mkdirSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { cannot } from "../../store/failure.ts";
import { realPath } from "../../store/paths.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { locateTaskFile } from "../project.ts";
import type { Workspace } from "../workspace.ts";
import { runGit } from "./run.ts";
import { DRIVER_NAME, driverSettings, ownDriverCommand } from "./settings.ts";

interface GitSetupOptions {
  /** By default, the project's task file. */
  file?: string;
  dryRun?: boolean;
}

/** A file for which someone has already chosen how git merges it. */
interface OtherMergeAttribute {
  /** From the repository's root. */
  readonly path: string;
  /** As it is written in an attributes file, such as `merge=union`. */
  readonly attribute: string;
}

export interface GitSetup {
  /** False if all was in place, or if the file was left alone. */
  readonly changed: boolean;
  /** Whether the driver merges the file. It does not if the file is among `leftAlone`. */
  readonly enabled: boolean;
  /** The files that the driver is for, as a gitattributes pattern. */
  readonly pattern: string;
  /** The file that holds the pattern. */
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

/** A gitattributes pattern that matches this one path. */
function exactPattern(path: string): string {
  const pattern = `/${path.replace(/[\\*?[]/g, "\\$&")}`;
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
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
  { file, dryRun }: GitSetupOptions = {},
): Promise<GitSetup> {
  const target = realPath(locateTaskFile(workspace, file));
  const advice = "Run this inside a git repository.";
  const root = realPath(gitIn(workspace, dirname(target))(["rev-parse", "--show-toplevel"], { advice }));
  const git = gitIn(workspace, root);
  const attributes = resolve(root, git(["rev-parse", "--git-path", "info/attributes"]));
  const rules = readContent(attributes)?.text ?? "";
  const ruleFor = (pattern: string): string => `${pattern} merge=${DRIVER_NAME}`;
  const hasRuleFor = (pattern: string): boolean => rules.split(/\r?\n/).includes(ruleFor(pattern));

  // A TODO.md is matched in every folder. But our rule outranks every .gitattributes, so if one of those files
  // has another merge attribute, the rule names just the one path.
  const [path, name] = [relative(root, target).split(sep).join("/"), basename(target)];
  const isUsualName = name.toLowerCase() === "todo.md";
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", `:(glob)**/${name}`];
  const namesakes = isUsualName ? git(listing).split("\0").filter(Boolean) : [];
  const leftAlone = otherMergeAttributes(git, [...new Set([path, ...namesakes])]);
  const pattern = isUsualName && (leftAlone.length === 0 || hasRuleFor(name)) ? name : exactPattern(path);

  const command = ownDriverCommand();
  const enabled = leftAlone.every((other) => other.path !== path);
  const isInPlace = ([key, value]: [string, string]): boolean =>
    runGit({ ...workspace, cwd: root }, ["config", "--local", "--get", key]).stdout === value;
  const settings = enabled ? driverSettings(command).filter((setting) => !isInPlace(setting)) : [];
  const needsRule = enabled && !hasRuleFor(pattern);
  if (!dryRun) {
    for (const setting of settings) {
      git(["config", "--local", "--replace-all", ...setting], { advice: "Check .git/config." });
    }
    if (needsRule) appendLine(attributes, rules, ruleFor(pattern));
  }
  return { changed: settings.length > 0 || needsRule, enabled, pattern, attributes, command, leftAlone };
}

/** What a setup did, or with `dryRun` would do, as lines of text. */
export function describeSetup(setup: GitSetup, dryRun = false): string[] {
  const { changed, enabled, pattern, attributes, command } = setup;
  const skipped = setup.leftAlone.map(
    ({ path, attribute }) =>
      `${path} already has the attribute ${attribute}, so it was left alone. To merge it task by task, remove that and run git-setup again.`,
  );
  if (!enabled) return skipped;
  if (dryRun) {
    const settings = driverSettings(command).map(([key, value]) => `${key}: ${value}`);
    return [
      "Dry run, nothing written.",
      `${attributes}: ${pattern} merge=${DRIVER_NAME}`,
      ...settings,
      ...skipped,
    ];
  }
  const outcome = changed
    ? `Git now merges ${pattern} task by task in this clone. Run git-setup in each other clone too.`
    : `Git already merges ${pattern} task by task in this clone.`;
  return [outcome, ...skipped];
}
