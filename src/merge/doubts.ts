// A status, a note or a delete is about the work as its author saw it described. This file says whether a task that
// `match.ts` has paired is sure to be that same work. Nothing else decides that.
import { FIELD_NAMES, FIELDS } from "../tasks/line/fields.ts";
import type { TaskLine } from "../tasks/line/line.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { hasDatesByRule } from "./instances.ts";
import { isTaskHeading } from "./numbering.ts";
import { hasOtherDates, type PartPairing } from "./pairing.ts";
import {
  containersOf,
  essentialWordsOf,
  isCaptionPart,
  type MergePart,
  partsDirectlyIn,
  taskAbove,
} from "./parts.ts";
import { saysTheSame } from "./words.ts";

export interface PairDoubt<Subject = MergePart> {
  /** The base's part that the side changed: the task itself, or one of its containers. */
  readonly about: Subject;
  /** A part is `mixed up` if the side has twins of it, and nothing shows which is which. */
  readonly change:
    | "reworded"
    | "moved"
    | "mixed up"
    | "moved to another plan"
    | "given the dates of a next instance";
}

/** A description that wraps goes on in the item's other lines. */
export function wholeWords({ head, words, lines }: MergePart): string {
  return head ? [words, ...lines.map(({ inner }) => inner)].join(" ") : words;
}

/** Many tasks have one priority or one rule of recurrence, so those fields show nothing. */
const DATES = FIELD_NAMES.filter((name) => FIELDS[name].value === "date");

const subtasksOf = onceForEach(
  (part: MergePart) => new Set(partsDirectlyIn(part).flatMap(({ task, words }) => (task ? words : []))),
);

export function keepsSubtask(old: MergePart, now: MergePart): boolean {
  return [...subtasksOf(old)].some((words) => subtasksOf(now).has(words));
}

/** A task that took a subtask or a date along did move. Without that, it may be a new task with the same words. */
export function showsItMoved(old: MergePart, now: MergePart): boolean {
  const [before, after] = [old.task?.values, now.task?.values];
  const keptDate = DATES.some((name) => before?.[name] && before[name] === after?.[name]);
  return keptDate || keepsSubtask(old, now);
}

/** Where the side has added the id, it is the handle that the task had. */
export function isSettledById(old: MergePart, now: MergePart): boolean {
  return now.id !== undefined && now.id === (old.id ?? old.handle);
}

/**
 * Whether `now` may be the next instance of `old`, whose own line was deleted once it was finished. A task that is
 * still started was only postponed, since a next instance begins with an empty box.
 */
export function mayBeNextInstance(old: TaskLine, now: TaskLine): boolean {
  const keepsMark = old.symbol !== " " && old.symbol === now.symbol;
  if (keepsMark || !hasOtherDates(old, now)) return false;
  return old.values.onCompletion === "delete" || hasDatesByRule(now, old);
}

const twinKey = (part: MergePart): string => `${part.task ? "task" : part.kind} ${essentialWordsOf(part)}`;
const twinsIn = onceForEach((parts: readonly MergePart[]) => groupBy(parts, twinKey));

/** The parts of a version that have the words of `part`. */
export function namesakesIn(version: readonly MergePart[], part: MergePart): readonly MergePart[] {
  return twinsIn(version).get(twinKey(part)) ?? [];
}

/** Whether a part's words are enough to find it, in both versions. */
function isUnique(pairing: PartPairing, old: MergePart): boolean {
  return [pairing.base, pairing.side].every((version) => namesakesIn(version, old).length === 1);
}

/** Says that a doubt does not matter. The merge does so where both sides made the same change. */
type DoubtExcuse = (doubt: PairDoubt) => boolean;

function doubtOfWords(pairing: PartPairing, old: MergePart, now: MergePart): PairDoubt | undefined {
  if (!saysTheSame(wholeWords(old), wholeWords(now))) return { about: old, change: "reworded" };
  return pairing.guessed.has(now) ? { about: old, change: "mixed up" } : undefined;
}

export function hasMoved(pairing: PartPairing, old: MergePart, now: MergePart): boolean {
  const place = pairing.placeOf(now);
  return (place && pairing.inBase(place)) !== pairing.placeOf(old);
}

