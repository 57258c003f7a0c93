// Says what another copy of a file has done to our tasks since a common base. It pairs tasks as the merge does.

import type { TaskLine } from "../tasks/line/line.ts";
import { isFinished } from "../tasks/line/status.ts";
import type { StatusElsewhere } from "../tasks/ready/claim.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import type { View } from "../tasks/view/view.ts";
import { onceForEach } from "../text/once.ts";
import { mayBeNextInstance } from "./doubts.ts";
import { takeSideOfConflicts } from "./markers.ts";
import { pairForClaims } from "./may-be.ts";
import { hasOtherDates } from "./pairing.ts";
import type { TaskPair } from "./task-pairs.ts";
import { pairsBetween, versionOf, wordsAbove } from "./versions.ts";

/** One of our tasks, which in the other copy is in progress or has left the status that the base gave it. */
export interface TaskElsewhere {
  readonly id: string;
  /** What it goes by there. */
  readonly theirId: string | undefined;
  readonly status: Exclude<StatusElsewhere, "open">;
  /** The base had another status. */
  readonly isNew: boolean;
  /** If not, the task there may be other work than ours. */
  readonly isSure: boolean;
  /** Its first line there from the box on, and its description. For a removed task, those of the base. */
  readonly text: string;
  readonly description: string;
}

const tasksOf = (pair: TaskPair | undefined): Entry[] => (pair ? [pair.now, ...pair.alternatives] : []);

function compareVersions(ours: View, base: View, theirs: View): TaskElsewhere[] {
  const found: TaskElsewhere[] = [];
  const isStarted = (line: TaskLine): boolean => theirs.dialect.statusOf(line) === "in-progress";
  const isTouched = (entry: Entry): boolean => theirs.dialect.statusOf(theirs.lineOf(entry)) !== "open";

  /** `old` is the task's line in the base, and `other` the task in their copy. One of the two may be missing. */
  function tell(
    own: readonly Entry[],
    old: TaskLine | undefined,
    other: Entry | undefined,
    isSure: boolean,
  ): void {
    const line = other && theirs.lineOf(other);
    const before = old && base.dialect.statusOf(old);
    const status = line ? theirs.dialect.statusOf(line) : "removed";
    // Archiving or deleting what was finished is no work on it.
    const isNew = status === "removed" ? before !== undefined && !isFinished(before) : status !== before;
    if (status === "open" || (!isNew && status !== "in-progress")) return;
    const { text, description } = (line ?? old) as TaskLine;
    for (const { id } of own)
      found.push({ id, theirId: other?.id, status, isNew, isSure, text, description });
  }

  // These mark, by their indexes, the tasks of each side that the base had too.
  const [isOldHere, isOldThere] = [ours, theirs].map(({ entries }) => new Uint8Array(entries.all.length)) as [
    Uint8Array,
    Uint8Array,
  ];
  // After mere ticks the two versions share their entries. Then only a line that differs, or is in progress, tells anything.
  const hasSameTasks = theirs.entries === base.entries;
  const mayTell = (old: Entry): boolean =>
    !hasSameTasks || theirs.lineOf(old).text !== base.lineOf(old).text || isStarted(base.lineOf(old));
  for (const old of base.entries.all.filter(mayTell)) {
    const line = base.lineOf(old);
    const [here, there] = [pairForClaims(base, ours, old), pairForClaims(base, theirs, old)];
    if (here && !hasOtherDates(line, ours.lineOf(here.now))) isOldHere[here.now.index] = 1;
    if (there && !hasOtherDates(line, theirs.lineOf(there.now))) isOldThere[there.now.index] = 1;
    const other = tasksOf(there).find(isTouched) ?? there?.now;
    tell(tasksOf(here), line, other, here?.isSure === true && there?.isSure !== false);
    // Only those of ours that have not got to the same dates can have been finished there.
    if (other && !isTouched(other) && mayBeNextInstance(line, theirs.lineOf(other))) {
      const behind = tasksOf(here).filter((own) => hasOtherDates(ours.lineOf(own), theirs.lineOf(other)));
      tell(behind, line, undefined, false);
    }
  }

  const added = hasSameTasks ? [] : theirs.entries.all.filter(({ index }) => !isOldThere[index]);
  for (const other of added.filter(isTouched)) {
    const pair = pairForClaims(theirs, ours, other);
    // Both sides often add different tasks at one place. So with a base, a guess of the pairing counts for nothing.
    const isGuess = pairsBetween(theirs, ours)(other)?.isSure === false;
    if (!pair || (isGuess && base.entries.all.length > 0)) continue;
    const own = tasksOf(pair).filter(({ index }) => !isOldHere[index]);
    // The merge keeps both of two new tasks that stand under different headings or parents.
    const isOneTask =
      base.entries.all.length === 0 || wordsAbove(theirs, other) === wordsAbove(ours, pair.now);
    tell(own, undefined, other, pair.isSure && isOneTask);
  }
  return found;
}

const compareOnce = onceForEach((ours: View) =>
  onceForEach((base: View) => onceForEach((theirs: View) => compareVersions(ours, base, theirs))),
);

/** A copy in conflict has each task twice. Its own work is the first side in a merge and the second in a rebase. */
export function sidesOf(text: string): string[] {
  const size = text.includes("<<<") && /^\uFEFF?(<{3,}) /m.exec(text)?.[1]?.length;
  if (!size) return [text];
  return [takeSideOfConflicts(text, size, "ours"), takeSideOfConflicts(text, size, "theirs")];
}

/** Of a copy with conflict markers, both sides count, so a task can have two entries. */
export function compareCopies(document: TaskDocument, baseText: string, theirText: string): TaskElsewhere[] {
  return sidesOf(theirText).flatMap((text) => {
    const base = versionOf(document, baseText);
    const theirs = versionOf(document, text, base);
    return base && theirs ? compareOnce(viewOf(document))(base)(theirs) : [];
  });
}
