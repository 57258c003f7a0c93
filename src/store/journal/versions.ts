// Rebuilds the versions of a file from its chain of recorded changes.
import { applySplices, type Splice } from "../../text/splice.ts";
import type { NextText } from "../lines/follow.ts";
import type { ChangeRecord } from "./file.ts";

/** As `applySplices` on a text that is held in pieces, so that a version on the way is never copied whole. */
function splicePieces(pieces: readonly string[], splices: readonly Splice[]): string[] {
  const result: string[] = [];
  let [index, pieceStart, done] = [0, 0, 0];
  const keepUntil = (end: number): void => {
    for (let piece = pieces[index]; piece !== undefined; piece = pieces[++index]) {
      const kept = piece.slice(Math.max(done - pieceStart, 0), end - pieceStart);
      if (kept) result.push(kept);
      if (pieceStart + piece.length >= end) return;
      pieceStart += piece.length;
    }
  };
  for (const { start, end, text } of splices) {
    if (start < done || end < start) throw new RangeError("Recorded splices are out of order.");
    keepUntil(start);
    result.push(text);
    done = end;
  }
  keepUntil(Infinity);
  if (done > pieceStart) throw new RangeError("A recorded splice lies outside its text.");
  return result;
}

/** The texts on both sides of the change at `index`: empty if there is none. */
export function textsAt(chain: readonly ChangeRecord[], index: number): { before: string; after: string } {
  const edits = chain.slice(0, index + 1).flatMap(({ outside, splices }) => [outside, splices]);
  const last = edits.pop() ?? [];
  const before = edits.reduce<string[]>(splicePieces, []).join("");
  return { before, after: applySplices(before, last) };
}

/**
 * Every version that followed `after`, which is the result of the change at `index`, up to `today`. They are
 * made one at a time, since each is as large as the file.
 */
export function* versionsAfter(
  chain: readonly ChangeRecord[],
  index: number,
  after: string,
  today: string,
): Generator<NextText> {
  let text = after;
  for (const record of chain.slice(index + 1)) {
    text = applySplices(text, record.outside);
    yield { text };
    text = applySplices(text, record.splices);
    yield { text, splices: record.splices };
  }
  yield { text: today };
}
