// Finds the words of a changed text that can keep their spelling in the source, with its escapes and references.
// This works across text nodes, because plugins split and join them.
import { matchBackwards } from "../text/match.ts";
import { type EditedNode, hasSameNeighbours, Rewrite, reusableOrigin, wereAdjacent } from "./edited-tree.ts";
import { fieldText } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";
import { spelledOffsets, splitWords } from "./spelling.ts";

/** Part of a text node's value, with the source that spells it if it is not new. */
export interface TextFragment {
  value: string;
  readonly kept?: { readonly start: number; readonly end: number; readonly margin: string };
}

const wordsIn = (text: EditedNode | SourceNode): string[] => splitWords(fieldText(text.node, "value"));

/**
 * The fragments of each text node in `parent`, and in the new nodes that now wrap some of its text. An unchanged
 * text between the same neighbours is left out, since it can be copied whole.
 */
export function splitIntoFragments(
  source: string,
  parent: EditedNode,
  rewrite: number,
): Map<EditedNode, TextFragment[]> {
  const texts = textsOf(parent);
  const inUse = new Set<SourceNode | undefined>(texts.map(reusableOrigin));
  const changed = texts.filter((text) => !reusableOrigin(text));
  const unused = parent.origin?.children.filter((child) => child.node.type === "text" && !inUse.has(child));
  const pool = new Set([...(unused ?? []), ...changed.flatMap((text) => text.origin ?? [])]);
  const old = [...pool].flatMap((origin) => spelledWords(source, origin));

  const words = changed.map(wordsIn);
  const sources = matchBackwards(
    old.map((fragment) => fragment.value),
    words.flat(),
  );
  const found = new Map<EditedNode, TextFragment[]>();
  let next = 0;
  for (const [index, text] of changed.entries()) {
    found.set(text, words[index]?.map((value) => old[sources[next++] ?? -1] ?? { value }) ?? []);
  }
  for (const text of texts) {
    const same = (rewrite >= Rewrite.ownSyntax || !hasSameNeighbours(text)) && reusableOrigin(text);
    if (same) found.set(text, spelledWords(source, same));
  }
  return new Map(
    [...found].map(([text, fragments]) => [text, joinNew(respellNearChanges(text, fragments, rewrite))]),
  );
}

function textsOf(parent: EditedNode): EditedNode[] {
  return parent.children.flatMap((child) => {
    if (child.node.type === "text") return child;
    return child.origin ? [] : textsOf(child);
  });
}

function spelledWords(source: string, origin: SourceNode): TextFragment[] {
  const { margin } = origin;
  const offsets = spelledOffsets(source, origin.start, fieldText(origin.node, "value"), margin);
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
 * Drops the source of fragments next to a change, so that they are escaped anew: a character can mean something else
 * beside a new neighbour. This is always done for white space, which is lost at the edge of a line. Once an output
 * has been misread, it is done for everything within two fragments of a change, and then for all that stands bare.
 */
function respellNearChanges(
  text: EditedNode,
  fragments: readonly TextFragment[],
  rewrite: number,
): TextFragment[] {
  const { origin, parent, index } = text;
  // Whether the fragment at `at` follows what it followed in the source. Past the last one, it asks about the end.
  const follows = (at: number): boolean => {
    const [left, right] = [fragments[at - 1], fragments[at]];
    if (left && right) return !!left.kept && left.kept.end === right.kept?.start;
    if (!origin || !text.stayed) return false;
    if (right)
      return (
        right.kept?.start === origin.start &&
        (index === 0 ? origin.index === 0 : wereAdjacent(parent?.children[index - 1], text))
      );
    return left?.kept?.end === origin.end && hasSameNeighbours(text);
  };
  return fragments.map((fragment, at) => {
    const joints =
      rewrite > Rewrite.nothing
        ? [at - 1, at, at + 1, at + 2]
        : /^[ \t]$/.test(fragment.value)
          ? [at, at + 1]
          : [];
    const nearChange = joints.some((joint) => joint >= 0 && joint <= fragments.length && !follows(joint));
    const isRespelled = nearChange || rewrite >= Rewrite.ownSyntax;
    return isRespelled && !isSafeAnywhere(fragment) ? { value: fragment.value } : fragment;
  });
}

/** Whether a character is spelled with a backslash or as a reference, which is right anywhere. */
const isSafeAnywhere = ({ value, kept }: TextFragment): boolean =>
  value.length === 1 && value !== "\n" && !!kept && kept.end - kept.start > 1;

/** Joins new fragments that follow each other, so that each run is escaped as a whole. */
function joinNew(fragments: readonly TextFragment[]): TextFragment[] {
  const joined: TextFragment[] = [];
  for (const fragment of fragments) {
    const last = joined.at(-1);
    if (last && !last.kept && !fragment.kept) last.value += fragment.value;
    else joined.push({ ...fragment });
  }
  return joined;
}
