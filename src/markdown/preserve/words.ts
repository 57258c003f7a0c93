// Finds, word by word, what changed text can keep of the source, also where a plugin split or joined text nodes.
import { carriedOver } from "./align.ts";
import { type Draft, intact } from "./draft.ts";
import type { Origin } from "./origin.ts";
import { field } from "./shape.ts";
import { spell } from "./spelling.ts";

/** Part of a text node's value, with the source that spells it if it is not new. */
export interface Piece {
  value: string;
  readonly kept?: { readonly start: number; readonly end: number; readonly margin: string } | undefined;
}

const wordsIn = (text: Draft | Origin): string[] =>
  field(text.node, "value").match(/[\p{L}\p{N}\p{M}]+|[^\p{L}\p{N}\p{M}]/gu) ?? [];

/** The pieces of each changed text in `parent`, and in the new nodes that now wrap some of its text. */
export function keptWords(source: string, parent: Draft): Map<Draft, Piece[]> {
  const texts = textsOf(parent);
  const changed = texts.filter((text) => !(text.stayed && intact(text)));
  const inUse = new Set(texts.map((text) => text.stayed && intact(text)));
  const own =
    parent.origin?.children.filter((child) => child.node.type === "text" && !inUse.has(child)) ?? [];
  const pool = new Set([...own, ...changed.flatMap((text) => text.origin ?? [])]);
  const old = [...pool].flatMap((origin) => spelledWords(source, origin));

  const words = changed.map(wordsIn);
  const sources = carriedOver(
    old.map((piece) => piece.value),
    words.flat(),
  );
  let next = 0;
  return new Map(
    changed.map((text, index) => {
      const pieces: Piece[] = [];
      for (const value of words[index] ?? []) {
        const [kept, last] = [old[sources[next++] ?? -1], pieces.at(-1)];
        if (!kept && last && !last.kept) last.value += value;
        else pieces.push(kept ?? { value });
      }
      return [text, pieces];
    }),
  );
}

function textsOf(parent: Draft): Draft[] {
  return parent.children.flatMap((child) =>
    child.node.type === "text" ? child : child.origin ? [] : textsOf(child),
  );
}

function spelledWords(source: string, origin: Origin): Piece[] {
  const { margin } = origin;
  const offsets = spell(source, origin.start, field(origin.node, "value"), margin);
  if (!offsets) return [];
  let index = 0;
  return wordsIn(origin).map((value) => {
    const start = offsets[index] as number;
    index += value.length;
    return { value, kept: { start, end: offsets[index] as number, margin } };
  });
}
