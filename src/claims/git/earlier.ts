// What task files held at an earlier time, as far as git's history shows.
import { pathFrom } from "../../store/paths.ts";
import { groupBy } from "../../text/group.ts";
import type { CallContext } from "../holder.ts";
import { placeOfClaims } from "../lookup.ts";
import { type GitPlace, resolveCommits, textsIn } from "./history.ts";
import { askGit } from "./run.ts";

const answerOf = (git: GitPlace, ...args: string[]): string => String(askGit(git, args) ?? "").trim();

/** By their present names, what the markdown files that were renamed since a commit were called then. */
function namesAt(git: GitPlace, commit: string, head: string): Map<string, string> {
  const renames = answerOf(
    git,
    "diff-tree",
    "-r",
    "-z",
    "-M",
    "--diff-filter=R",
    "--name-status",
    commit,
    head,
    "--",
    "*.md",
  );
  return new Map(
    [...renames.matchAll(/R\d+\0([^\0]*)\0([^\0]*)/g)].map(([, old = "", now = ""]) => [now, old]),
  );
}

function textsInRepository(git: GitPlace, names: readonly string[], time: Date): (string | undefined)[] {
  const [head] = resolveCommits(git, ["HEAD"]);
  const before = `--before=@${Math.floor(time.getTime() / 1000)} +0000`;
  const commit = head && answerOf(git, "rev-list", "--max-count=1", "--first-parent", before, head);
  if (!head || (!commit && answerOf(git, "rev-parse", "--is-shallow-repository") !== "false")) return [];
  const texts = textsIn(git, commit ? names.map((name) => `${commit}:${name}`) : []);
  const missing = names.filter((name) => !texts.has(`${commit}:${name}`));
  const oldNames = commit && missing.length > 0 ? namesAt(git, commit, head) : undefined;
  const idOf = (name: string): string =>
    oldNames?.has(name) ? `${commit}:${oldNames.get(name)}` : `${head}:${name}`;
  const others = textsIn(git, missing.map(idOf));
  return names.map((name) => {
    if (!missing.includes(name)) return texts.get(`${commit}:${name}`);
    // A file that git tracks now and did not then is new. Of an untracked one, nothing is known.
    return oldNames?.has(name) ? others.get(idOf(name)) : others.has(idOf(name)) ? "" : undefined;
  });
}

/** By their paths. There is none where git cannot tell, as in a shallow clone. */
export function textsAtTime(
  context: CallContext,
  paths: readonly string[],
  time: Date,
): Map<string, string | undefined> {
  const placed = paths.map((path) => ({ path, ...placeOfClaims(path) }));
  return new Map(
    [...groupBy(placed, ({ repository }) => repository?.root)].flatMap(([root = "", files]) => {
      const names = files.map(({ copy }) => pathFrom(root, copy));
      const texts = textsInRepository({ ...context, cwd: root }, names, time);
      return files.map(({ path }, at) => [path, texts[at]] as const);
    }),
  );
}
