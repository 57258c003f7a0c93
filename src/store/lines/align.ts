// Says which line of a later text is which line of an earlier one. A diff picks any of two equal lines;
// this leaves a line unmatched unless something tells it from its twins.
import type { Line } from "../../text/lines.ts";
import { difference } from "../../text/splice.ts";
import { isBlank, NONE, parentsOf } from "./outline.ts";

/** For each earlier line, the index of the later line that it became, or `NONE`. */
export type Matches = readonly number[];

/** Lines with the same key are twins. */
export type Key = (text: string) => string;

/** Twins that differ by a tick or an indent are still easy to mistake for each other. */
export const looseKey: Key = (text) => text.trim().replace(/\[.?\]/u, "[]");

/** Comparing every pair of lines is only worth it in a small gap. */
const MAX_PAIRS = 2500;

interface Side {
  readonly lines: readonly Line[];
  /** Each line's counterpart on the other side. */
  readonly other: number[];
  readonly key: (index: number) => string;
}

/** Unmatched lines of the earlier and the later text. */
type Gap = readonly [number[], number[]];

export function invert(matches: Matches, length: number): number[] {
  const inverse = new Array<number>(length).fill(NONE);
  matches.forEach((to, from) => {
    if (to !== NONE) inverse[to] = from;
  });
  return inverse;
}

function side(lines: readonly Line[], other: number[], key: Key): Side {
  const keys = new Array<string | undefined>(lines.length);
  return { lines, other, key: (index) => (keys[index] ??= key(lines[index]?.text ?? "")) };
}

function link(old: Side, now: Side, from: number | undefined, to: number | undefined): void {
  if (from === undefined || to === undefined) return;
  old.other[from] = to;
  now.other[to] = from;
}

function unmatched({ other }: Side): number[] {
  const indexes: number[] = [];
  for (let at = other.indexOf(NONE); at !== -1; at = other.indexOf(NONE, at + 1)) indexes.push(at);
  return indexes;
}

function withText({ lines }: Side, indexes: readonly number[]): number[] {
  return indexes.filter((index) => !isBlank(lines[index]));
}

function group(indexes: readonly number[], key: (index: number) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const index of indexes) {
    const name = key(index);
    if (!groups.get(name)?.push(index)) groups.set(name, [index]);
  }
  return groups;
}

/** Matches twins in order where both sides have the same number of them, and no more than `most`. */
function matchEqual(old: Side, now: Side, [from, to]: Gap, most: number): void {
  const later = group(withText(now, to), now.key);
  for (const [key, twins] of group(withText(old, from), old.key)) {
    const found = later.get(key);
    if (found?.length !== twins.length || twins.length > most) continue;
    for (const [rank, index] of twins.entries()) link(old, now, index, found[rank]);
  }
}

/** The unmatched lines from `start` on, in the direction of `step`. */
function runFrom({ other }: Side, start: number, step = 1): number[] {
  const run: number[] = [];
  for (let index = start; other[index] === NONE; index += step) run.push(index);
  return run;
}

/** The runs of unmatched lines that lie between the same two matched lines in both texts. */
function gaps(old: Side, now: Side): Gap[] {
  return unmatched(old).flatMap((start): Gap[] => {
    const above = start === 0 ? -1 : (old.other[start - 1] ?? NONE);
    if (start > 0 && above === NONE) return [];
    const [from, to] = [runFrom(old, start), runFrom(now, above + 1)];
    const below = old.other[start + from.length] ?? now.lines.length;
    return to.length > 0 && below === above + 1 + to.length ? [[from, to]] : [];
  });
}

/** Tells twins apart by the line or heading that they stand under, wherever that has gone. */
function matchUnderParents(old: Side, now: Side): void {
  const [from, to] = [withText(old, unmatched(old)), withText(now, unmatched(now))];
  const keys = new Set(to.map(now.key));
  if (!from.some((index) => keys.has(old.key(index)))) return;
  const [oldParents, newParents] = [parentsOf(old.lines, true), parentsOf(now.lines, true)];
  const later = group(to, (index) => `${newParents[index]} ${now.key(index)}`);
  // Groups come in file order, so a parent that is a twin itself is settled before its children.
  for (const [index = NONE, twin] of group(from, (at) => `${oldParents[at]} ${old.key(at)}`).values()) {
    const parent = old.other[oldParents[index] ?? NONE] ?? NONE;
    const found = later.get(`${parent} ${old.key(index)}`);
    if (parent !== NONE && twin === undefined && found?.length === 1) link(old, now, index, found[0]);
  }
}

/** The share of the longer text that is common to the start or the end of both. */
function likeness(one: string, other: string): number {
  const [{ start, end } = { start: 0, end: 0 }] = difference(one, other);
  return (one.length - (end - start)) / Math.max(one.length, other.length);
}

/** Matches lines that were edited where they stand. Twins that are still in doubt stay unmatched. */
function matchEdited(old: Side, now: Side, gap: Gap): void {
  const [from, to] = [withText(old, gap[0]), withText(now, gap[1])];
  const keys = new Set(to.map(now.key));
  if (from.some((index) => keys.has(old.key(index)))) return;
  if (from.length === to.length) {
    for (const [rank, index] of from.entries()) link(old, now, index, to[rank]);
  } else if (from.length * to.length <= MAX_PAIRS) {
    const pairs = from.flatMap((a) => to.map((b) => ({ a, b, score: likeness(old.key(a), now.key(b)) })));
    for (const { a, b, score } of pairs.sort((one, other) => other.score - one.score)) {
      if (score >= 0.4 && old.other[a] === NONE && now.other[b] === NONE) link(old, now, a, b);
    }
  }
}

/** One blank line is as good as another, so each goes with a matched neighbour. */
function matchBlanks(old: Side, now: Side): void {
  for (const step of [1, -1]) {
    const indexes = step === 1 ? unmatched(old) : unmatched(old).reverse();
    for (const index of indexes) {
      const neighbour = old.other[index - step];
      if (neighbour === NONE || !isBlank(old.lines[index])) continue;
      const edge = step === 1 ? 0 : now.lines.length - 1;
      const to = neighbour === undefined ? edge : neighbour + step;
      if (now.other[to] === NONE && isBlank(now.lines[to])) link(old, now, index, to);
    }
  }
}

/** Completes the `known` matches, from the surest evidence to the weakest. */
export function align(earlier: readonly Line[], later: readonly Line[], key: Key, known?: Matches): Matches {
  const old = side(earlier, known ? [...known] : earlier.map(() => NONE), key);
  const now = side(later, invert(old.other, later.length), key);
  const matchUnique = (): void => matchEqual(old, now, [unmatched(old), unmatched(now)], 1);
  matchUnique();
  matchUnderParents(old, now);
  for (const gap of gaps(old, now)) matchEqual(old, now, gap, Infinity);
  matchUnique();
  for (const gap of gaps(old, now)) matchEdited(old, now, gap);
  matchBlanks(old, now);
  return old.other;
}
