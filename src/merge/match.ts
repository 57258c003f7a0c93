// Says which part of a side is which part of the base, going from the surest evidence to the weakest.
// `doubts.ts` then says which of those pairs a status may be passed along.
import { FIELD_NAMES, FIELDS } from "../tasks/line/fields.ts";
import { compareLabels } from "../tasks/line/labels.ts";
import type { TaskLine } from "../tasks/line/line.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { movingDatesOf, type PairingKey, PartPairing } from "./pairing.ts";
import { essentialWordsOf, type MergePart, taskOfNote } from "./parts.ts";
import { categoryOf, childWords, pairReworded, pairRewordedAndMoved } from "./reworded.ts";
import { findRewordings, findRivalries } from "./rivals.ts";

/** Each round can settle one more level of reworded parents. */
const MAX_ROUNDS = 8;

/** A key under which two parts are equal only if they are under each of `keys`. */
function all(...keys: PairingKey[]): PairingKey {
  return (part) => {
    const values = keys.map((key) => key(part));
    return values.includes(undefined) ? undefined : values.join("\0");
  };
}

const exactWords: PairingKey = (part) => `${categoryOf(part)} ${part.task ? "task" : ""} ${part.words}`;
const sameWords = (part: MergePart): string => `${categoryOf(part)} ${essentialWordsOf(part)}`;
const box: PairingKey = ({ task }) => task?.symbol ?? "";
const recurringDates: PairingKey = ({ task }) => task?.values.recurrence && movingDatesOf(task);

/** The fields that stay as they are through a tick and through a renumbering. */
const LASTING_FIELDS = FIELD_NAMES.filter((name) => FIELDS[name].parameter && name !== "dependsOn");

export const lastingFieldsOf = (task: TaskLine | undefined): string =>
  LASTING_FIELDS.map((name) => task?.values[name]).join("");

/** Those fields, and the lines right under an item's first. A bare item has no key. */
const details: PairingKey = ({ head, task, lines }) =>
  head && (lastingFieldsOf(task) + lines.map(({ inner }) => inner.trim()).join("") || undefined);

/** For each part, the words of the first one before it that has other words. So twins in a row have one neighbour. */
function wordsBefore(parts: readonly MergePart[]): string[] {
  let neighbour = "";
  return parts.map((part, at) => {
    const previous = parts[at - 1];
    if (previous && previous.words !== part.words) neighbour = previous.words;
    return neighbour;
  });
}

const neighboursIn = onceForEach(({ children }: MergePart) => ({
  above: wordsBefore(children),
  below: wordsBefore(children.toReversed()).reverse(),
}));
const wordsAbove: PairingKey = ({ parent, place }) => parent && neighboursIn(parent).above[place];
const wordsBelow: PairingKey = ({ parent, place }) => parent && neighboursIn(parent).below[place];

const twinsAmong = onceForEach(({ children }: MergePart) => groupBy(children, sameWords));
const twinsBeside = (part: MergePart): MergePart[] =>
  twinsAmong(part.parent ?? part).get(sameWords(part)) ?? [];
const turnOf = (part: MergePart): number => twinsBeside(part).indexOf(part);
const areNumberedInOrder = onceForEach((twins: MergePart[]) =>
  twins.every(({ label = "" }, at) => compareLabels(twins[at - 1]?.label ?? "", label) <= 0),
);

/** Pairs twins in file order where each version has equally many. That is a guess if anything speaks against it. */
function pairByPosition(pairing: PartPairing, twins: PairingKey, clue: PairingKey): void {
  const contested = new Set(pairing.candidates(all(twins, wordsAbove)).flat(2));
  const isGuess = (old: MergePart, now: MergePart): boolean => {
    const differIn = (aspect: (part: MergePart) => unknown): boolean => aspect(old) !== aspect(now);
    // `A, Test, B, Test` became `B, Test, A, Test`: each test may have stayed, or gone with the task above it.
    if (differIn(wordsAbove) && (contested.has(old) || contested.has(now))) return true;
    // No renumbering leaves `T002 Test` above `T001 Test`.
    if (old.label !== now.label && !areNumberedInOrder(twinsBeside(now))) return true;
    // It may be a new twin if it has another turn, and also other content or another task above it.
    return [childWords, details, wordsAbove].some(differIn) && differIn(turnOf);
  };
  for (const [old, now] of pairing.candidates(all(twins, clue))) {
    if (old.length !== now.length) continue;
    for (const [at, part] of old.entries())
      pairing.link(part, now[at], isGuess(part, now[at] as MergePart) ? "guessed" : "found");
  }
}

