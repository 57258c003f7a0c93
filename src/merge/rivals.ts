// A task that kept its words and its place is usually the old one. But the old one may have been archived or moved, and
// a new one written where it stood. Then the side has a rival: another task with those words, which may be the old one.

import { groupBy } from "../text/group.ts";
import { lazily } from "../text/memo.ts";
import { onceForEach } from "../text/once.ts";
import { hasMoved, isSettledById, keepsSubtask, showsItMoved } from "./doubts.ts";
import { isTaskHeading } from "./numbering.ts";
import { canBeSame, movingDatesOf, type PairingKey, type PartPairing } from "./pairing.ts";
import { containersOf, type MergePart, partsDirectlyIn, taskAbove } from "./parts.ts";
import { areNearlyAlike, likeness, MAX_COMPARISONS } from "./reworded.ts";
import { saysTheSame } from "./words.ts";

interface Rivalry {
  readonly old: MergePart;
  readonly now: MergePart;
  /** The rival that is surely the old task. */
  readonly moved: MergePart | undefined;
}

const datesOf = onceForEach(({ task }: MergePart) => movingDatesOf(task));
const keepsDates = (old: MergePart, now: MergePart): boolean => datesOf(old) === datesOf(now);

const notesOf = onceForEach(
  (part: MergePart) => new Set(partsDirectlyIn(part).flatMap(({ task, words }) => (task ? [] : words))),
);
const keepsNote = (old: MergePart, now: MergePart): boolean =>
  [...notesOf(old)].some((words) => notesOf(now).has(words));

/** Whether `one` has the dates, a subtask or a note of `old`, and `other` has not. */
function fitsBetter(old: MergePart, one: MergePart, other: MergePart): boolean {
  return [keepsDates, keepsSubtask, keepsNote].some((keeps) => keeps(old, one) && !keeps(old, other));
}

/** As `fitsBetter`, with nothing that speaks for `other`. Two tasks with no dates do not count as sharing any. */
function isShownToBe(old: MergePart, one: MergePart, other: MergePart): boolean {
  return (
    fitsBetter(old, one, other) &&
    !fitsBetter(old, other, one) &&
    (showsItMoved(old, one) || keepsNote(old, one))
  );
}

/** A new task is open, and is not in the archive. One that is only as far along as both of the pair shows nothing. */
function hasProgressed(old: MergePart, now: MergePart, rival: MergePart): boolean {
  const box = rival.task?.symbol;
  const hasOwnBox = box !== " " && [old, now].some(({ task }) => task?.symbol !== box);
  return hasOwnBox || rival.archiveLevel > now.archiveLevel;
}

/** A line that only stands where another was deleted may be anything. */
const mayBeNew = (pairing: PartPairing, part: MergePart): boolean =>
  !pairing.inBase(part) || (pairing.guessed.has(part) && pairing.inBase(part)?.words !== part.words);

/**
 * Whether the tasks over `rival` may be archived copies of those over `old`. `Login > Backend` may have been archived as
 * `Login > Backend` or as `Backend`, but not as `Billing > Backend`.
 */
function isUnderCopies(pairing: PartPairing, old: MergePart, rival: MergePart): boolean {
  const [before, after] = [taskAbove(old), taskAbove(rival)];
  if (!before || !after || !areNearlyAlike(before, after) || !canBeSame(before, after)) return false;
  const was = pairing.inBase(after);
  // A task that the base had is other work, like its "Release 1.2" beside "Release 1.3". But an "Upkeep" that was already
  // under Done may be a copy of the live "Upkeep".
  const wasThere = was !== before && was?.words === after.words;
  const wasOtherWork = wasThere && !(was.archiveLevel > 0 && was.words === before.words);
  return !wasOtherWork && (!taskAbove(before) || !taskAbove(after) || isUnderCopies(pairing, before, after));
}

/** Such as `Task 2: Billing`. */
const taskHeadingOver = (part: MergePart): MergePart | undefined =>
  containersOf(part).find(({ task, name }) => !task && isTaskHeading(name));

