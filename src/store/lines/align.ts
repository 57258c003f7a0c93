// Says which line of a later text is which line of an earlier one, even if it was moved or edited. A diff picks
// any of two equal lines, which would let undo change the wrong task. Equal lines are called twins here,
// such as `- [ ] Test` under both Login and Billing. A twin stays unmatched unless something tells it from the others.
import { groupBy } from "../../text/group.ts";
import type { Line } from "../../text/lines.ts";
import { invertMatches, type Matches, NO_MATCH } from "../../text/match.ts";
import { difference } from "../../text/splice.ts";
import { isEmptyLine, type LineSyntax, ownerLines } from "./outline.ts";

/** Comparing every pair of lines is only worth it in a small gap. */
const MAX_PAIRS = 2500;

/** How much of two lines must be the same for one to pass as an edit of the other. */
const LEAST_LIKENESS = 0.4;

/** One of the two texts, and what has been matched so far. */
interface AlignedText {
  readonly syntax: LineSyntax;
  readonly lines: readonly Line[];
  /** For each line, the index of its counterpart in the other text. */
  readonly counterparts: number[];
  readonly keyAt: (index: number) => string;
}

/** The indexes of some unmatched lines of the earlier text, and of the later one. */
type UnmatchedLines = readonly [number[], number[]];

function alignedText(syntax: LineSyntax, lines: readonly Line[], counterparts: number[]): AlignedText {
  // Most lines are matched before this begins, so a key is only worked out when it is needed.
  const keys = new Array<string | undefined>(lines.length);
  const keyAt = (index: number): string => (keys[index] ??= syntax.keyOf(lines[index]?.text ?? ""));
  return { syntax, lines, counterparts, keyAt };
}

function pair(old: AlignedText, now: AlignedText, from: number | undefined, to: number | undefined): void {
  if (from === undefined || to === undefined) return;
  old.counterparts[from] = to;
  now.counterparts[to] = from;
}

function unmatched({ counterparts }: AlignedText): number[] {
  const indexes: number[] = [];
  for (let at = counterparts.indexOf(NO_MATCH); at !== -1; at = counterparts.indexOf(NO_MATCH, at + 1)) {
    indexes.push(at);
  }
  return indexes;
}

function withText({ syntax, lines }: AlignedText, indexes: readonly number[]): number[] {
  return indexes.filter((index) => !isEmptyLine(syntax, lines[index]));
}

/** Matches equal lines in order, if both texts have the same number of them and that number is at most `most`. */
function matchEqual(old: AlignedText, now: AlignedText, [from, to]: UnmatchedLines, most: number): void {
  const later = groupBy(withText(now, to), now.keyAt);
  for (const [key, twins] of groupBy(withText(old, from), old.keyAt)) {
    const found = later.get(key);
    if (found?.length !== twins.length || twins.length > most) continue;
    for (const [rank, index] of twins.entries()) pair(old, now, index, found[rank]);
  }
}

/** The unmatched lines from `start` up to the next matched one. */
function unmatchedRun({ counterparts }: AlignedText, start: number): number[] {
  const run: number[] = [];
  for (let index = start; counterparts[index] === NO_MATCH; index++) run.push(index);
  return run;
}

/** The runs of unmatched lines that lie between the same two matched lines in both texts. */
function gaps(old: AlignedText, now: AlignedText): UnmatchedLines[] {
  return unmatched(old).flatMap((start): UnmatchedLines[] => {
    const isFirstOfRun = start === 0 || old.counterparts[start - 1] !== NO_MATCH;
    if (!isFirstOfRun) return [];
    const laterStart = start === 0 ? 0 : (old.counterparts[start - 1] ?? 0) + 1;
    const [from, to] = [unmatchedRun(old, start), unmatchedRun(now, laterStart)];
    const laterEnd = old.counterparts[start + from.length] ?? now.lines.length;
    return to.length > 0 && laterEnd === laterStart + to.length ? [[from, to]] : [];
  });
}

