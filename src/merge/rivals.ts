// A task that kept its words and its place is usually the old one. But the old one may have been archived or moved, and
// a new one written where it stood. Then the side has a rival: another task with those words, which may be the old one.
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { isSettledById, keepsSubtask, showsItMoved } from "./doubts.ts";
import { canBeSame, movingDatesOf, type PairingKey, type PartPairing } from "./pairing.ts";
import { type MergePart, partsDirectlyIn } from "./parts.ts";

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

/** The pairs of tasks that have a rival which may be the old task. `words` says which parts are namesakes. */
export function findRivalries(pairing: PartPairing, words: PairingKey): Rivalry[] {
  // Under Done, January's invoice can seem to be December's with a new date.
  function mayBeAnother(part: MergePart): boolean {
    const old = pairing.inBase(part);
    return !!part.task && (!old || (!keepsDates(old, part) && !isSettledById(old, part)));
  }
  const candidates = groupBy(pairing.side.filter(mayBeAnother), words);
  if (candidates.size === 0) return [];

  // A template's steps come with a new parent, or under a new heading that has other words too.
  const oldWords = new Set(pairing.base.map(words));
  const isNewWork = onceForEach(
    (place: MergePart) =>
      !pairing.inBase(place) &&
      place.archiveLevel === 0 &&
      (!!place.task || partsDirectlyIn(place).some((part) => part.task && !oldWords.has(words(part)))),
  );
  const isInNewWork = (part: MergePart): boolean => isNewWork(pairing.placeOf(part) ?? part);

  return [...pairing.origins].flatMap(([now, old]) => {
    if (!old.task || isSettledById(old, now)) return [];
    const rivals = (candidates.get(words(old) as string) ?? []).filter((rival) => {
      if (rival === now || !canBeSame(old, rival)) return false;
      if (fitsBetter(old, rival, now)) return true;
      if (pairing.inBase(rival) || isInNewWork(rival)) return false;
      return hasProgressed(old, now, rival) && !isShownToBe(old, now, rival);
    });
    // An open rival may be a new task that was given the same date, so only one that has got further is taken for sure.
    const [shown, ...others] = rivals.filter((rival) => isShownToBe(old, rival, now));
    const isSure = shown && others.length === 0 && hasProgressed(old, now, shown) && !isInNewWork(shown);
    return rivals.length > 0 ? { old, now, moved: isSure && !pairing.inBase(shown) ? shown : undefined } : [];
  });
}