/** The pairs of tasks that have a rival which may be the old task. `words` says which parts are namesakes. */
export function findRivalries(pairing: PartPairing, words: PairingKey): Rivalry[] {
  // Under Done, "Update deps" can seem to be a rewording of "Update docs", which was cleared away.
  function mayBeNewTwin(part: MergePart): boolean {
    const old = pairing.inBase(part);
    const replacesOldWork =
      !!old && part.archiveLevel > 0 && !saysTheSame(old.words, part.words) && !isSettledById(old, part);
    return replacesOldWork || mayBeNew(pairing, part);
  }
  // And January's invoice can seem to be December's with a new date.
  function mayBeAnother(part: MergePart): boolean {
    const old = pairing.inBase(part);
    return (
      !!part.task && (!old || mayBeNewTwin(part) || (!keepsDates(old, part) && !isSettledById(old, part)))
    );
  }
  const candidates = groupBy(pairing.side.filter(mayBeAnother), words);
  if (candidates.size === 0) return [];

  // A template's steps come under another task, or under a new heading that has other work to do. A log has none.
  const oldWords = lazily(() => new Set(pairing.base.map(words)));
  const isOtherWork = (part: MergePart): boolean => part.task?.symbol === " " && !oldWords().has(words(part));
  const isNewTitle = onceForEach(
    (place: MergePart) => !pairing.inBase(place) && partsDirectlyIn(place).some(isOtherWork),
  );
  function isStepOfOtherWork(rival: MergePart, old: MergePart, now: MergePart): boolean {
    const [place, parent] = [pairing.placeOf(rival) ?? rival, taskAbove(rival)];
    const heading = taskHeadingOver(rival);
    const hasOtherHeading = heading !== undefined && heading !== taskHeadingOver(now);
    if (!parent) return rival.archiveLevel === 0 && (hasOtherHeading || isNewTitle(place));
    const was = pairing.inBase(parent);
    const isOwnParent = was !== undefined && (was === taskAbove(old) || parent === taskAbove(now));
    if (isOwnParent) return false;
    return rival.archiveLevel === 0 || !isUnderCopies(pairing, old, rival);
  }

  return [...pairing.origins].flatMap(([now, old]) => {
    if (!old.task || isSettledById(old, now)) return [];
    const rivals = (candidates.get(words(old) as string) ?? []).filter((rival) => {
      if (rival === now || !canBeSame(old, rival)) return false;
      if (fitsBetter(old, rival, now)) return true;
      if (!mayBeNewTwin(rival) || isStepOfOtherWork(rival, old, now)) return false;
      return hasProgressed(old, now, rival) && !isShownToBe(old, now, rival);
    });
    // A new task can be given the same date, so a rival is sure only if it has gone under Done or to the archive.
    const [shown, ...others] = rivals.filter((rival) => isShownToBe(old, rival, now));
    const isPutAway = shown && shown.archiveLevel > now.archiveLevel && !pairing.inBase(shown);
    const isSure =
      isPutAway && others.length === 0 && shown.task?.values.priority === old.task.values.priority;
    return rivals.length > 0 ? { old, now, moved: isSure ? shown : undefined } : [];
  });
}

/** For each task, its place and how many tasks stand before it that both versions have there. */
function turnsIn(pairing: PartPairing): Map<MergePart, { place: MergePart | undefined; turn: number }> {
  const turnsOf = (version: readonly MergePart[]) => {
    const counts = new Map<MergePart | undefined, number>();
    return version.flatMap((part) => {
      if (!part.task) return [];
      const [place, old] = [pairing.inBase(pairing.placeOf(part) ?? part), pairing.inBase(part)];
      const [turn, now] = [counts.get(place) ?? 0, old && pairing.partnerOf(old)];
      if (old && now && !hasMoved(pairing, old, now)) counts.set(place, turn + 1);
      return [[part, { place, turn }] as const];
    });
  };
  return new Map([pairing.base, pairing.side].flatMap(turnsOf));
}

interface Rewording {
  readonly old: MergePart;
  readonly now: MergePart;
  /** The new tasks that may be `old` in other words. */
  readonly rivals: readonly MergePart[];
  /** The one of them that has the box, the dates, a subtask or a note which `now` has lost. */
  readonly shown: MergePart | undefined;
}

/** "Write tests" can seem to have moved when it became "Write tests for login", and a new task got its words. */
export function findRewordings(pairing: PartPairing): Rewording[] {
  const added = pairing.side.filter((part) => part.task && mayBeNew(pairing, part));
  if (added.length === 0) return [];
  const pairs = [...pairing.origins].filter(
    ([now, old]) => old.task && old.words === now.words && !isSettledById(old, now),
  );
  if (pairs.length === 0) return [];
  const turns = turnsIn(pairing);
  const gapOf = (part: MergePart, step = 0): string =>
    `${turns.get(part)?.place?.index} ${(turns.get(part)?.turn ?? 0) + step}`;
  const gaps = groupBy(added, (part) => gapOf(part));
  const addedBeside = (part: MergePart): MergePart[] =>
    [0, 1].flatMap((step) => gaps.get(gapOf(part, step)) ?? []);

  const moved = new Set(pairs.flatMap(([now, old]) => (hasMoved(pairing, old, now) ? now : [])));
  const isAffordable = (parts: MergePart[]): boolean => moved.size * parts.length <= MAX_COMPARISONS;
  return pairs.flatMap(([now, old]) => {
    const inReach = moved.has(now)
      ? [added, gaps.get(gapOf(old)) ?? []].find(isAffordable)
      : addedBeside(old);
    const others = (inReach ?? []).filter(
      (part) => part.words !== old.words && canBeSame(old, part) && !isShownToBe(old, now, part),
    );
    const lostBox = now.task?.symbol === " " && old.task?.symbol !== " " ? old.task?.symbol : undefined;
    const shown = others.find(
      (part) =>
        (isShownToBe(old, part, now) || part.task?.symbol === lostBox) &&
        (areNearlyAlike(old, part) || likeness(old.words, part.words) > 0),
    );
    // A task that was put away, or that only got a new neighbour, needs no other explanation.
    const explained = new Set(moved.has(now) ? [] : addedBeside(now));
    const isPutAway = now.archiveLevel > old.archiveLevel;
    const rivals = others.filter((part) => !isPutAway && !explained.has(part) && areNearlyAlike(old, part));
    return shown || rivals.length > 0 ? { old, now, rivals, shown } : [];
  });
}