/** Tells twins apart by their owner: the `Test` under Login is still the one under Login, wherever Login has moved. */
function matchUnderOwners(old: AlignedText, now: AlignedText): void {
  const [from, to] = [withText(old, unmatched(old)), withText(now, unmatched(now))];
  const keys = new Set(to.map(now.keyAt));
  if (!from.some((index) => keys.has(old.keyAt(index)))) return;
  const [oldOwners, newOwners] = [ownerLines(old.syntax, old.lines), ownerLines(now.syntax, now.lines)];
  const earlier = groupBy(from, (index) => `${oldOwners[index]} ${old.keyAt(index)}`);
  const later = groupBy(to, (index) => `${newOwners[index]} ${now.keyAt(index)}`);
  // Groups come in file order, so an owner that is a twin itself is matched before the lines under it.
  for (const [index = NO_MATCH, twin] of earlier.values()) {
    const owner = old.counterparts[oldOwners[index] ?? NO_MATCH] ?? NO_MATCH;
    const found = later.get(`${owner} ${old.keyAt(index)}`);
    if (owner !== NO_MATCH && twin === undefined && found?.length === 1) pair(old, now, index, found[0]);
  }
}

/** The common start and end of two texts, as a share of the longer: 0.875 for `Buy milk` and `Buy silk`. */
function likeness(one: string, other: string): number {
  const [{ start, end } = { start: 0, end: 0 }] = difference(one, other);
  return (one.length - (end - start)) / Math.max(one.length, other.length);
}

/**
 * Matches lines that were edited where they stand. A gap is left alone if it still has equal lines, whose match is
 * in doubt.
 */
function matchEdited(old: AlignedText, now: AlignedText, gap: UnmatchedLines): void {
  const [from, to] = [withText(old, gap[0]), withText(now, gap[1])];
  const keys = new Set(to.map(now.keyAt));
  if (from.some((index) => keys.has(old.keyAt(index)))) return;
  if (from.length === to.length) {
    for (const [rank, index] of from.entries()) pair(old, now, index, to[rank]);
  } else if (from.length * to.length <= MAX_PAIRS) {
    const pairs = from.flatMap((a) => to.map((b) => ({ a, b, score: likeness(old.keyAt(a), now.keyAt(b)) })));
    for (const { a, b, score } of pairs.sort((one, other) => other.score - one.score)) {
      const areFree = old.counterparts[a] === NO_MATCH && now.counterparts[b] === NO_MATCH;
      if (areFree && score >= LEAST_LIKENESS) pair(old, now, a, b);
    }
  }
}

/** One empty line is as good as another, so each goes with a matched neighbour: the one above, else the one below. */
function matchEmptyLines(old: AlignedText, now: AlignedText): void {
  for (const step of [1, -1]) {
    const indexes = step === 1 ? unmatched(old) : unmatched(old).reverse();
    for (const index of indexes) {
      const neighbour = old.counterparts[index - step];
      if (neighbour === NO_MATCH || !isEmptyLine(old.syntax, old.lines[index])) continue;
      const edge = step === 1 ? 0 : now.lines.length - 1;
      const to = neighbour === undefined ? edge : neighbour + step;
      if (now.counterparts[to] === NO_MATCH && isEmptyLine(now.syntax, now.lines[to]))
        pair(old, now, index, to);
    }
  }
}

/** For each earlier line, the later line that it became. It completes `known`, using the surest evidence first. */
export function alignLines(
  syntax: LineSyntax,
  earlier: readonly Line[],
  later: readonly Line[],
  known?: Matches,
): Matches {
  const old = alignedText(syntax, earlier, known ? [...known] : earlier.map(() => NO_MATCH));
  const now = alignedText(syntax, later, invertMatches(old.counterparts, later.length));
  const matchUnique = (): void => matchEqual(old, now, [unmatched(old), unmatched(now)], 1);
  matchUnique();
  matchUnderOwners(old, now);
  for (const gap of gaps(old, now)) matchEqual(old, now, gap, Infinity);
  // A line whose twins have all been matched by now is unique among those that are left.
  matchUnique();
  for (const gap of gaps(old, now)) matchEdited(old, now, gap);
  matchEmptyLines(old, now);
  return old.counterparts;
}
