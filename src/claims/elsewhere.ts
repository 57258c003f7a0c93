// What other worktrees and branches have done to the tasks of one file, and what git knows about those boxes.

import { compareCopies, type TaskElsewhere } from "../merge/compare.ts";
import { sameFile } from "../merge/versions.ts";
import { entryBehind } from "../tasks/ready/standing.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { groupBy } from "../text/group.ts";
import { lazily } from "../text/memo.ts";
import type { SetAside } from "./aside.ts";
import { freedFinder, type SeenBox } from "./freed.ts";
import type { BoxElsewhere, FileInGit, OtherCopy } from "./git/copies.ts";
import {
  commitsLeftDetached,
  commitsMadeHere,
  commitThatWrote,
  editsSince,
  isAncestor,
  ROUNDING_MS,
  stashes,
  textIn,
} from "./git/history.ts";
import { type PasteSource, pastedBoxes } from "./git/pasted.ts";
import { isMovedInStash } from "./git/renames.ts";
import { hasChangesAside, type Worktree } from "./git/repository.ts";
import type { ClaimRecord } from "./records.ts";

/** Where a box came from: it is only on the disk, it was committed in this repository, or its commit was fetched. */
type BoxOrigin = "uncommitted" | "this machine" | "another machine";

export interface Elsewhere {
  readonly copies: readonly OtherCopy[];
  /** Whether the file has or had another name, in any copy or claim. */
  readonly isRenamed: boolean;
  /** By the ids of our tasks, each in the order of the copies. */
  readonly boxes: ReadonlyMap<string, readonly BoxElsewhere[]>;
  /**
   * Whether a commit of ours, later than the merge base and than `begun`, has given the task the status of `box`. That is
   * so after we have squash-merged the box's branch.
   */
  hasBeenHere(box: BoxElsewhere, task: Task, begun?: number): boolean;
  originOf(box: BoxElsewhere): BoxOrigin;
  /** For a task that is in progress in our own copy. */
  originOfOurBox(task: Task): BoxOrigin;
  /** Whether a box was first committed between the start and the end of a claim, and so is that claim's. */
  wasCommittedDuring(box: BoxElsewhere, ended: ClaimRecord): boolean;
  /** Whether a claim began after the merge base had got the line of `box`. */
  isSecondTry(box: BoxElsewhere, record: ClaimRecord): boolean;
  /** Whether the worktree in which a claim was made still exists. */
  hasWorktree(record: ClaimRecord): boolean;
  /** Whether the box that a claim's holder wrote is put aside: in a stash, under a rebase, or in a commit on no branch. */
  hides(record: ClaimRecord, task: Task, worktree?: Worktree): boolean;
  /** The branch from which someone has freed a box. With none given, it is about our own. `records` are the task's. */
  freedOn(task: Task, records: readonly ClaimRecord[], box?: BoxElsewhere): string | undefined;
}

export const NOWHERE_ELSE: Elsewhere = {
  copies: [],
  isRenamed: false,
  boxes: new Map(),
  hasBeenHere: () => false,
  originOf: () => "uncommitted",
  originOfOurBox: () => "uncommitted",
  wasCommittedDuring: () => false,
  isSecondTry: () => false,
  hasWorktree: () => false,
  hides: () => false,
  freedOn: () => undefined,
};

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

/** The failures that a copy shares with its base, and ours has cleared. Only a claim can show that one is a second failure. */
function oldFailures(doc: TaskDocument, copy: OtherCopy): BoxElsewhere[] {
  const boxes = copy.baseText.includes("[!]") ? compareCopies(doc, doc.source, copy.text) : [];
  return boxes
    .filter(({ status, isSure, text }) => status === "failed" && isSure && copy.baseText.includes(text))
    .map((box) => ({ copy, ...box, isNew: false }));
}

