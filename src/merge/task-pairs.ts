// Says which task of a later version is which of an earlier one, and whether that is sure. It is the merge's pairing,
// for callers that need only the tasks.

import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { onceForEach } from "../text/once.ts";
import { doubtAlong, namesakesIn } from "./doubts.ts";
import { lastingFieldsOf, matchParts } from "./match.ts";
import { containersOf, type MergePart, partsOf } from "./parts.ts";
import { likeness } from "./reworded.ts";

export interface TaskPair {
  /** The task in the later version. If `Run, Run` has become `Run`, both old tasks have that one. */
  readonly now: Entry;
  /** If not, `now` may be other work, so no status or note may be passed to it. */
  readonly isSure: boolean;
  /** The two share nothing but their place or their label, as when "Buy milk" has become "Call Bob". */
  readonly isOverwritten: boolean;
  /** The other tasks that it may equally be, as when two twins have both moved. A sure pair has none. */
  readonly alternatives: readonly Entry[];
}

/** Gives nothing for a task that the later version has lost. */
export type TaskPairs = (old: Entry) => TaskPair | undefined;

const surely = (now: Entry): TaskPair => ({ now, isSure: true, isOverwritten: false, alternatives: [] });

export const partsIn = onceForEach(partsOf);
export const partsByEntry = onceForEach(
  (view: View) => new Map(partsIn(view).map((part) => [part.entry, part])),
);

/** The slow way, which the merge takes too. */
export function pairsByParts(base: View, side: View): TaskPairs {
  const pairing = matchParts(partsIn(base), partsIn(side));
  const oldParts = partsByEntry(base);
  const newLabels = new Map(partsIn(side).map((part) => [part.label, part]));
  const isSure = onceForEach((old: MergePart) => !doubtAlong(pairing, [old, ...containersOf(old)]));
  const isNotSurelyAnother = (now: MergePart): boolean => {
    const old = pairing.inBase(now);
    return !old || !isSure(old);
  };

  return (entry) => {
    const old = oldParts.get(entry);
    if (!old) return undefined;
    const partner = pairing.partnerOf(old);
    if (partner?.entry && isSure(old)) return surely(partner.entry);
    const twins = old.id ? [] : namesakesIn(pairing.side, old);
    const relabelled = old.label && partner && partner.words !== old.words && newLabels.get(old.label);
    const reworded = pairing.rewordings.get(old) ?? [];
    const others = partner
      ? [...twins, ...reworded, ...(relabelled ? [relabelled] : [])].filter(isNotSurelyAnother)
      : twins.filter((now) => pairing.guessed.has(now));
    const [now, ...alternatives] = new Set([partner, ...others].flatMap((part) => part?.entry ?? []));
    const isOverwritten =
      partner !== undefined && pairing.guessed.has(partner) && !likeness(old.words, partner.words);
    return now && { now, isSure: false, isOverwritten, alternatives };
  };
}

/** Whether the versions differ only in boxes and in the dates that go with them, as copies of a file mostly do. */
export function differOnlyInProgress(base: View, side: View): boolean {
  const gistOf = (view: View, line: number): string | undefined => {
    const [entry, text] = [view.entryAt(line), view.blocks.rows[line]?.text];
    if (!entry) return text;
    const task = view.lineOf(entry);
    const margin = text?.slice(0, text.indexOf("["));
    return JSON.stringify([margin, entry.id, task.description, task.values.created, lastingFieldsOf(task)]);
  };
  const [before, after] = [base.blocks.rows, side.blocks.rows];
  return (
    before.length === after.length &&
    before.every(({ text }, line) => text === after[line]?.text || gistOf(base, line) === gistOf(side, line))
  );
}

export function pairTasks(before: View, after: View): TaskPairs {
  if (differOnlyInProgress(before, after)) return ({ index }) => surely(after.entries.all[index] as Entry);
  return pairsByParts(before, after);
}
