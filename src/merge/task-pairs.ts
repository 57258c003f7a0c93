// Says which task of a later version is which of an earlier one, and whether that is sure. It is the merge's pairing,
// for callers that need only the tasks.

import type { TaskLine } from "../tasks/line/line.ts";
import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { onceForEach } from "../text/once.ts";
import { doubtAlong, namesakesIn } from "./doubts.ts";
import { matchParts } from "./match.ts";
import { wordsOfTask } from "./numbering.ts";
import { containersOf, type MergePart, partsOf } from "./parts.ts";
import { likeness } from "./reworded.ts";
import { essentialWords } from "./words.ts";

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

const partsIn = onceForEach(partsOf);
const tasksIn = onceForEach((view: View) => partsIn(view).filter(({ task }) => task));

/** The slow way, which the merge takes too. */
export function pairsByParts(base: View, side: View): TaskPairs {
  const pairing = matchParts(partsIn(base), partsIn(side));
  const oldParts = new Map(tasksIn(base).map((part) => [part.entry, part]));
  const newLabels = new Map(tasksIn(side).map((part) => [part.label, part]));
  const isSure = onceForEach((old: MergePart) => !doubtAlong(pairing, [old, ...containersOf(old)]));
  const isInDoubt = (now: MergePart): boolean => {
    const old = pairing.inBase(now);
    return old !== undefined && !isSure(old);
  };

  return (entry) => {
    const old = oldParts.get(entry);
    if (!old) return undefined;
    const partner = pairing.partnerOf(old);
    if (partner?.entry && isSure(old)) return surely(partner.entry);
    const twins = old.id ? [] : namesakesIn(pairing.side, old);
    const relabelled = old.label && partner && partner.words !== old.words && newLabels.get(old.label);
    const others = partner
      ? [...twins, ...(relabelled ? [relabelled] : [])].filter(
          (now) => !pairing.inBase(now) || isInDoubt(now),
        )
      : twins.filter((now) => pairing.guessed.has(now));
    const [now, ...alternatives] = new Set([partner, ...others].flatMap((part) => part?.entry ?? []));
    const isOverwritten =
      partner !== undefined && pairing.guessed.has(partner) && !likeness(old.words, partner.words);
    return now && { now, isSure: false, isOverwritten, alternatives };
  };
}

/** Versions of a file share their unchanged lines, so each line's words are worked out once. */
const labelledWords = onceForEach(({ description }: TaskLine) =>
  essentialWords(wordsOfTask(description, true)),
);
const unlabelledWords = onceForEach(({ description }: TaskLine) =>
  essentialWords(wordsOfTask(description, false)),
);

/** Twins here are tasks that differ in no more than their labels and what `essentialWords` leaves out. */
const hasTwins = onceForEach((view: View): boolean => {
  const words = view.entries.all.map((entry) =>
    (entry.label ? labelledWords : unlabelledWords)(view.lineOf(entry)),
  );
  return new Set(words).size < words.length;
});

/** The lines right under a task's first, in which its description may go on. */
function wrappedLines({ blocks: { rows } }: View, { item }: Entry): string {
  let text = "";
  for (let line = item.line + 1; rows[line]?.leaf && !rows[line]?.first; line++)
    text += `${rows[line]?.text}\n`;
  return text;
}

const isUnderBullet = ({ item, parent }: Entry): boolean =>
  item.parent !== undefined && item.parent !== parent?.item;

/**
 * The same pairs as `pairsByParts`, sooner. It gives nothing unless every task has kept its id, or else its
 * words and any parent, and has no twin. A handle alone is not enough: `1.1 Test` has the same one under any parent.
 */
export function pairsByIds(base: View, side: View): TaskPairs | undefined {
  const isPlainlyKept = (old: Entry): boolean => {
    const now = side.entries.byId.get(old.id);
    if (!now) return false;
    const [before, after] = [base.lineOf(old), side.lineOf(now)];
    if (after.values.id === old.id) return true;
    return (
      before.values.id === undefined &&
      after.values.id === undefined &&
      before.description === after.description &&
      before.values.created === after.values.created &&
      old.label === now.label &&
      wrappedLines(base, old) === wrappedLines(side, now) &&
      !isUnderBullet(old) &&
      (!old.parent || (old.parent.id === now.parent?.id && !isUnderBullet(now))) &&
      !hasTwins(base) &&
      !hasTwins(side)
    );
  };
  if (!base.entries.all.every(isPlainlyKept)) return undefined;
  return ({ id }) => surely(side.entries.byId.get(id) as Entry);
}

export function pairTasks(before: View, after: View): TaskPairs {
  return pairsByIds(before, after) ?? pairsByParts(before, after);
}