/** `claimedCopies` are the real paths of the copies that have claims on record. */
export function lookElsewhere(
  doc: TaskDocument,
  file: FileInGit,
  claimedCopies: ReadonlySet<string | undefined>,
  aside: SetAside,
  pastes: readonly PasteSource[],
): Elsewhere {
  const { git, names, copies } = file;
  // A branch that equals our copy matters only if we have claims: another machine may have started the same task.
  const telling = copies.filter(({ text, baseText, path }) =>
    text === doc.source
      ? path === undefined && claimedCopies.size > 0
      : text !== baseText || claimedCopies.has(path),
  );
  const boxes = telling.flatMap((copy) => {
    const isSameFile = names.length === 1 || sameFile(doc, copy.text) === "sure";
    // Each copy has a box for every task in progress, and a spread would take several times as long.
    return compareCopies(doc, copy.baseText, copy.text).map(
      ({ id, theirId, status, isNew, isSure, text, description }): BoxElsewhere => {
        return { copy, id, theirId, status, isNew, isSure: isSure && isSameFile, text, description };
      },
    );
  });
  const worked = telling.filter(({ path }) => path !== undefined && claimedCopies.has(path));
  boxes.push(...pastedBoxes(doc, file, pastes), ...worked.flatMap((copy) => oldFailures(doc, copy)));
  const ourEdits = lazily(() => {
    const head = file.head();
    const bases = boxes.filter(({ isNew }) => isNew).map(({ copy }) => copy.base);
    return head ? editsSince(git, head, bases, names) : [];
  });
  const stashed = lazily(() => stashes(git));
  const madeHere = lazily(() => commitsMadeHere(git));
  const freedOn = freedFinder(doc, file, aside);

  function ourBox(task: Task): SeenBox {
    const copy = {
      branch: file.branch(),
      text: doc.source,
      commit: copies.length > 0 ? file.head() : undefined,
    };
    return {
      copy,
      theirId: task.id,
      status: task.status,
      text: viewOf(doc).lineOf(entryBehind(doc, task)).text,
    };
  }

  /** The task in a commit, if it is in progress there or has another status than in our copy. */
  function boxIn(commit: string | undefined, task: Task, under = names): TaskElsewhere | undefined {
    const text = textIn(git, commit, under);
    return text === undefined
      ? undefined
      : compareCopies(doc, doc.source, text).find(({ id }) => id === task.id);
  }

  /** A tick that may be a twin's does not show that this task was ever ticked. */
  function surelyHas(commit: string, task: Task, status: BoxElsewhere["status"]): boolean {
    const box = boxIn(commit, task);
    return box?.status === status && box.isSure;
  }

  function originIn(commit: string | undefined, line: string | undefined): BoxOrigin {
    if (!commit || line === undefined || !textIn(git, commit, names)?.includes(line)) return "uncommitted";
    return madeHere().has(commitThatWrote(git, commit, names, line)?.commit ?? "")
      ? "this machine"
      : "another machine";
  }

  return {
    copies,
    isRenamed: names.length > 1,
    boxes: groupBy(boxes, ({ id }) => id),
    hasBeenHere: ({ copy: { base }, status, description }, task, begun = 0) =>
      ourEdits().some(
        ({ commit, time, lines }) =>
          time > begun - ROUNDING_MS &&
          // This test only spares most commits the comparison.
          (hasWords(lines, description) || hasWords(lines, task.description)) &&
          surelyHas(commit, task, status) &&
          !(base && isAncestor(git, commit, base)),
      ),
    originOf: ({ copy, text }) => originIn(copy.commit, text),
    originOfOurBox(task) {
      const box = boxIn(file.head(), task);
      return originIn(file.head(), box?.status === "in-progress" ? box.text : undefined);
    },
    wasCommittedDuring({ copy: { commit }, text }, { since, changed }) {
      const time = commit ? commitThatWrote(git, commit, names, text)?.time : undefined;
      return time !== undefined && time > since - ROUNDING_MS && time <= changed;
    },
    isSecondTry({ copy: { base }, text }, { since }) {
      const time = base ? commitThatWrote(git, base, names, text)?.time : undefined;
      return time !== undefined && time <= since - ROUNDING_MS;
    },
    freedOn: (task, records, box) => freedOn(task, box ?? ourBox(task), records),
    hasWorktree: ({ copy }) => file.worktreeOf(copy) !== undefined,
    hides({ copy, status, changed }, task, worktree = file.worktreeOf(copy)) {
      if (!worktree) return false;
      const since = changed - ROUNDING_MS;
      // Like plans that were renamed together have each other's old names too.
      const hasBox = (commit: string): boolean =>
        names.some((name) => boxIn(commit, task, [name])?.status === status);
      return (
        hasChangesAside(worktree) ||
        stashed().some(
          ({ commit, time }) => time > since && (hasBox(commit) || isMovedInStash(git, doc, commit)),
        ) ||
        commitsLeftDetached({ ...git, cwd: worktree.root }, since).some(hasBox)
      );
    },
  };
}
