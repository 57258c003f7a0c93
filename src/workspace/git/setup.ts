// Makes git merge a task file with this package. It all goes into the repository's own .git folder: the command
// names paths on this machine, and an attribute there holds on every branch, also in the middle of a rebase.
import { appendFileSync, mkdirSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { cannot } from "../../store/failure.ts";
import { realPath } from "../../store/paths.ts";
import { readContent } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { locateTaskFile } from "../locate.ts";
import { runGit } from "./run.ts";

const NAME = "remark-tasks";

export interface GitSetupOptions {
  /** By default, the project's task file. */
  file?: string;
  dryRun?: boolean;
}

export interface GitSetup {
  /** False if all was in place. */
  readonly changed: boolean;
  /** The files that the driver merges, as a gitattributes pattern. */
  readonly pattern: string;
  /** The file that holds the pattern. */
  readonly attributes: string;
  /** The value of `merge.remark-tasks.driver`. */
  readonly command: string;
}

/** Quotes for the shell, and doubles `%`, which git would expand. */
function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
}

/**
 * Git takes a failed driver's file as it finds it, which is our side alone. An exit status cannot tell a
 * conflict from a crash, so only a printed verdict counts, and without one git's own merge runs.
 */
export function driverCommand(node: string, script: string): string {
  const merge = `"$node" "$script" merge --verdict --marker-size=%L --path=%P -- %O %A %B`;
  return [
    `node=${quoted(node)}`,
    `script=${quoted(script)}`,
    `test -x "$node" || node=node`,
    `case $(test -f "$script" && ${merge} </dev/null) in clean) exit 0;; conflict) exit 1;; esac`,
    `echo "${NAME} did not run, so git merges by lines. To repair that, run git-setup again." >&2`,
    "git merge-file --marker-size=%L -L ours -L base -L theirs -- %A %O %B || exit 1",
  ].join("; ");
}

function ownCommand(): string {
  const isSource = import.meta.url.endsWith(".ts");
  const script = new URL(isSource ? "../../../bin/remark-tasks.js" : "../../cli/main.js", import.meta.url);
  // Pi also comes as one compiled program, which cannot run a script.
  const node = basename(process.execPath).startsWith("node") ? process.execPath : "node";
  return driverCommand(node, fileURLToPath(script));
}

/** TODO.md is matched in every folder, and any other file by its own path. */
function patternFor(path: string): string {
  if (basename(path).toLowerCase() === "todo.md") return basename(path);
  const pattern = `/${path
    .split(sep)
    .join("/")
    .replace(/[\\*?[]/g, "\\$&")}`;
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}

export async function gitSetup(cwd: string, { file, dryRun }: GitSetupOptions = {}): Promise<GitSetup> {
  const target = realPath(resolve(cwd, file ?? locateTaskFile({ cwd, env: process.env })));
  const folder = dirname(target);
  const git = (advice: string, ...args: string[]): string => {
    const { status, output, complaint } = runGit(folder, args);
    if (status === 0) return output;
    throw new TaskError("git", `Cannot set up merging in ${folder}. ${advice} Git says: ${complaint}`);
  };
  const root = git("Run this inside a git repository.", "rev-parse", "--show-toplevel");
  const attributes = resolve(
    folder,
    git("Check the repository.", "rev-parse", "--git-path", "info/attributes"),
  );

  const pattern = patternFor(relative(realPath(root), target));
  const rule = `${pattern} merge=${NAME}`;
  const rules = readContent(attributes)?.text ?? "";
  const hasRule = rules.split(/\r?\n/).includes(rule);
  const command = ownCommand();
  const settings = Object.entries({ name: "Merge tasks by identity and field", driver: command })
    .map(([key, value]) => [`merge.${NAME}.${key}`, value] as const)
    .filter(([key, value]) => runGit(folder, ["config", "--local", "--get", key]).output !== value);

  if (!dryRun) {
    for (const setting of settings)
      git("Check .git/config.", "config", "--local", "--replace-all", ...setting);
    if (!hasRule) append(attributes, `${/[^\n]$/.test(rules) ? "\n" : ""}${rule}\n`);
  }
  return { changed: settings.length > 0 || !hasRule, pattern, attributes, command };
}

function append(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, text);
  } catch (error) {
    throw cannot("write", path, error);
  }
}

/** What a setup did, in words. */
export function describeSetup({ changed, pattern }: GitSetup): string {
  return changed
    ? `Git now merges ${pattern} task by task in this clone. Run git-setup in each other clone too.`
    : `Git already merges ${pattern} task by task in this clone.`;
}