/** A box tells twins apart unless more of them are ticked than before. Then the open one may be the new one. */
function steadyBox(pairing: PartPairing, twins: PairingKey): PairingKey {
  const ticks = (parts: readonly MergePart[]): number => parts.filter((part) => box(part)?.trim()).length;
  const unsteady = new Set(
    pairing.candidates(twins).flatMap(([old, now]) => (ticks(now) > ticks(old) ? old : [])),
  );
  return (part) => (unsteady.has(part) ? undefined : box(part));
}

/** Twins that no clue tells apart are paired in file order, those with the same box first. */
function guessAmong(pairing: PartPairing, twins: PairingKey): void {
  for (const key of [all(twins, box), twins]) {
    for (const [old, now] of pairing.candidates(key))
      for (const [at, part] of old.entries()) pairing.link(part, now[at], "guessed");
  }
}

/** Pairs the parts that kept their words and their place. Twins go by what they hold, and then by where they stand. */
function pairInPlace(pairing: PartPairing): void {
  // A place that has no pair yet is known by its words.
  const place = (part: MergePart): string => {
    const around = part.kind === "text" ? part.parent : pairing.placeOf(part);
    return around ? String(pairing.inBase(around)?.index ?? `${place(around)}\0${around.words}`) : "";
  };
  const twins = all(sameWords, place);
  pairing.pair(twins);
  for (const clue of [childWords, recurringDates, details]) pairing.pair(all(twins, clue));
  // A twin that left with its subtasks must not be taken for one that stayed.
  pairing.pair(all(sameWords, childWords, box));
  for (const clue of [all(wordsAbove, wordsBelow), all(), steadyBox(pairing, twins), wordsAbove, all()])
    pairByPosition(pairing, twins, clue);
  guessAmong(pairing, twins);
}

function pairMoved(pairing: PartPairing): void {
  for (const clues of [[childWords], [details], []]) pairing.pair(all(sameWords, ...clues));
  // Twins that seem to have moved may have stayed in a section that was renamed and moved.
  const known = pairing.origins.size;
  pairRewordedAndMoved(pairing, "section");
  if (pairing.origins.size > known) pairInPlace(pairing);
  guessAmong(pairing, sameWords);
  // A task that got or lost its date of creation.
  pairing.pair((part) => part.head && part.words);
}

/** Pairing a parent can settle its children, so this goes on until a round finds nothing new. */
function pairLocally(pairing: PartPairing): void {
  for (let round = 0, known = -1; round < MAX_ROUNDS && known < pairing.origins.size; round++) {
    known = pairing.origins.size;
    pairInPlace(pairing);
    pairReworded(pairing);
  }
}

function pairAll(pairing: PartPairing): PartPairing {
  const { base } = pairing;
  pairing.pair(({ id }) => id);
  // When an edit writes an id into a line, it uses the handle that the line had.
  pairing.pair((part) => (base[part.index] === part ? part.handle : part.id));
  pairing.pair(exactWords);
  pairLocally(pairing);
  pairMoved(pairing);
  pairRewordedAndMoved(pairing);
  pairLocally(pairing);
  return pairing;
}

/** "Answer: Yes" that is gone from one task and new under another has not moved. If any such were paired, notes are paired again. */
function withNotesInTheirTasks(pairing: PartPairing): PartPairing {
  const pairs = [...pairing.origins];
  const areNotes = ([now, old]: [MergePart, MergePart]): boolean => !!taskOfNote(now) && !!taskOfNote(old);
  const changesTask = ([now, old]: [MergePart, MergePart]): boolean =>
    pairing.partnerOf(taskOfNote(old) as MergePart) !== taskOfNote(now);
  if (!pairs.filter(areNotes).some(changesTask)) return pairing;
  const again = new PartPairing(pairing.base, pairing.side, true);
  for (const [now, old] of pairs.filter((pair) => !areNotes(pair)))
    again.link(old, now, pairing.guessed.has(now) ? "guessed" : "found");
  return pairAll(again);
}

export function matchParts(base: readonly MergePart[], side: readonly MergePart[]): PartPairing {
  let pairing = pairAll(new PartPairing(base, side));
  let rivalries = findRivalries(pairing, sameWords);
  let rewordings = findRewordings(pairing);
  // Only a whole pairing shows which tasks are new. If one of them is an old task, all under and around it is paired again.
  if (rivalries.some(({ moved }) => moved) || rewordings.some(({ shown }) => shown)) {
    pairing = new PartPairing(base, side);
    for (const { old, moved } of rivalries) pairing.link(old, moved);
    for (const { old, shown } of rewordings) pairing.link(old, shown);
    rivalries = findRivalries(pairAll(pairing), sameWords);
    rewordings = findRewordings(pairing);
  }
  pairing = withNotesInTheirTasks(pairing);
  for (const { now } of [...rivalries, ...rewordings]) pairing.guessed.add(now);
  for (const { old, rivals } of rewordings) pairing.rewordings.set(old, rivals);
  return pairing;
}
