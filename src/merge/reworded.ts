// Pairs parts that have no id and whose text changed. A line that was reworded looks just like one that was
// deleted and another written in its place, so a pair that rests on little is marked as doubtful.
import type { Key, Pairing } from "./pairing.ts";
import type { Part } from "./parts.ts";

/** Comparing every pair is only worth it among a few. */
const MAX_PAIRS = 40_000;
const ALIKE_IN_PLACE = 0.5;
const ALIKE_ELSEWHERE = 0.75;

export const childNames: Key = ({ children }) => children.map(({ name }) => name).join("\0") || undefined;

const sort = (part: Part): string => `${part.kind} ${part.task?.values.created}`;

/** The Dice coefficient. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const value of a) if (b.has(value)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}

interface Traits {
  readonly part: Part;
  readonly letterPairs: ReadonlySet<string>;
  readonly words: readonly string[];
  readonly children: ReadonlySet<string>;
}

function traitsOf(part: Part): Traits {
  const text = ` ${part.name.toLowerCase()} `;
  return {
    part,
    letterPairs: new Set(Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2))),
    words: text.match(/[\p{L}\p{N}]+/gu) ?? [],
    children: new Set(part.children.map(({ name }) => name)),
  };
}

/** Whether words were only added, or only taken out. */
function isExtension(a: Traits, b: Traits): boolean {
  const [fewer, more] = a.words.length < b.words.length ? [a, b] : [b, a];
  return a.part.kind !== "text" && fewer.words.length > 0 && fewer.words.every((w) => more.words.includes(w));
}

function pairAlike(pairing: Pairing, [old, now]: [Part[], Part[]], isInPlace: boolean): void {
  if (old.length * now.length > MAX_PAIRS) return;
  const later = now.map(traitsOf);
  const pairs = old.map(traitsOf).flatMap((a) =>
    later.flatMap((b) => {
      const letters = overlap(a.letterPairs, b.letterPairs);
      const grew = isExtension(a, b);
      const score = letters + Number(grew) / 4 + overlap(a.children, b.children) / (isInPlace ? 1 : 4);
      return score >= (isInPlace ? ALIKE_IN_PLACE : ALIKE_ELSEWHERE) ? [{ a, b, score, grew }] : [];
    }),
  );
  for (const { a, b, grew } of pairs.sort((one, other) => other.score - one.score)) {
    pairing.link(a.part, b.part, !isInPlace && !grew);
  }
}

/** Names the place of a part by its parent and its nearest paired sibling, looking up (-1) or down (1). */
function placeKey(pairing: Pairing, step: 1 | -1, isGone: (part: Part) => boolean): Key {
  const places = new Map<Part, string>();
  return (part) => {
    const { parent } = part;
    const home = parent && pairing.inBase(parent);
    if (!home || !isGone(part)) return undefined;
    if (!places.has(part)) {
      let anchor: Part | undefined;
      for (const child of step < 0 ? parent.children : parent.children.toReversed()) {
        const pair = pairing.pairOf(child);
        if (pair?.parent && pairing.inBase(pair.parent) === home) anchor = pairing.inBase(child);
        else places.set(child, `${home.index} ${anchor?.index}`);
      }
    }
    return `${places.get(part)} ${sort(part)}`;
  };
}

export function pairReworded(pairing: Pairing): void {
  // What still has a namesake in the other version is more likely to have moved.
  const namesakes = pairing.candidates((part) => `${sort(part)} ${part.name}`);
  const isNotAmong = (parts: Part[]): ((part: Part) => boolean) => {
    const set = new Set(parts);
    return (part) => !set.has(part) && !pairing.isNamedInBase(part);
  };
  const isGone = isNotAmong(namesakes.flat(2));
  // Of more twins than the other version has, some must be gone.
  const mayBeGone = isNotAmong(
    namesakes.flatMap(([old, now]) => [
      ...(old.length > now.length ? [] : old),
      ...(now.length > old.length ? [] : now),
    ]),
  );
  for (const step of [-1, 1] as const) {
    for (const group of pairing.candidates(placeKey(pairing, step, mayBeGone)))
      pairAlike(pairing, group, true);
  }
  for (const step of [-1, 1] as const) {
    for (const [old, now] of pairing.candidates(placeKey(pairing, step, isGone))) {
      if (old.length !== now.length) continue;
      for (const [rank, part] of old.entries()) {
        const other = now[rank];
        // A section with another title and other content is another section.
        if (!other || (part.kind === "section" && part.children.length > 0)) continue;
        pairing.link(part, other, true);
      }
    }
  }
}

export function pairRewordedAndMoved(pairing: Pairing): void {
  const key: Key = (part) => (pairing.isNamedInBase(part) ? undefined : sort(part));
  const holding: Key = (part) =>
    key(part) && part.head && childNames(part) && `${key(part)} ${childNames(part)}`;
  for (const group of pairing.candidates(key)) pairAlike(pairing, group, false);
  pairing.pair(holding, "single", true);
}
