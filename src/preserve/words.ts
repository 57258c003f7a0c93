// Finds, word by word, what changed text can keep of the source, also where a plugin split or joined text nodes.
import { matchBackwards } from "../text/match.ts";
import { type Draft, intact, isSettled, Level, wereAdjacent } from "./draft.ts";
import type { Origin } from "./origin.ts";
import { field } from "./shape.ts";
import { spell } from "./spelling.ts";

/** Part of a text node's value, with the source that spells it if it is not new. */
export interface Piece {
  value: string;
  readonly kept?: { readonly start: number; readonly end: number; readonly margin: string };
}

const wordsIn = (text: Draft | Origin): string[] =>
  field(text.node, "value").match(/[\p{L}\p{N}\p{M}]+|[^\p{L}\p{N}\p{M}]/gu) ?? [];

/**
 * The pieces of each text in `parent`, and in the new nodes that now wrap some of its text.
 * A text that has neither changed nor other neighbours is left out.
 */
export function keptWords(source: string, parent: Draft, level: number): Map<Draft, Piece[]> {
  const texts = textsOf(parent);
  const inUse = new Set<Origin | undefined>(texts.map(intact));
  const changed = texts.filter((text) => !intact(text));
  const own = parent.origin?.children.filter((child) => child.node.type === "text" && !inUse.has(child));
  const pool = new Set([...(own ?? []), ...changed.flatMap((text) => text.origin ?? [])]);
  const old = [...pool].flatMap((origin) => spelledWords(source, origin));

  const words = changed.map(wordsIn);
  const sources = matchBackwards(
    old.map((piece) => piece.value),
    words.flat(),
  );
  const found = new Map<Draft, Piece[]>();
  let next = 0;
  for (const [index, text] of changed.entries()) {
    found.set(text, words[index]?.map((value) => old[sources[next++] ?? -1] ?? { value }) ?? []);
  }
  for (const text of texts) {
    const same = !isSettled(text) && intact(text);
    if (same) found.set(text, spelledWords(source, same));
  }
  return new Map([...found].map(([text, pieces]) => [text, joinNew(releaseEdges(text, pieces, level))]));
}

function textsOf(parent: Draft): Draft[] {
  return parent.children.flatMap((child) => {
    if (child.node.type === "text") return child;
    return child.origin ? [] : textsOf(child);
  });
}

function spelledWords(source: string, origin: Origin): Piece[] {
  const { margin } = origin;
  const offsets = spell(source, origin.start, field(origin.node, "value"), margin);
  let index = 0;
  return wordsIn(origin).map((value) => {
    const start = offsets?.[index];
    index += value.length;
    return start === undefined
      ? { value }
      : { value, kept: { start, end: offsets?.[index] as number, margin } };
  });
}

/**
 * A kept character can mean something else beside a new neighbour. A space that now ends a line is sure to,
 * so those are always escaped anew; above `Level.keep`, so is everything within two pieces of a change.
 */
function releaseEdges(text: Draft, pieces: readonly Piece[], level: number): Piece[] {
  const { origin, parent, index } = text;
  const follows = (at: number): boolean => {
    const [left, right] = [pieces[at - 1], pieces[at]];
    if (left && right) return !!left.kept && left.kept.end === right.kept?.start;
    if (!origin || !text.stayed) return false;
    if (right)
      return (
        right.kept?.start === origin.start &&
        (index === 0 ? origin.index === 0 : wereAdjacent(parent?.children[index - 1], text))
      );
    return left?.kept?.end === origin.end && isSettled(text);
  };
  return pieces.map((piece, at) => {
    const seams =
      level > Level.keep ? [at - 1, at, at + 1, at + 2] : /^[ \t]$/.test(piece.value) ? [at, at + 1] : [];
    const cut = seams.some((seam) => seam >= 0 && seam <= pieces.length && !follows(seam));
    return cut && !isReference(piece) ? { value: piece.value } : piece;
  });
}

/** Whether white space is spelled as a character reference, which is right anywhere. */
const isReference = ({ value, kept }: Piece): boolean =>
  /^[ \t]$/.test(value) && !!kept && kept.end - kept.start > 1;

function joinNew(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last && !last.kept && !piece.kept) last.value += piece.value;
    else joined.push({ ...piece });
  }
  return joined;
}
