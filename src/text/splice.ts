// Edits as data. Diffs, dry runs and undo all derive from splices.
import { TaskError } from "./error.ts";
import { joinLines, splitLines } from "./lines.ts";

/** UTF-16 offsets into a text, the end exclusive. A byte order mark counts. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Puts `text` in place of a span. Offsets always refer to the original text. */
export interface Splice extends Span {
  readonly text: string;
}

/** Applies sorted, disjoint splices. Two insertions at one offset land in the order given. */
export function applySplices(source: string, splices: readonly Splice[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, text } of splices) {
    if (!(start >= done && end >= start && end <= source.length)) {
      throw new TaskError(
        "invalid-argument",
        `The splice at ${start}-${end} does not fit. Splices must be sorted, disjoint and inside the text.`,
      );
    }
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}

/** A caller's splices, in order. It refuses those that overlap, leave the text or would leave half a character or line ending. */
export function checkSplices(source: string, splices: readonly Splice[]): Splice[] {
  const isSplice = (splice: Splice | null): boolean =>
    Number.isInteger(splice?.start) && Number.isInteger(splice?.end) && typeof splice?.text === "string";
  if (!Array.isArray(splices) || !splices.every(isSplice)) {
    const reason = "Give a list of splices, each with whole numbers as start and end, and a string as text.";
    throw new TaskError("invalid-argument", reason);
  }
  const sorted: Splice[] = splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
  for (const [index, { start, end, text }] of sorted.entries()) {
    const refuse = (problem: string): TaskError =>
      new TaskError("invalid-argument", `The splice at ${start}-${end} ${problem}.`);
    const before = sorted[index - 1];
    if (end < start) throw refuse("ends before it starts");
    if (start < 0 || end > source.length) throw refuse(`leaves the text, which ends at ${source.length}`);
    if (before && start < before.end) throw refuse(`overlaps the one at ${before.start}-${before.end}`);
    if (splitsCharacter(source, start) || splitsCharacter(source, end))
      throw refuse("splits a character that takes two UTF-16 units. Take both or neither");
    if (splitsPair(source, start) || splitsPair(source, end))
      throw refuse("cuts between the CR and the LF of a line ending. Take both or neither");
    if (/\p{Cs}/u.test(text)) throw refuse("would write half a character");
  }
  return sorted;
}

/** Where an offset is after `splices`, unless one of them replaced the text on both sides of it. */
export function followOffset(splices: readonly Splice[], offset: number): number | undefined {
  let moved = offset;
  for (const { start, end, text } of splices) {
    if (start >= offset) break;
    if (end > offset) return undefined;
    moved += text.length - (end - start);
  }
  return moved;
}

/** The splices that take back `splices`, which were applied to `source`. */
export function invertSplices(source: string, splices: readonly Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ start, end, text }) => {
    const at = start + shift;
    shift += text.length - (end - start);
    return { start: at, end: at + text.length, text: source.slice(start, end) };
  });
}

/**
 * How many characters two texts have in common, up to `limit`. `same` compares one stretch of them. It tries long
 * stretches first, because comparing whole strings is far quicker than a loop over characters.
 */
function sharedLength(limit: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 4096; step >= 1; step /= 8) {
    while (length + step <= limit && same(length, length + step)) length += step;
  }
  return length;
}

/** How many characters two texts have in common at their start. */
export function sharedStart(a: string, b: string): number {
  return sharedLength(Math.min(a.length, b.length), (from, to) => a.slice(from, to) === b.slice(from, to));
}

function splitsCharacter(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}

/** Whether `offset` falls inside a character or a CRLF. */
function splitsPair(text: string, offset: number): boolean {
  return splitsCharacter(text, offset) || (text[offset - 1] === "\r" && text[offset] === "\n");
}

/** The smallest single splice that turns `before` into `after`: none if they are equal. */
export function difference(before: string, after: string, offset = 0): Splice[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let head = sharedStart(before, after);
  if (splitsPair(before, head) || splitsPair(after, head)) head--;
  const back = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  let tail = sharedLength(shorter - head, (from, to) => back(before, from, to) === back(after, from, to));
  if (tail > 0 && (splitsPair(before, before.length - tail) || splitsPair(after, after.length - tail)))
    tail--;
  const text = after.slice(head, after.length - tail);
  return [{ start: offset + head, end: offset + before.length - tail, text }];
}

/** Shrinks splices to what they really change, line by line where the line count stays. */
export function tighten(source: string, splices: readonly Splice[]): Splice[] {
  return splices.flatMap(({ start, end, text }) => {
    const old = source.slice(start, end);
    const [before, after] = [splitLines(old), splitLines(text)];
    if (before.length !== after.length) return difference(old, text, start);
    let offset = start;
    return before.flatMap((line, index) => {
      const lineStart = offset;
      offset += line.text.length + line.ending.length;
      return difference(joinLines([line]), joinLines(after.slice(index, index + 1)), lineStart);
    });
  });
}

/** The splices that do `first` and then `second`, whose offsets refer to `middle`, the text between. */
export function composeSplices(
  first: readonly Splice[],
  middle: string,
  second: readonly Splice[],
): Splice[] {
  let shift = 0;
  const earlier = first.map(({ start, end, text }) => {
    const growth = text.length - (end - start);
    shift += growth;
    return { start: start + shift - growth, end: end + shift, growth, splice: undefined };
  });
  const later = second.map((splice) => ({ start: splice.start, end: splice.end, growth: 0, splice }));

  // Regions of `middle` that touch become one splice.
  const groups: { start: number; end: number; growth: number; splices: Splice[] }[] = [];
  for (const { start, end, growth, splice } of [...earlier, ...later].sort((a, b) => a.start - b.start)) {
    let group = groups.at(-1);
    if (!group || start > group.end) {
      group = { start, end, growth: 0, splices: [] };
      groups.push(group);
    }
    group.end = Math.max(group.end, end);
    group.growth += growth;
    if (splice) group.splices.push({ ...splice, start: start - group.start, end: end - group.start });
  }

  shift = 0;
  return groups.map(({ start, end, growth, splices }) => {
    shift += growth;
    const text = applySplices(middle.slice(start, end), splices);
    return { start: start - shift + growth, end: end - shift, text };
  });
}
