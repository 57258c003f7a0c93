// Maps a value in the tree to the source, which may spell it with escapes, character references and margins.
import { fromMarkdown } from "mdast-util-from-markdown";
import { matchAt } from "../text/search.ts";
import { stripMargin } from "./margin.ts";

const LINE_BREAK = /[ \t]*(?:\r\n?|\n)([^\r\n]*)/y;
const REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[\da-z]{1,31});/iy;
const ESCAPE = /\\([!-/:-@[-`{-~])/y;

/** Each run of letters and digits is a word, and so is every other character. */
export const splitWords = (text: string): string[] =>
  text.match(/[\p{L}\p{N}\p{M}]+|[^\p{L}\p{N}\p{M}]/gu) ?? [];

/**
 * The offset of each character of `value`, and of its end, if the source spells it from `start` on.
 * `value` has LF line endings. Without `backslashes`, a backslash escapes nothing, as in an attribute.
 */
export function spelledOffsets(
  source: string,
  start: number,
  value: string,
  margin: string,
  { backslashes = true } = {},
): number[] | undefined {
  const offsets: number[] = [];
  let offset = start;
  while (offsets.length < value.length) {
    const [length, meaning] =
      !backslashes && source[offset] === "\\"
        ? [1, "\\"]
        : readCharacter(source, offset, margin, value[offsets.length] === "\n");
    const decoded = value.startsWith(meaning, offsets.length);
    // In a bare URL, a backslash or a reference stands for itself.
    if (!decoded && source[offset] !== value[offsets.length]) return undefined;
    for (let count = decoded ? meaning.length : 1; count > 0; count--) offsets.push(offset);
    offset += decoded ? length : 1;
  }
  offsets.push(offset);
  return offsets;
}

/** How much of the source at `offset` spells one character, and which character that is. */
function readCharacter(source: string, offset: number, margin: string, atBreak: boolean): [number, string] {
  const character = source[offset] ?? "\0";
  const lineBreak = atBreak && matchAt(LINE_BREAK, source, offset);
  if (lineBreak) {
    const rest = stripMargin(lineBreak[1] ?? "", margin).replace(/^[ \t]+/, "");
    return [lineBreak[0].length - rest.length, "\n"];
  }
  const escaped = character === "\\" && matchAt(ESCAPE, source, offset)?.[1];
  if (escaped) return [2, escaped];
  const reference = character === "&" && matchAt(REFERENCE, source, offset)?.[0];
  const decoded = reference && decodeReference(reference);
  if (reference && decoded && decoded !== reference) return [reference.length, decoded];
  return [1, character === "\0" ? "\uFFFD" : character];
}

export function decodeReferences(text: string): string {
  return text.replace(new RegExp(REFERENCE, "gi"), (reference) => decodeReference(reference) ?? reference);
}

function decodeReference(reference: string): string | undefined {
  const [paragraph] = fromMarkdown(reference).children;
  const text = paragraph?.type === "paragraph" ? paragraph.children[0] : undefined;
  return text?.type === "text" ? text.value : undefined;
}
