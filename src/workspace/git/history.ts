// Questions about a repository's commits. Each takes one run of git, however many commits it is about. Where git is
// missing or refuses, the answer is that nothing is known.
import type { CacheKind } from "../../store/cache.ts";
import type { Workspace } from "../workspace.ts";
import { askGit } from "./run.ts";

/** A workspace whose folder is the root of a worktree. Paths start there, and have forward slashes. */
export type GitPlace = Pick<Workspace, "cwd" | "env" | "cache">;

interface DatedCommit {
  readonly commit: string;
  /** Milliseconds since 1970. */
  readonly time: number;
}

interface Branch extends DatedCommit {
  readonly name: string;
}

/** The lines that one commit added to a file or took from it. */
interface CommittedEdit {
  readonly commit: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  readonly lines: string;
}

const GIT_ANSWER: CacheKind<string> = { name: "git", sizeOf: (text) => text.length };
/** Past this many paths, the command line could be too long. */
const MOST_PATHS = 100;
const PLAIN_LOG = ["log", "--no-show-signature", "--no-color"];
const CHANGED_NAMES = ["diff-tree", "-r", "-z", "--name-only", "--no-renames"];
const FILE_LOG = ["--literal-pathspecs", "-c", "log.follow=false", ...PLAIN_LOG];

function linesOf(answer: Buffer | string | undefined): string[] {
  return answer?.toString().split("\n").filter(Boolean) ?? [];
}

/** For a question that names commits by their ids, so that its answer never changes. */
function askOnce(git: GitPlace, args: readonly string[], input = ""): string {
  const key = [git.cwd, ...args, input].join("\0");
  const answer = git.cache.get(GIT_ANSWER, key) ?? askGit(git, args, input)?.toString();
  if (answer !== undefined) git.cache.set(GIT_ANSWER, key, answer);
  return answer ?? "";
}

/** The commit of each name, if it has one. */
export function resolveCommits(git: GitPlace, names: readonly string[]): (string | undefined)[] {
  const lines = linesOf(askGit(git, ["cat-file", "--batch-check=%(objectname)"], `${names.join("\n")}\n`));
  return names.map((_, at) => /^[0-9a-f]+$/.exec(lines[at] ?? "")?.[0]);
}

/** The local and remote-tracking branches that none of `heads` has merged. */
export function unmergedBranches(git: GitPlace, heads: readonly string[]): Branch[] {
  const format = "--format=%(objectname) %(committerdate:unix) %(refname:lstrip=2) %(symref)";
  const unmerged = heads.map((head) => `--no-merged=${head}`);
  return linesOf(askGit(git, ["for-each-ref", format, ...unmerged, "refs/heads", "refs/remotes"])).flatMap(
    (line) => {
      const [commit = "", seconds, name = "", target] = line.split(" ");
      return target ? [] : { commit, name, time: Number(seconds) * 1000 };
    },
  );
}

/** The merge base of `head` with each commit that has one. */
export function mergeBases(git: GitPlace, head: string, commits: readonly string[]): Map<string, string> {
  const ranges = [...new Set(commits)].map((commit) => `${head}...${commit}`);
  const answer = ranges.length > 0 ? askOnce(git, ["rev-parse", ...ranges]) : "";
  // For each range, git prints its two ends, and then its merge bases behind carets.
  const found = answer.matchAll(/^(\w+)\n\w+\n(?:\^(\w+)\n)?(?:\^\w+\n)*/gm);
  return new Map([...found].flatMap(([, commit = "", base]) => (base ? [[commit, base] as const] : [])));
}

/** For each commit, those of `paths` that differ from its base. Of very many paths, it may give others too. */
export function changedPaths(
  git: GitPlace,
  bases: ReadonlyMap<string, string>,
  paths: readonly string[],
): Map<string, Set<string>> {
  const changed = new Map([...bases.keys()].map((commit) => [commit, new Set<string>()]));
  if (bases.size === 0) return changed;
  const args = [
    "--literal-pathspecs",
    ...CHANGED_NAMES,
    "--stdin",
    "--",
    ...(paths.length > MOST_PATHS ? [] : paths),
  ];
  const input = [...bases].map((pair) => `${pair.join(" ")}\n`).join("");
  let current: Set<string> | undefined;
  for (const field of askOnce(git, args, input).split("\0")) {
    if (changed.has(field)) current = changed.get(field);
    else current?.add(field);
  }
  return changed;
}

