// Where two sequences differ. Words, lines and sibling nodes are all compared with this.

import { diffArrays } from "diff";
import { joinLines, splitLines } from "../text/lines.ts";
import { unmovedIndexes } from "../text/order.ts";
import { type Splice, tighten } from "../text/splice.ts";

/** Items `from` up to `to` of the old sequence became items `start` up to `end` of the new one. */
export interface Hunk {
  readonly from: number;
  readonly to: number;
  readonly start: number;
  readonly end: number;
}

/** An exact diff takes time in the square of the number of edits. Past this many, unique items anchor it. */
const MAX_EDITS = 300;

export function hunks<Item>(before: readonly Item[], after: readonly Item[]): Hunk[] {
  const within = ({ from, to, start, end }: Hunk): Hunk[] => {
    while (from < to && start < end && before[from] === after[start]) [from, start] = [from + 1, start + 1];
    while (from < to && start < end && before[to - 1] === after[end - 1]) [to, end] = [to - 1, end - 1];
    if (from === to && start === end) return [];
    const whole = { from, to, start, end };
    if (from === to || start === end) return [whole];
    const [left, right] = [before.slice(from, to), after.slice(start, end)];
    const exact = exactHunks(left, right);
    const found = exact ?? anchoredHunks(left, right);
    const shifted = found.map((hunk) => ({
      from: from + hunk.from,
      to: from + hunk.to,
      start: start + hunk.start,
      end: start + hunk.end,
    }));
    return exact || found.length === 1 ? shifted : shifted.flatMap(within);
  };
  return within({ from: 0, to: before.length, start: 0, end: after.length });
}

function exactHunks<Item>(before: Item[], after: Item[]): Hunk[] | undefined {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const found: Hunk[] = [];
  let [from, start] = [0, 0];
  for (const { added, removed, count } of changes) {
    const [to, end] = [added ? from : from + count, removed ? start : start + count];
    if (added || removed) {
      const last = found.at(-1);
      const opened = last?.to === from && last.end === start ? found.pop() : undefined;
      found.push({ from: opened?.from ?? from, to, start: opened?.start ?? start, end });
    }
    [from, start] = [to, end];
  }
  return found;
}

/** The stretches between the items that occur once on each side, in the same order. */
function anchoredHunks<Item>(before: Item[], after: Item[]): Hunk[] {
  const places = (items: Item[]): Map<Item, number> => {
    const map = new Map<Item, number>();
    for (const [index, item] of items.entries()) map.set(item, map.has(item) ? -1 : index);
    return map;
  };
  const [old, now] = [places(before), places(after)];
  const sources = after.map((item) => (now.get(item) === -1 ? -1 : (old.get(item) ?? -1)));
  let [from, start] = [0, 0];
  return [...unmovedIndexes(sources), after.length].map((end) => {
    const hunk = { from, to: sources[end] ?? before.length, start, end };
    [from, start] = [hunk.to + 1, end + 1];
    return hunk;
  });
}

/** For each item of `after`, the index of the item of `before` that it continues, or -1. */
export function carriedOver<Item>(before: readonly Item[], after: readonly Item[]): number[] {
  const sources: number[] = [];
  let next = 0;
  for (const { to, start, end } of hunks(before, after)) {
    while (sources.length < start) sources.push(next++);
    while (sources.length < end) sources.push(-1);
    next = to;
  }
  while (sources.length < after.length) sources.push(next++);
  return sources;
}

/** The splices from one text to the other, each no larger than what changed in its lines. */
export function splicesBetween(before: string, after: string): Splice[] {
  const linesOf = (text: string): string[] => splitLines(text).map((line) => joinLines([line]));
  const [old, now] = [linesOf(before), linesOf(after)];
  const starts = [0];
  for (const [index, line] of old.entries()) starts.push((starts[index] as number) + line.length);
  const splices = hunks(old, now).map(({ from, to, start, end }) => ({
    start: starts[from] as number,
    end: starts[to] as number,
    text: now.slice(start, end).join(""),
  }));
  return tighten(before, splices);
}
