// Which of the project's claims are on one of our files, under another name.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { sameFile } from "../merge/versions.ts";
import { readIfAble } from "../store/read.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { lazily, memoized } from "../text/memo.ts";
import { ROUNDING_MS } from "./elsewhere.ts";
import { hasEverHad, stashes, textIn } from "./git/history.ts";
import { isMovedInStash } from "./git/renames.ts";
import { autostashOf } from "./git/repository.ts";
import type { CallContext } from "./holder.ts";
import { leasesOf } from "./leases.ts";
import { hasMovedTo, type ProjectRecord } from "./project-records.ts";
import { isHeld } from "./records.ts";

interface ClaimedNames {
  /** What the file may have been called when claims were made on it, from the project's root. */
  readonly otherNames: string[];
  /** Those of them that are not in doubt. */
  readonly sureNames: string[];
}

const namesOf = (some: readonly ProjectRecord[]): string[] => [...new Set(some.map(({ name }) => name))];

/** The folder of `context` is the project's root. The result is asked with a file's document and real path. */
export function claimedNamesIn(
  context: CallContext,
  hasGit: boolean,
  all: readonly ProjectRecord[],
): (document: TaskDocument, path: string) => ClaimedNames {
  const root = context.cwd;
  const onGoneFiles = all.filter(
    ({ record, name }) => isHeld(record) && !existsSync(record.copy) && !existsSync(join(root, name)),
  );
  const { isLive } = leasesOf(
    context,
    all.map(({ record }) => record),
  );
  const live = hasGit ? all.filter(({ record }) => isLive(record)) : [];
  const wasOurs = memoized((name) => hasGit && hasEverHad(context, name));
  const stashed = lazily(() => stashes(context));
  const stashesSince = ({ record, worktree }: ProjectRecord): string[] => [
    ...stashed().flatMap(({ commit, time }) => (time > record.changed - ROUNDING_MS ? commit : [])),
    ...(worktree ? autostashOf(worktree) : []),
  ];

  return (document, path) => {
    const likeness = ({ record }: ProjectRecord) => sameFile(document, record.task.text?.());
    // A like file that stands beside ours, here or before the stash, is another plan.
    const isStashedMove = (each: ProjectRecord): boolean =>
      stashesSince(each).some(
        (stash) =>
          isMovedInStash(context, document, stash) &&
          ![readIfAble(join(root, each.name))?.text, textIn(context, `${stash}^`, [each.name])].some((text) =>
            sameFile(document, text),
          ),
      );
    // A rename is shown by the claim's box. A stash can hide the box, and then our history or the stash shows it.
    const withBox = onGoneFiles.filter(
      (each) => each.record.copy === join(root, each.name) && hasMovedTo(each, all, path, () => document),
    );
    const inGit = [
      ...onGoneFiles.filter((each) => likeness(each) && wasOurs(each.name)),
      ...live.filter((each) => join(root, each.name) !== path && isStashedMove(each) && likeness(each)),
    ];
    const sure = inGit.filter((each) => likeness(each) === "sure");
    return { otherNames: namesOf([...withBox, ...inGit]), sureNames: namesOf([...withBox, ...sure]) };
  };
}
