// Splices a text and its bytes together, at a cost that depends little on the size of the file.
import { TaskError } from "../text/error.ts";
import { checkSize } from "../text/limits.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import type { FileContent } from "./read.ts";

export const EMPTY_CONTENT: FileContent = { bytes: Buffer.alloc(0), text: "" };

/** UTF-8 cannot hold half of a surrogate pair, so the bytes would no longer be those of the text. */
function checkWholeCharacters(path: string, text: string, splice: Splice): void {
  const splitsPair = [splice.start, splice.end].some((at) => (text.codePointAt(at - 1) ?? 0) > 0xffff);
  if (!splitsPair && !/\p{Cs}/u.test(splice.text)) return;
  throw new TaskError(
    "invalid-text",
    `The change would put half of a character into ${path}. Give whole characters.`,
  );
}

/** Cuts the text at both ends of each splice: `ab`, `c`, `d` for a splice over the `c` of `abcd`. The odd pieces go. */
function cut(text: string, splices: readonly Splice[]): string[] {
  const offsets = [0, ...splices.flatMap(({ start, end }) => [start, end])];
  return offsets.map((offset, index) => text.slice(offset, offsets[index + 1]));
}

/** Encodes only the new text, and copies the bytes of the rest. */
export function spliceContent(path: string, old: FileContent, splices: readonly Splice[]): FileContent {
  const text = applySplices(old.text, splices);
  for (const splice of splices) checkWholeCharacters(path, old.text, splice);
  const pieces = cut(old.text, splices);

  // The longest piece need not be measured: its size is the file's, less that of the other pieces.
  const longest = pieces.reduce(
    (best, piece, index) => (piece.length > (pieces[best]?.length ?? 0) ? index : best),
    0,
  );
  const sizes = pieces.map((piece, index) => (index === longest ? 0 : Buffer.byteLength(piece)));
  sizes[longest] = sizes.reduce((left, size) => left - size, old.bytes.length);

  let end = 0;
  const parts = sizes.map((size, index) => {
    end += size;
    const fresh = splices[(index - 1) / 2]?.text;
    return fresh === undefined ? old.bytes.subarray(end - size, end) : Buffer.from(fresh);
  });
  const bytes = Buffer.concat(parts);
  checkSize(bytes.length, `With this change, ${path}`);
  return { bytes, text };
}

/** Whether `splices` turn `before` into `after`. It compares piece by piece, since joining them would copy the text. */
export function splicesGive(before: string, splices: readonly Splice[], after: string): boolean {
  let offset = 0;
  for (const [index, old] of cut(before, splices).entries()) {
    const piece = splices[(index - 1) / 2]?.text ?? old;
    if (after.slice(offset, offset + piece.length) !== piece) return false;
    offset += piece.length;
  }
  return offset === after.length;
}
