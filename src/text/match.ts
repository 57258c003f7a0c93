// A plain diff: which lines of one text are which lines of another. It takes lists of anything that `===` compares, so
// words and ids work too. Undo has a stricter matcher in `store/lines/align.ts`, and the merge uses diff3 for prose.
import { diffArrays } from "diff";
import { bomLength } from "./lines.ts";
import { longestIncreasing } from "./order.ts";
import { type Splice, tighten } from "./splice.ts";

/** In place of an index: the other list has no such item. */
export const NO_MATCH = -1;

/** For each item of one list, its index in another list, or `NO_MATCH`. */
export type Matches = readonly number[];

/** The old items from `oldStart` up to `oldEnd` gave way to the new items from `newStart` up to `newEnd`. */
export interface ChangedRange {
  readonly oldStart: number;
  readonly oldEnd: number;
  readonly newStart: number;
  readonly newEnd: number;
}

/** An exact diff takes time in the square of the number of edits, so it gives up after this many. */
const MAX_EDITS = 300;

/** The same matches as seen from the other list, which has `length` items. */
export function invertMatches(matches: Matches, length: number): number[] {
  const inverse = new Array<number>(length).fill(NO_MATCH);
  matches.forEach((to, from) => {
    if (to !== NO_MATCH) inverse[to] = from;
  });
  return inverse;
}

/** `matches` with `NO_MATCH` for the items that moved. As few as possible are taken to have moved. */
export function unmoved(matches: Matches): number[] {
  const kept = matches.map(() => NO_MATCH);
  const indexes = matches.map((_, from) => from);
  for (const from of longestIncreasing(indexes, (at) => matches[at] as number))
    kept[from] = matches[from] as number;
  return kept;
}

/**
 * The anchors of some lists are the items that every list has exactly once, and in the same order. They are all
 * but sure to correspond, as in a patience diff. Each is given as its index in every list.
 */
function findAnchors<Value>(lists: readonly (readonly Value[])[]): number[][] {
  const onlyPlaces = lists.map((list) => {
    const places = new Map<Value, number>();
    for (const [index, value] of list.entries()) places.set(value, places.has(value) ? NO_MATCH : index);
    return places;
  });
  let anchors = (lists[0] ?? [])
    .map((value) => onlyPlaces.map((places) => places.get(value) ?? NO_MATCH))
    .filter((indexes) => !indexes.includes(NO_MATCH));
  for (const list of lists.keys()) anchors = longestIncreasing(anchors, (indexes) => indexes[list] as number);
  return anchors;
}

/**
 * Cuts any number of lists before and after each item that all have exactly once, and in the same order. Each
 * stretch holds one slice of every list. This leaves only short stretches for a costly comparison to work on.
 */
export function splitAtAnchors<Value>(lists: readonly (readonly Value[])[]): Value[][][] {
  const cuts = [
    lists.map(() => 0),
    ...findAnchors(lists).flatMap((indexes) => [indexes, indexes.map((index) => index + 1)]),
  ];
  return cuts.map((cut, at) => lists.map((values, list) => values.slice(cut[list], cuts[at + 1]?.[list])));
}

/**
 * For each item of `after`, the index of the equal item of `before` that it continues. The indexes rise. As many as
 * possible are matched for up to a few hundred edits. Past that the matches are still right, but may be fewer.
 */
export function matchBackwards<Value>(before: readonly Value[], after: readonly Value[]): number[] {
  const sources = new Array<number>(after.length).fill(NO_MATCH);
  function match({ oldStart, oldEnd, newStart, newEnd }: ChangedRange): void {
    const bothHaveItems = (): boolean => oldStart < oldEnd && newStart < newEnd;
    while (bothHaveItems() && before[oldStart] === after[newStart]) sources[newStart++] = oldStart++;
    while (bothHaveItems() && before[oldEnd - 1] === after[newEnd - 1]) sources[--newEnd] = --oldEnd;
    if (!bothHaveItems()) return;

    const [old, now] = [before.slice(oldStart, oldEnd), after.slice(newStart, newEnd)];
    const parts = diffArrays(old, now, { maxEditLength: MAX_EDITS });
    if (parts) {
      for (const { added, removed, count } of parts) {
        if (added) newStart += count;
        else if (removed) oldStart += count;
        else for (let left = count; left > 0; left--) sources[newStart++] = oldStart++;
      }
      return;
    }
    // There are too many edits, so each stretch between two anchors is matched by itself.
    const anchors = findAnchors([old, now]).map(
      ([from = 0, to = 0]) => [oldStart + from, newStart + to] as const,
    );
    for (const [from, to] of anchors) {
      match({ oldStart, oldEnd: from, newStart, newEnd: to });
      sources[to] = from;
      [oldStart, newStart] = [from + 1, to + 1];
    }
    if (anchors.length > 0) match({ oldStart, oldEnd, newStart, newEnd });
  }
  match({ oldStart: 0, oldEnd: before.length, newStart: 0, newEnd: after.length });
  return sources;
}

/** Where two lists differ, in order, with at least one shared item between any two ranges. */
export function changedRanges<Value>(before: readonly Value[], after: readonly Value[]): ChangedRange[] {
  const ranges: ChangedRange[] = [];
  let [oldStart, newStart] = [0, 0];
  // The ends of both lists count as a last match.
  [...matchBackwards(before, after), before.length].forEach((oldEnd, newEnd) => {
    if (oldEnd === NO_MATCH) return;
    if (oldStart < oldEnd || newStart < newEnd) ranges.push({ oldStart, oldEnd, newStart, newEnd });
    oldStart = oldEnd + 1;
    newStart = newEnd + 1;
  });
  return ranges;
}

/** Each line with its ending. A byte order mark belongs to the file, so it is no part of the first line. */
export function wholeLines(text: string): string[] {
  return text.slice(bomLength(text)).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/**
 * The splices that turn one text into the other, each no larger than what changed in its lines.
 *
 * A caller that knows which line became which passes `matches`: for each line of `before`, its index in `after`.
 * Matched lines need not be equal or in order. Each that did not move is edited where it stands.
 */
export function splicesBetween(before: string, after: string, matches?: Matches): Splice[] {
  const [old, now] = [wholeLines(before), wholeLines(after)];
  const kept = matches ? invertMatches(unmoved(matches), now.length) : matchBackwards(old, now);

  const splices: Splice[] = [];
  // The next old line to account for, its offset, and the new text that is waiting to be written there.
  let [next, offset, waiting] = [0, bomLength(before), after.slice(0, bomLength(after))];
  let start = 0;
  const replaceUpTo = (line: number, text: string): void => {
    for (; next < line; next++) offset += (old[next] as string).length;
    if (before.slice(start, offset) !== text) splices.push({ start, end: offset, text });
    start = offset;
  };
  for (const [to, line] of now.entries()) {
    const from = kept[to] as number;
    if (from === NO_MATCH) waiting += line;
    else {
      replaceUpTo(from, waiting);
      replaceUpTo(from + 1, line);
      waiting = "";
    }
  }
  replaceUpTo(old.length, waiting);
  return tighten(before, splices);
}