const survivorsOf = onceForEach((pairing: PartPairing) =>
  onceForEach((place: MergePart) =>
    [place, ...partsDirectlyIn(place)].filter((part) => pairing.partnerOf(part)),
  ),
);

/** Whether a part's place has gone with all else that it held. Then the part may well have gone too. */
function isSoleSurvivor(pairing: PartPairing, old: MergePart): boolean {
  const place = pairing.placeOf(old);
  return !place || survivorsOf(pairing)(place).every((part) => part === old);
}

/** A file or a section that keeps no more than this share of its tasks may be another one from the same template. */
export const NEARLY_ALL = 0.75;

const isTitle = (part: MergePart): boolean => part.kind === "section" || isCaptionPart(part);

const titlesOver = (part: MergePart): MergePart[] => containersOf(part).filter(isTitle);

/** Whether a task of either version is in the other too, with its id or its words. */
function isKept(pairing: PartPairing, task: MergePart): boolean {
  const old = pairing.inBase(task);
  const now = old && pairing.partnerOf(old);
  return !!old && !!now && (isSettledById(old, now) || !doubtOfWords(pairing, old, now));
}

/** For each title of the base, how many tasks it had, and how many of those each of the side's titles has. */
const heirsOfTitles = onceForEach((pairing: PartPairing) => {
  const all = new Map<MergePart, { tasks: number; heirs: Map<MergePart, number> }>();
  for (const old of pairing.base.filter(({ task }) => task)) {
    const now = isKept(pairing, old) && pairing.partnerOf(old);
    for (const title of titlesOver(old)) {
      const { tasks = 0, heirs = new Map<MergePart, number>() } = all.get(title) ?? {};
      for (const heir of now ? titlesOver(now) : []) heirs.set(heir, (heirs.get(heir) ?? 0) + 1);
      all.set(title, { tasks: tasks + 1, heirs });
    }
  }
  return all;
});

const titlesWithNewWork = onceForEach(
  (pairing: PartPairing) =>
    new Set(pairing.side.filter((now) => now.task && !isKept(pairing, now)).flatMap(titlesOver)),
);

/** A "Login" in the archive does not stand for the live one. */
const titleKey = (title: MergePart): string => `${title.archiveLevel > 0} ${twinKey(title)}`;
const titlesIn = onceForEach((version: readonly MergePart[]) => groupBy(version.filter(isTitle), titleKey));

/** Whether a title of either version kept its place and nearly all its tasks. The steps of a `Task 1:` show nothing. */
function isOnlyRenamed(pairing: PartPairing, title: MergePart): boolean {
  const old = pairing.inBase(title);
  const now = old && pairing.partnerOf(old);
  if (!old || !now || hasMoved(pairing, old, now) || isTaskHeading(old.name)) return false;
  const { tasks = 0, heirs } = heirsOfTitles(pairing).get(old) ?? {};
  return (heirs?.get(now) ?? 0) > NEARLY_ALL * tasks;
}

/**
 * "Billing" may have replaced "Login", and both end in "Test". This goes by the titles' words alone, so it does not matter
 * whether the pairing took "Billing" for a rename, or took the task, its subsection or its paragraph for moved.
 */
