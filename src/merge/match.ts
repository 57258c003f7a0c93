// Says which part of a side is which part of the base, going from the surest evidence to the weakest.
// `doubts.ts` then says which of those pairs a status may be passed along.
import { FIELD_NAMES, FIELDS } from "../tasks/line/fields.ts";
import { onceForEach } from "../text/once.ts";
import { movingDatesOf, type PairingKey, PartPairing } from "./pairing.ts";
import { essentialWordsOf, type MergePart } from "./parts.ts";
import { categoryOf, childWords, pairReworded, pairRewordedAndMoved } from "./reworded.ts";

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
const sameWords: PairingKey = (part) => `${categoryOf(part)} ${essentialWordsOf(part)}`;
const box: PairingKey = ({ task }) => task?.symbol ?? "";
const recurringDates: PairingKey = ({ task }) => task?.values.recurrence && movingDatesOf(task);

/** The fields that stay as they are through a tick and through a renumbering. */
const LASTING_FIELDS = FIELD_NAMES.filter((name) => FIELDS[name].parameter && name !== "dependsOn");

/** Those fields, and the lines right under an item's first. A bare item has no key. */
const details: PairingKey = ({ head, task, lines }) =>
  head &&
  ([...LASTING_FIELDS.map((name) => task?.values[name]), ...lines.map(({ inner }) => inner.trim())].join(
    "",
  ) ||
    undefined);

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

/** A label tells twins apart, unless a label went to or from their words, which shows that they were renumbered. */
function steadyLabel({ base, side }: PartPairing): PairingKey {
  const holders = new Map(base.filter(({ label }) => label).map((part) => [part.label, part]));
  const renumbered = new Set<string>();
  for (const now of side) {
    const old = holders.get(now.label);
    if (old && old.words !== now.words) renumbered.add(essentialWordsOf(old)).add(essentialWordsOf(now));
  }
  return (part) => (part.label && !renumbered.has(essentialWordsOf(part)) ? part.label : undefined);
}

/** Twins that no clue tells apart are paired in file order, those with the same box first. */
function guessAmong(pairing: PartPairing, twins: PairingKey): void {
  pairing.pair(all(twins, box), "always", "guessed");
  pairing.pair(twins, "always", "guessed");
}

/** Pairs the parts that kept their words and their place. Twins go by what they hold, and then by where they stand. */
function pairInPlace(pairing: PartPairing, label: PairingKey): void {
  // A place that has no pair yet is known by its words.
  const place = (part: MergePart): string => {
    const around = part.kind === "text" ? part.parent : pairing.placeOf(part);
    return around ? String(pairing.inBase(around)?.index ?? `${place(around)}\0${around.words}`) : "";
  };
  const twins = all(sameWords, place);
  pairing.pair(twins, "only-one");
  for (const clue of [childWords, recurringDates, details, label]) pairing.pair(all(twins, clue), "only-one");
  // A twin that left with its subtasks must not be taken for one that stayed.
  pairing.pair(all(sameWords, childWords, box), "only-one");
  for (const clues of [[wordsAbove, wordsBelow], [], [box], [wordsAbove], [wordsBelow], []]) {
    pairing.pair(all(twins, ...clues), "equally-many");
  }
  guessAmong(pairing, twins);
}

function pairMoved(pairing: PartPairing): void {
  for (const clues of [[childWords], [details], []]) pairing.pair(all(sameWords, ...clues), "only-one");
  guessAmong(pairing, sameWords);
  // A task that got or lost its date of creation.
  pairing.pair((part) => part.head && part.words, "only-one");
}

/** Pairing a parent can settle its children, so this goes on until a round finds nothing new. */
function pairLocally(pairing: PartPairing, label: PairingKey): void {
  for (let round = 0, known = -1; round < MAX_ROUNDS && known < pairing.origins.size; round++) {
    known = pairing.origins.size;
    pairInPlace(pairing, label);
    pairReworded(pairing);
  }
}

export function matchParts(base: readonly MergePart[], side: readonly MergePart[]): PartPairing {
  const pairing = new PartPairing(base, side);
  pairing.pair(({ id }) => id, "only-one");
  // When an edit writes an id into a line, it uses the handle that the line had.
  const handles = new Map(base.map((part) => [part.handle, part]));
  for (const part of side) {
    const old = part.id === undefined ? undefined : handles.get(part.id);
    if (old) pairing.link(old, part);
  }
  pairing.pair(exactWords, "only-one");
  const label = steadyLabel(pairing);
  pairLocally(pairing, label);
  pairMoved(pairing);
  pairRewordedAndMoved(pairing);
  pairLocally(pairing, label);
  return pairing;
}
