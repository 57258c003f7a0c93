// Questions about a repository's commits. Most take one run of git, however many commits it is about. Where git is
// missing or refuses, the answer is that nothing is known.
import type { CacheKind } from "../../store/cache.ts";
import { interned } from "../copy-text.ts";
import type { CallContext } from "../holder.ts";
import { askGit, replyOfGit } from "./run.ts";

/** A workspace whose folder is the root of a worktree. Paths start there, and have forward slashes. */
export type GitPlace = Pick<CallContext, "cwd" | "env" | "cache">;

interface DatedCommit {
  readonly commit: string;
  /** Milliseconds since 1970. */
  readonly time: number;
}

interface Branch extends DatedCommit {
  readonly name: string;
  readonly isRemote: boolean;
}

/** The lines that one commit added to a file or took from it. */
interface CommittedEdit {
  readonly commit: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  readonly lines: string;
}

/** The time of a commit has no fraction of a second, so it can be this much too early. */
export const ROUNDING_MS = 1000;

const GIT_ANSWER: CacheKind<string> = { name: "git", sizeOf: (text) => text.length };
const PLAIN_LOG = ["log", "--no-show-signature", "--no-color"];
const DIFF_TREES = ["diff-tree", "-r", "-z", "--no-renames"];
const MARKDOWN_FILES = ["--", "*.[mM][dD]", "*.markdown"];
/** Leaves out the files in which no line with a box, and no heading, has changed. */
const BOX_OR_HEADING = "-G\\[.\\] |^#";
const EVERY_CHANGE = ["--all", "--reflog", "--full-history", "--root", "-m", "--no-renames"];
const REFLOG = [...PLAIN_LOG, "--walk-reflogs"];
const FILE_LOG = ["--literal-pathspecs", "-c", "log.follow=false", ...PLAIN_LOG];

function linesOf(answer: Buffer | string | undefined): string[] {
  return answer?.toString().split("\n").filter(Boolean) ?? [];
}

/** From lines such as `1a2b3c… 1798891200`. */
function datedCommits(answer: Buffer | string | undefined): DatedCommit[] {
  return linesOf(answer).map((line) => {
    const [commit = "", seconds] = line.split(" ");
    return { commit, time: Number(seconds) * 1000 };
  });
}

/** For a question that names commits by their ids, or is about `head`, so that its answer never changes. */
function askOnce(git: GitPlace, args: readonly string[], input = "", head = ""): string | undefined {
  const key = [git.cwd, ...args, input, head].join("\0");
  const answer = git.cache.get(GIT_ANSWER, key) ?? askGit(git, args, input)?.toString();
  if (answer !== undefined) git.cache.set(GIT_ANSWER, key, answer);
  return answer;
}

/** The commit of each name, if it has one. */
export function resolveCommits(git: GitPlace, names: readonly string[]): (string | undefined)[] {
  const lines = linesOf(askGit(git, ["cat-file", "--batch-check=%(objectname)"], `${names.join("\n")}\n`));
  return names.map((_, at) => /^[0-9a-f]+$/.exec(lines[at] ?? "")?.[0]);
}

