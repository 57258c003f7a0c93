// A task that kept its words and its place is usually the old one. But the old one may have been archived or moved, and
// a new one written where it stood. Then the side has a rival: a task elsewhere with those words, which seems to be new.
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { isSettledById, keepsSubtask, showsItMoved } from "./doubts.ts";
import { canBeSame, movingDatesOf, type PairingKey, type PartPairing } from "./pairing.ts";
import { type MergePart, partsDirectlyIn } from "./parts.ts";

interface Rivalry {
  readonly old: MergePart;
  readonly now: MergePart;
  /** The rival that is the old task, if dates or subtasks show that. */
  readonly moved: MergePart | undefined;
}

const datesOf = onceForEach(({ task }: MergePart) => movingDatesOf(task));
const keepsDates = (old: MergePart, now: MergePart): boolean => datesOf(old) === datesOf(now);

/** Whether `one` has the dates or a subtask of `old`, and `other` has not. */
function fitsBetter(old: MergePart, one: MergePart, other: MergePart): boolean {
  return [keepsDates, keepsSubtask].some((keeps) => keeps(old, one) && !keeps(old, other));
}

/** A new task is open, and is not in the archive. One that is only as far along as both of the pair shows nothing. */
function hasProgressed(old: MergePart, now: MergePart, rival: MergePart): boolean {
  const box = rival.task?.symbol;
  const hasOwnBox = box !== " " && [old, now].some(({ task }) => task?.symbol !== box);
  return hasOwnBox || rival.archiveLevel > now.archiveLevel;
}

/** The pairs of tasks that have a rival which may be the old task. `words` says which parts are namesakes. */
export function findRivalries(pairing: PartPairing, words: PairingKey): Rivalry[] {
  const isNewTask = (part: MergePart): boolean => !!part.task && !pairing.inBase(part);
  const newTasks = groupBy(pairing.side.filter(isNewTask), words);
  if (newTasks.size === 0) return [];

  // A template's steps come with a new parent, or fill a new heading.
  const isNewWork = onceForEach(
    (place: MergePart) =>
      !pairing.inBase(place) &&
      place.archiveLevel === 0 &&
      (!!place.task || partsDirectlyIn(place).filter(isNewTask).length > 1),
  );
  const isInNewWork = (part: MergePart): boolean => isNewWork(pairing.placeOf(part) ?? part);

  return [...pairing.origins].flatMap(([now, old]) => {
    if (!old.task || isSettledById(old, now)) return [];
    const rivals = (newTasks.get(words(old) as string) ?? []).filter((rival) => {
      if (rival.container === now.container || !canBeSame(old, rival)) return false;
      if (fitsBetter(old, rival, now)) return true;
      if (isInNewWork(rival) || !hasProgressed(old, now, rival)) return false;
      return !(fitsBetter(old, now, rival) && showsItMoved(old, now));
    });
    const [shown, ...others] = rivals.filter(
      (rival) => fitsBetter(old, rival, now) && !fitsBetter(old, now, rival) && showsItMoved(old, rival),
    );
    const moved = shown && others.length === 0 && !isInNewWork(shown) ? shown : undefined;
    return rivals.length > 0 ? { old, now, moved } : [];
  });
}