/** The files that `commit` has and `base` lacks. */
export function addedPaths(git: GitPlace, base: string, commit: string): string[] {
  return askOnce(git, [...CHANGED_NAMES, "--diff-filter=A", base, commit])
    .split("\0")
    .filter(Boolean);
}

/** The text of each `<commit id>:<path>`. It is empty where the commit has no such file. */
export function textsIn(git: GitPlace, names: readonly string[]): Map<string, string> {
  const texts = new Map(names.map((name) => [name, git.cache.get(GIT_ANSWER, name)]));
  const unknown = [...texts.keys()].filter((name) => texts.get(name) === undefined && !name.includes("\n"));
  const answer =
    unknown.length > 0 && askGit(git, ["cat-file", "--batch=%(objectsize)"], `${unknown.join("\n")}\n`);
  const output = answer || Buffer.alloc(0);
  let offset = 0;
  for (const name of answer ? unknown : []) {
    const start = output.indexOf("\n", offset) + 1;
    // The line before the content is its size, or else says that it is missing.
    const size = Number(output.toString("utf8", offset, start));
    const text = output.toString("utf8", start, start + (size || 0));
    offset = Number.isNaN(size) ? start : start + size + 1;
    texts.set(name, text);
    git.cache.set(GIT_ANSWER, name, text);
  }
  return new Map([...texts].map(([name, text]) => [name, text ?? ""]));
}

export function textIn(git: GitPlace, commit: string | undefined, path: string): string {
  const name = `${commit}:${path}`;
  return commit ? (textsIn(git, [name]).get(name) ?? "") : "";
}

function commonAncestor(git: GitPlace, commits: readonly string[]): string | undefined {
  return commits.length > 1 ? askOnce(git, ["merge-base", "--octopus", ...commits]).trim() : commits[0];
}

/** The edits of a file that lead to `head`, as far back as the oldest of `bases`. A missing base is the beginning. */
export function editsSince(
  git: GitPlace,
  head: string,
  bases: readonly (string | undefined)[],
  path: string,
): CommittedEdit[] {
  const oldest = bases.includes(undefined) ? undefined : commonAncestor(git, [...new Set(bases as string[])]);
  if (oldest === head) return [];
  const diffs = ["--full-history", "-p", "-U0", "--text", "--no-ext-diff", "--no-textconv", "--no-renames"];
  const range = oldest ? `${oldest}..${head}` : head;
  const args = [...FILE_LOG, "--format=%x00%H %ct", ...diffs, range, "--", path];
  return askOnce(git, args)
    .split("\0")
    .slice(1)
    .map((entry) => {
      const [commit = "", seconds] = entry.slice(0, entry.indexOf("\n")).split(" ");
      return { commit, time: Number(seconds) * 1000, lines: entry.match(/^[+-].*/gm)?.join("\n") ?? "" };
    });
}

/** When the history of `commit` last added some text to a file or took it away, by the date that a rebase keeps. */
export function timeOfWriting(git: GitPlace, commit: string, path: string, text: string): number | undefined {
  const search = ["--max-count=1", "--format=%at", "--no-textconv", `-S${text}`];
  const seconds = askOnce(git, [...FILE_LOG, ...search, commit, "--", path]).trim();
  return seconds ? Number(seconds) * 1000 : undefined;
}

export function isAncestor(git: GitPlace, commit: string, descendant: string): boolean {
  return askOnce(git, ["rev-list", "--max-count=1", commit, `^${descendant}`]) === "";
}

/** All worktrees share one stack of them. */
export function stashes(git: GitPlace): DatedCommit[] {
  return linesOf(askGit(git, [...PLAIN_LOG, "--walk-reflogs", "--format=%H %ct", "refs/stash", "--"])).map(
    (line) => {
      const [commit = "", seconds] = line.split(" ");
      return { commit, time: Number(seconds) * 1000 };
    },
  );
}
