// What other worktrees and branches have done to the tasks of one file, and what git knows about those boxes.
import { compareCopies, type TaskElsewhere } from "../../merge/compare.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import type { FileInGit, OtherCopy } from "../git/copies.ts";
import { editsSince, isAncestor, stashes, textIn, timeOfWriting } from "../git/history.ts";
import { hasChangesAside } from "../git/repository.ts";
import { lazily } from "../memo.ts";
import type { ClaimRecord } from "./records.ts";

export interface BoxElsewhere extends TaskElsewhere {
  readonly copy: OtherCopy;
}

export interface Elsewhere {
  readonly copies: readonly OtherCopy[];
  /** By the ids of our tasks, each in the order of the copies. */
  readonly boxes: ReadonlyMap<string, readonly BoxElsewhere[]>;
  /** Whether our own history has held that status since the base, and since its work was `begun`. Then it is no news, as after a squash merge. */
  isOurPast(box: BoxElsewhere, task: Task, begun?: number): boolean;
  /** Whether a box is in a commit, and so may have come from anywhere. */
  isCommitted(box: BoxElsewhere): boolean;
  isCommittedHere(task: Task): boolean;
  /** Whether a box was first committed between the start and the end of a claim, and so is that claim's. */
  wasCommittedDuring(box: BoxElsewhere, ended: ClaimRecord): boolean;
  /** Whether the worktree in which a claim was made still exists. */
  hasWorktree(record: ClaimRecord): boolean;
  /** Whether a stash or a rebase has taken away, for now, the box that a claim's holder wrote. */
  hides(record: ClaimRecord, task: Task): boolean;
}

export const NOWHERE_ELSE: Elsewhere = {
  copies: [],
  boxes: new Map(),
  isOurPast: () => false,
  isCommitted: () => false,
  isCommittedHere: () => false,
  wasCommittedDuring: () => false,
  hasWorktree: () => false,
  hides: () => false,
};

/** The time of a commit has no fraction of a second, so it can be this much too early. */
const ROUNDING_MS = 1000;

/** A copy that is past a limit says nothing, and must not stop the work here. */
function compareIfAble(doc: TaskDocument, base: string, text: string): TaskElsewhere[] {
  try {
    return compareCopies(doc, base, text);
  } catch (error) {
    if (error instanceof TaskError) return [];
    throw error;
  }
}

/** "Task 7" is not in "Task 70". */
function hasWords(lines: string, words: string): boolean {
  return (
    words === "" ||
    lines
      .split(words)
      .slice(1)
      .some((rest) => !/^[\p{L}\p{N}]/u.test(rest))
  );
}

/** `claimedCopies` are the real paths of the copies that have claims on record. */
export function lookElsewhere(
  doc: TaskDocument,
  file: FileInGit,
  claimedCopies: ReadonlySet<string | undefined>,
): Elsewhere {
  const { git, name, copies } = file;
  const telling = copies.filter(
    ({ text, baseText, path }) => text !== doc.source && (text !== baseText || claimedCopies.has(path)),
  );
  const boxes = telling.flatMap((copy) =>
    compareIfAble(doc, copy.baseText, copy.text).map((box) => ({ copy, ...box })),
  );
  const ourEdits = lazily(() => {
    const head = file.head();
    const bases = boxes.filter(({ isNew }) => isNew).map(({ copy }) => copy.base);
    return head ? editsSince(git, head, bases, name) : [];
  });
  const stashed = lazily(() => stashes(git));

  function statusIn(commit: string, task: Task): TaskElsewhere["status"] | undefined {
    return compareIfAble(doc, doc.source, textIn(git, commit, name)).find(({ id }) => id === task.id)?.status;
  }

  function isCommittedHere(task: Task): boolean {
    const head = file.head();
    return head !== undefined && statusIn(head, task) === "in-progress";
  }

  return {
    copies,
    boxes: groupBy(boxes, ({ id }) => id),
    isOurPast: ({ copy: { base }, status, description }, task, begun = 0) =>
      ourEdits().some(
        ({ commit, time, lines }) =>
          // A commit from before the work behind the box was begun cannot be that work.
          time > begun - ROUNDING_MS &&
          // The words only spare most commits the comparison.
          (hasWords(lines, description) || hasWords(lines, task.description)) &&
          statusIn(commit, task) === status &&
          !(base && isAncestor(git, commit, base)),
      ),
    isCommitted: ({ copy, text }) => copy.path === undefined || textIn(git, copy.commit, name).includes(text),
    isCommittedHere,
    wasCommittedDuring({ copy: { commit }, text }, { since, changed }) {
      const time = commit ? timeOfWriting(git, commit, name, text) : undefined;
      return time !== undefined && time > since - ROUNDING_MS && time <= changed;
    },
    hasWorktree: ({ copy }) => file.worktreeOf(copy) !== undefined,
    hides({ copy, status, changed }, task) {
      const worktree = file.worktreeOf(copy);
      if (!worktree) return false;
      const since = changed - ROUNDING_MS;
      return (
        hasChangesAside(worktree) ||
        stashed().some(({ commit, time }) => time > since && statusIn(commit, task) === status)
      );
    },
  };
}