/** The local and remote-tracking branches that none of `heads` has merged, and why git refused to list them, if it did. */
export function unmergedBranches(
  git: GitPlace,
  heads: readonly string[],
): { branches: Branch[]; refusal: string | undefined } {
  const format = "--format=%(objectname) %(committerdate:unix) %(refname) %(symref)";
  const unmerged = heads.map((head) => `--no-merged=${head}`);
  const reply = replyOfGit(git, ["for-each-ref", format, ...unmerged, "refs/heads", "refs/remotes"]);
  // A repository with no commit has no HEAD to compare with.
  if (reply?.refusal !== undefined && heads.length > 0) return unmergedBranches(git, []);
  const branches = linesOf(reply?.stdout).flatMap((line) => {
    const [commit = "", seconds, ref = "", target] = line.split(" ");
    const [name, isRemote] = [ref.replace(/^refs\/\w+\//, ""), ref.startsWith("refs/remotes/")];
    return target ? [] : { commit, name, isRemote, time: Number(seconds) * 1000 };
  });
  return { branches, refusal: reply?.refusal };
}

/** The branches that local ones follow, such as `origin/main`. */
export function upstreams(git: GitPlace): Set<string> {
  return new Set(linesOf(askGit(git, ["for-each-ref", "--format=%(upstream:lstrip=2)", "refs/heads"])));
}

/** The branch that `origin/HEAD` names, or else the usual names. */
export function defaultBranchNames(git: Pick<GitPlace, "cwd" | "env">): string[] {
  const ask = (...args: string[]): string => String(askGit(git, args) ?? "").trim();
  const named = /^refs\/remotes\/origin\/(.+)/.exec(
    ask("symbolic-ref", "-q", "refs/remotes/origin/HEAD"),
  )?.[1];
  return named ? [named] : [ask("config", "init.defaultBranch"), "main", "master"];
}

/** The merge base of `head` with each commit that has one. */
export function mergeBases(git: GitPlace, head: string, commits: readonly string[]): Map<string, string> {
  const ranges = [...new Set(commits)].map((commit) => `${head}...${commit}`);
  const answer = (ranges.length > 0 && askOnce(git, ["rev-parse", ...ranges])) || "";
  // For each range, git prints its two ends, and then its merge bases behind carets.
  const found = answer.matchAll(/^(\w+)\n\w+\n(?:\^(\w+)\n)?(?:\^\w+\n)*/gm);
  return new Map([...found].flatMap(([, commit = "", base]) => (base ? [[commit, base] as const] : [])));
}

/**
 * For each commit, the files that differ from its base, each with git's letter for how, such as `D` for deleted. It gives
 * no commit if git lacks something that it needs. `selection` are arguments that say which files.
 */
function differences(
  git: GitPlace,
  bases: ReadonlyMap<string, string>,
  selection: readonly string[],
): Map<string, Map<string, string>> {
  const args = [...DIFF_TREES, "--name-status", "--stdin", ...selection];
  const input = [...bases].map((pair) => `${pair.join(" ")}\n`).join("");
  const answer = bases.size > 0 ? askOnce(git, args, input) : undefined;
  if (answer === undefined) return new Map();
  const changed = new Map([...bases.keys()].map((commit) => [commit, new Map<string, string>()]));
  let current: Map<string, string> | undefined;
  for (const [, commit, letter = "", path = ""] of answer.matchAll(/(\w{40,})\0|(\w)\0([^\0]*)\0/g)) {
    if (commit) current = changed.get(commit);
    else current?.set(path, letter);
  }
  return changed;
}

/** As `differences`, for all markdown files and for `paths`. */
export function changedPaths(
  git: GitPlace,
  bases: ReadonlyMap<string, string>,
  paths: readonly string[],
): Map<string, Map<string, string>> {
  const others = paths.filter((path) => !/\.(?:[mM][dD]|markdown)$/.test(path));
  return differences(git, bases, [...MARKDOWN_FILES, ...others.map((path) => `:(literal)${path}`)]);
}

const namesOf = (answer: Buffer | string | undefined): string[] =>
  answer?.toString().split("\0").filter(Boolean) ?? [];

/**
 * The markdown files that differ between two commits, in the `ways` of git's `--diff-filter`. With no `after`, it is the
 * worktree on disk, in which a file that git neither tracks nor ignores counts as added.
 */
export function changedMarkdown(
  git: GitPlace,
  before: string,
  after: string | undefined,
  ways: "DM" | "D" | "AM",
): string[] {
  const compared = ["--name-only", `--diff-filter=${ways}`, before];
  if (after) return namesOf(askOnce(git, [...DIFF_TREES, ...compared, after, ...MARKDOWN_FILES]));
  const untracked = ["ls-files", "-z", "--others", "--exclude-standard", ...MARKDOWN_FILES];
  return [
    ...namesOf(askGit(git, ["diff-index", "-z", "--no-renames", ...compared, ...MARKDOWN_FILES])),
    ...(ways === "AM" ? namesOf(askGit(git, untracked)) : []),
  ];
}

/** For each of `bases`, its files whose tasks may have gone since: in the commits up to `head`, or on the disk. */
export function changedTaskFiles(
  git: GitPlace,
  bases: readonly string[],
  head: string,
): Map<string, string[]> {
  const uncommitted = changedMarkdown(git, head, undefined, "DM");
  const older = new Map(bases.flatMap((base) => (base === head ? [] : [[base, head] as const])));
  // The comparison goes from `head` back to the base, so what has gone counts as added.
  const committed = differences(git, older, ["--diff-filter=AM", BOX_OR_HEADING, ...MARKDOWN_FILES]);
  const all = bases.map(
    (base) => [base, [...new Set([...uncommitted, ...(committed.get(base)?.keys() ?? [])])]] as const,
  );
  // One run of git reads them all, and `textIn` then finds them in the cache.
  const texts = textsIn(
    git,
    all.flatMap(([base, names]) => names.map((name) => `${base}:${name}`)),
  );
  return new Map(
    all.map(([base, names]) => [
      base,
      names.filter((name) => /\[.\] /.test(texts.get(`${base}:${name}`) ?? "")),
    ]),
  );
}

/** Those of `paths` that git stores through a filter, as git-crypt and LFS have it do. It is asked once for each `head`. */
export function filteredAmong(git: GitPlace, head: string, paths: readonly string[]): Set<string> {
  const answer = askOnce(git, ["check-attr", "-z", "--stdin", "filter"], paths.join("\0"), head) ?? "";
  const found = [...answer.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
  return new Set(found.flatMap(([, path = "", filter]) => (filter?.startsWith("uns") ? [] : path)));
}

/**
 * The text of each `<commit id>:<path>`. A name is left out if its commit has no such file. Its text is `undefined` if
 * git cannot read it, as in a partial clone.
 */
export function textsIn(git: GitPlace, names: readonly string[]): Map<string, string | undefined> {
  const texts = new Map([...new Set(names)].map((name) => [name, git.cache.get(GIT_ANSWER, name)]));
  const unread = [...texts.keys()].filter((name) => texts.get(name) === undefined && !name.includes("\n"));
  // Git stops at a text that it cannot read. That one is passed over, and git is asked again for the rest.
  for (; unread.length > 0; unread.shift()) {
    const output = replyOfGit(git, ["cat-file", "--batch=%(objectsize)"], `${unread.join("\n")}\n`)?.stdout;
    if (!output) break;
    for (let offset = 0; offset < output.length; ) {
      const name = unread.shift() as string;
      const start = output.indexOf("\n", offset) + 1;
      // The line before the content is its size, or else says that it is missing.
      const size = Number(output.toString("utf8", offset, start));
      offset = Number.isNaN(size) ? start : start + size + 1;
      if (Number.isNaN(size)) texts.delete(name);
      else {
        const text = interned(output.toString("utf8", start, start + size));
        texts.set(name, text);
        git.cache.set(GIT_ANSWER, name, text);
      }
    }
  }
  return texts;
}

/** The text of the first of `paths` that a commit has. */
export function textIn(
  git: GitPlace,
  commit: string | undefined,
  paths: readonly string[],
): string | undefined {
  const [text] = textsIn(git, commit ? paths.map((path) => `${commit}:${path}`) : []).values();
  return text;
}

export function commonAncestor(git: GitPlace, commits: readonly string[]): string | undefined {
  return commits.length > 1 ? askOnce(git, ["merge-base", "--octopus", ...commits])?.trim() : commits[0];
}

/** The edits of a file that lead to `head`, as far back as the oldest of `bases`. A missing base is the beginning. */
export function editsSince(
  git: GitPlace,
  head: string,
  bases: readonly (string | undefined)[],
  paths: readonly string[],
): CommittedEdit[] {
  const oldest = bases.includes(undefined) ? undefined : commonAncestor(git, [...new Set(bases as string[])]);
  if (oldest === head) return [];
  const diffs = ["--full-history", "-p", "-U0", "--text", "--no-ext-diff", "--no-textconv", "--no-renames"];
  const range = oldest ? `${oldest}..${head}` : head;
  const args = [...FILE_LOG, "--format=%x00%H %ct", ...diffs, range, "--", ...paths];
  return (askOnce(git, args) ?? "")
    .split("\0")
    .slice(1)
    .map((entry) => {
      const [commit = "", seconds] = entry.slice(0, entry.indexOf("\n")).split(" ");
      return { commit, time: Number(seconds) * 1000, lines: entry.match(/^[+-].*/gm)?.join("\n") ?? "" };
    });
}

/** Asks for the last `count` commits that `search` selects among those that changed `paths`, as `datedCommits` reads them. */
function lastCommits(count: number, search: readonly string[], paths: readonly string[]): string[] {
  return [...FILE_LOG, `--max-count=${count}`, "--format=%H %at", "--no-textconv", ...search, "--", ...paths];
}

/** The last commit in the history of `commit` that added some text to a file or took it away. Its time survives a rebase. */
export function commitThatWrote(
  git: GitPlace,
  commit: string,
  paths: readonly string[],
  text: string,
): DatedCommit | undefined {
  return datedCommits(askOnce(git, lastCommits(1, ["-M", `-S${text}`, commit], paths)))[0];
}

/** The last few commits in the history of `commit` that changed how often a file has a word. */
export function commitsThatChanged(git: GitPlace, commit: string, path: string, word: string): DatedCommit[] {
  return datedCommits(askOnce(git, lastCommits(20, [`-S${word || "["}`, commit], [path])));
}

/** Whether any commit among `revisions`, as `git log` takes them, has changed the file at `path`. */
export function hasCommitOn(git: GitPlace, path: string, revisions: readonly string[]): boolean {
  return linesOf(askGit(git, lastCommits(1, revisions, [path]))).length > 0;
}

/** The paths of the markdown files that have had the content `blob`, in any commit that git still knows. */
export function pathsOfBlob(git: GitPlace, blob: string): string[] {
  const names = ["--format=", "--name-only", "-z", `--find-object=${blob}`];
  return [...new Set(namesOf(askGit(git, [...PLAIN_LOG, ...EVERY_CHANGE, ...names, ...MARKDOWN_FILES])))];
}

/** Whether any commit, or the worktree, has deleted or renamed the markdown file at `path`. */
export function wasDeleted(git: GitPlace, path: string): boolean {
  return (
    hasCommitOn(git, path, [...EVERY_CHANGE, "--no-patch", "--diff-filter=D"]) ||
    changedMarkdown(git, "HEAD", undefined, "D").includes(path)
  );
}

export function isAncestor(git: GitPlace, commit: string, descendant: string): boolean {
  return !askOnce(git, ["rev-list", "--max-count=1", commit, `^${descendant}`]);
}

/** All worktrees share one stack of them. */
export function stashes(git: GitPlace): DatedCommit[] {
  return datedCommits(askGit(git, [...REFLOG, "--format=%H %ct", "refs/stash", "--"]));
}

/** The commits that were made in this repository, and not fetched, as far as its reflogs go back. */
export function commitsMadeHere(git: GitPlace, since = 0): Set<string> {
  const making =
    /^(\w+) \S*\{(\d+)\} (?:commit|cherry-pick|revert|.*?\((?:pick|continue|squash|fixup|reword|edit)\))/;
  const lines = linesOf(askGit(git, [...REFLOG, "--all", "--date=unix", "--format=%H %gd %gs"]));
  const made = lines.map((line) => making.exec(line) ?? []);
  return new Set(
    made.flatMap(([, commit, seconds]) => (commit && Number(seconds) * 1000 > since ? commit : [])),
  );
}

/** The commits that a worktree has left from a detached HEAD since a time, and that no branch has. */
export function commitsLeftDetached(git: GitPlace, since: number): string[] {
  const log = askGit(git, [...REFLOG, "--max-count=200", "--date=unix", "--format=%gd %gs", "HEAD", "--"]);
  return [...String(log).matchAll(/\{(\d+)\} checkout: moving from ([0-9a-f]{40,}) /g)]
    .flatMap(([, seconds, commit = ""]) => (Number(seconds) * 1000 > since ? commit : []))
    .filter((commit) => askGit(git, ["rev-list", "--max-count=1", commit, "--not", "--all"])?.length);
}