function doubtOfReplacement(
  pairing: PartPairing,
  old: MergePart,
  now: MergePart,
  isExcused: DoubtExcuse,
): PairDoubt | undefined {
  const ownTitles = (
    part: MergePart,
    other: MergePart,
    own: readonly MergePart[],
    others: readonly MergePart[],
  ): MergePart[] =>
    titlesOver(part).filter((title) => {
      const isOverBoth = titlesOver(other).some((each) => each === pairing.partnerOf(title));
      if (isOverBoth && isOnlyRenamed(pairing, title)) return false;
      // A move to a new Done or archive replaces nothing. But an open task under "Completed orders" may be new work.
      if (part === now && title.archiveLevel && now.task?.symbol !== " ") return false;
      const [here, there] = [own, others].map((each) => titlesIn(each).get(titleKey(title))?.length ?? 0) as [
        number,
        number,
      ];
      return here > there && !titlesOver(other).some((each) => saysTheSame(each.words, title.words));
    });
  const gone = ownTitles(old, now, pairing.base, pairing.side);
  const come = gone.length > 0 ? ownTitles(now, old, pairing.side, pairing.base) : [];
  const replaced = gone.filter((title) => {
    const { tasks = 0, heirs } = heirsOfTitles(pairing).get(title) ?? {};
    const isOtherWork = (heir: MergePart): boolean =>
      titlesWithNewWork(pairing).has(heir) && (heirs?.get(heir) ?? 0) <= NEARLY_ALL * tasks;
    return come.some(isOtherWork) || (isTaskHeading(title.name) && come.length > 0);
  });
  const moved = [old, ...containersOf(old)].find((part) => {
    const partner = pairing.partnerOf(part);
    return partner && hasMoved(pairing, part, partner);
  });
  return replaced
    .map(
      (about): PairDoubt =>
        titlesOver(now).some((title) => pairing.inBase(title) === about)
          ? { about, change: "reworded" }
          : { about: moved ?? old, change: "moved" },
    )
    .find((doubt) => !isExcused(doubt));
}

/**
 * Headings and captions matter only to twins, such as "Test" under "Login" and "Test" under "Billing". But the steps under
 * "Task 1: Login" are about that task, even in a plan that has no other.
 */
function doubtOfTitles(
  pairing: PartPairing,
  outermostItem: MergePart,
  titles: readonly MergePart[],
  isExcused: DoubtExcuse,
): PairDoubt | undefined {
  for (const [at, old] of titles.entries()) {
    const now = pairing.partnerOf(old);
    if (!now) continue;
    const move = { about: old, change: "moved" } as const;
    const moved = hasMoved(pairing, old, now) && old.kind === "section" && !isUnique(pairing, old);
    const doubt = doubtOfWords(pairing, old, now) ?? (moved ? move : undefined);
    if (!doubt || isExcused(doubt)) continue;
    if (isTaskHeading(old.name)) return doubt;
    if (![outermostItem, ...titles.slice(0, at)].some((each) => isUnique(pairing, each))) return doubt;
  }
  return undefined;
}

/** The first reason why a task may now be other work. `path` is the base's task and its containers, innermost first. */
export function doubtAlong(
  pairing: PartPairing,
  path: readonly MergePart[],
  isExcused: DoubtExcuse = () => false,
): PairDoubt | undefined {
  const items = path.filter(({ head }) => head);
  function replacement(): PairDoubt | undefined {
    const [old] = items;
    const now = old && pairing.partnerOf(old);
    return old && now && doubtOfReplacement(pairing, old, now, isExcused);
  }
  for (const old of items) {
    const now = pairing.partnerOf(old);
    if (!now || isSettledById(old, now)) return undefined;
    const doubt = doubtOfWords(pairing, old, now);
    if (doubt && !isExcused(doubt)) return doubt;

    const redating = { about: old, change: "given the dates of a next instance" } as const;
    // A next instance gets no copies of subtasks, so those that are under it are the old ones.
    const mayBeNext = old === items[0] && old.task && now.task && mayBeNextInstance(old.task, now.task);
    if (mayBeNext && !isExcused(redating)) return redating;

    const move = { about: old, change: "moved" } as const;
    if (!hasMoved(pairing, old, now) || isExcused(move)) continue;
    const [before, after] = [taskAbove(old), taskAbove(now)];
    const hasSameParent = before ? pairing.partnerOf(before) === after && after !== undefined : !after;
    const wordsSuffice =
      (hasSameParent || !before) && isUnique(pairing, old) && !isSoleSurvivor(pairing, old);
    if (!wordsSuffice && !showsItMoved(old, now)) return move;
    // The containers that it has left no longer matter.
    if (!hasSameParent || old === items.at(-1)) return replacement();
  }
  const outermost = items.at(-1);
  if (!outermost) return undefined;
  const above = path.slice(path.indexOf(outermost) + 1);
  return doubtOfTitles(pairing, outermost, above.filter(isTitle), isExcused) ?? replacement();
}
