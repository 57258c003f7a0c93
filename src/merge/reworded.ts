// Pairs parts that have no id and whose text changed. A line that was reworded looks just like one that was
// deleted with another written in its place, so a pair that rests on little is marked as a guess.
import { wordsAfterLabel } from "../tasks/line/labels.ts";
import { turnOf } from "../tasks/view/whole-notes.ts";
import { onceForEach } from "../text/once.ts";
import type { PairingKey, PartPairing } from "./pairing.ts";
import { type MergePart, partsDirectlyIn } from "./parts.ts";

/** Each old candidate is compared with each new one. A group that needs more comparisons than this is left unpaired. */
export const MAX_COMPARISONS = 40_000;
/** The scores from which two parts count as one. A part that also moved needs more. */
const ALIKE_IN_PLACE = 0.5;
const ALIKE_ELSEWHERE = 0.75;

export const childWords: PairingKey = (part) =>
  partsDirectlyIn(part)
    .map(({ words }) => words)
    .join("\0") || undefined;

/**
 * Parts of two categories are not paired as rewordings or twins. A task with another ➕ date is another task. The
 * archive repeats the headings that its tasks came from, and its "Now" is not the "Now" outside it.
 */
export function categoryOf({ kind, task, margin, archiveLevel, zone }: MergePart): string {
  const belongsToItem = margin.path.length > 0;
  return `${kind} ${zone} ${belongsToItem ? task?.values.created : archiveLevel}`;
}

/** The Dice coefficient: 0 for two sets that share nothing, and 1 for equal ones. */
function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const value of a) if (b.has(value)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}

/** What a part is compared by, worked out once. */
interface PartFingerprint {
  readonly part: MergePart;
  readonly letterPairs: ReadonlySet<string>;
  readonly words: readonly string[];
  readonly children: ReadonlySet<string>;
}

function letterPairsOf(name: string): Set<string> {
  const text = ` ${name.toLowerCase()} `;
  return new Set(Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2)));
}

/** How alike two descriptions are, up to 1. It is 0 if one can hardly be a rewording of the other. */
export function likeness(one: string, other: string): number {
  const score = similarity(letterPairsOf(one), letterPairsOf(other));
  return score >= ALIKE_IN_PLACE ? score : 0;
}

function fingerprintOf(part: MergePart): PartFingerprint {
  // Markers such as `[P] [US1]` are on many tasks, so they are no sign of likeness.
  const text = part.task ? wordsAfterLabel(part.words) : part.words;
  return {
    part,
    letterPairs: letterPairsOf(text),
    words: text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [],
    children: new Set(partsDirectlyIn(part).map(({ words }) => words)),
  };
}

function onlyAddsOrDropsWords(a: PartFingerprint, b: PartFingerprint): boolean {
  const [fewer, more] = a.words.length < b.words.length ? [a, b] : [b, a];
  return (
    a.part.kind !== "text" && fewer.words.length > 0 && fewer.words.every((word) => more.words.includes(word))
  );
}

const knownFingerprint = onceForEach(fingerprintOf);

/** As "Write tests" and "Write tests for login" are, and "Add the login form" and "Add the signup form" are not. */
export function areNearlyAlike(one: MergePart, other: MergePart): boolean {
  const [a, b] = [knownFingerprint(one), knownFingerprint(other)];
  return onlyAddsOrDropsWords(a, b) || similarity(a.letterPairs, b.letterPairs) >= ALIKE_ELSEWHERE;
}

/** Pairs the most similar candidates first. */
function pairAlike(pairing: PartPairing, [old, now]: [MergePart[], MergePart[]], isInPlace: boolean): void {
  if (old.length * now.length > MAX_COMPARISONS) return;
  const inSide = now.map(fingerprintOf);
  const pairs = old.map(fingerprintOf).flatMap((a) =>
    inSide.flatMap((b) => {
      const keepsWords = onlyAddsOrDropsWords(a, b);
      const score =
        similarity(a.letterPairs, b.letterPairs) +
        Number(keepsWords) / 4 +
        similarity(a.children, b.children) / (isInPlace ? 1 : 4);
      return score >= (isInPlace ? ALIKE_IN_PLACE : ALIKE_ELSEWHERE) ? [{ a, b, score, keepsWords }] : [];
    }),
  );
  for (const { a, b, keepsWords } of pairs.sort((one, other) => other.score - one.score)) {
    const holdsOtherThings =
      a.children.size > 0 && b.children.size > 0 && similarity(a.children, b.children) === 0;
    pairing.link(a.part, b.part, keepsWords || (isInPlace && !holdsOtherThings) ? "found" : "guessed");
  }
}

/** Parts get one key if they fill the same gap: under one parent, and below (-1) or above (1) one paired sibling. */
function gapKey(pairing: PartPairing, step: 1 | -1, isCandidate: (part: MergePart) => boolean): PairingKey {
  const places = new Map<MergePart, string>();
  return (part) => {
    const { parent } = part;
    const home = parent && pairing.inBase(parent);
    if (!home || !isCandidate(part)) return undefined;
    if (!places.has(part)) {
      let anchor: MergePart | undefined;
      for (const child of step < 0 ? parent.children : parent.children.toReversed()) {
        const partner = pairing.partnerOf(child);
        if (partner?.parent && pairing.inBase(partner.parent) === home) anchor = pairing.inBase(child);
        else places.set(child, `${home.index} ${anchor?.index}`);
      }
    }
    return `${places.get(part)} ${categoryOf(part)}`;
  };
}

export function pairReworded(pairing: PartPairing): void {
  const isNotAmong = (parts: MergePart[]): ((part: MergePart) => boolean) => {
    const set = new Set(parts);
    return (part) => !set.has(part) && !pairing.isBaseTaskWithId(part);
  };
  // A part that still has a namesake in the other version is more likely to have moved than to have been reworded.
  const namesakes = pairing.candidates((part) => `${categoryOf(part)} ${part.words}`);
  const hasNoNamesake = isNotAmong(namesakes.flat(2));
  // But if the base has two "Test" left and the side one, only one can have moved, and either may have been reworded.
  const mayBeReworded = isNotAmong(
    namesakes.flatMap(([old, now]) => [
      ...(old.length > now.length ? [] : old),
      ...(now.length > old.length ? [] : now),
    ]),
  );
  for (const step of [-1, 1] as const) {
    for (const group of pairing.candidates(gapKey(pairing, step, mayBeReworded))) {
      pairAlike(pairing, group, true);
    }
  }
  // What is left has nothing in common but its place.
  for (const step of [-1, 1] as const) {
    for (const [old, now] of pairing.candidates(gapKey(pairing, step, hasNoNamesake))) {
      if (old.length !== now.length) continue;
      for (const [at, part] of old.entries()) {
        // A section or a caption with other words and other content is another place. A task with
        // other words and another label is another task, and a note is no task.
        const isOfOneKind = part.label === now[at]?.label && !part.task === !now[at]?.task;
        const canBeOverwritten = part.head ? isOfOneKind : part.children.length === 0;
        if (canBeOverwritten) pairing.link(part, now[at], "guessed");
      }
    }
  }
}

export function pairRewordedAndMoved(pairing: PartPairing, kind?: MergePart["kind"]): void {
  // Any two short questions look alike by their first word, so one with other words in another place is a new one.
  const isTurn = ({ task, words }: MergePart): boolean => !task && Boolean(turnOf(words));
  // Tasks and notes are kept apart, or the task "Review" would become a note "needs review" under another.
  const category: PairingKey = (part) =>
    pairing.isBaseTaskWithId(part) || isTurn(part) || (kind && part.kind !== kind)
      ? undefined
      : `${categoryOf(part)} ${!part.task}`;
  const sameChildren: PairingKey = (part) =>
    category(part) && part.head && childWords(part) && `${category(part)} ${childWords(part)}`;
  for (const group of pairing.candidates(category)) pairAlike(pairing, group, false);
  pairing.pair(sameChildren, "guessed");
}
