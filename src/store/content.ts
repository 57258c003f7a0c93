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

/** Whether `pieces` make up `text`, without joining them. */
function addsUpTo(pieces: readonly string[], text: string): boolean {
  let offset = 0;
  for (const piece of pieces) {
    if (text.slice(offset, offset + piece.length) !== piece) return false;
    offset += piece.length;
  }
  return offset === text.length;
}

/**
 * Encodes only the new text, and copies the bytes of the rest. `expected` is the text that the caller expects, and any
 * other result is refused. The caller's string is the one that is kept: comparing a string with itself takes no time.
 */
export function spliceContent(
  path: string,
  old: FileContent,
  splices: readonly Splice[],
  expected?: string,
): FileContent {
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

  const inserted = (index: number): string | undefined => splices[(index - 1) / 2]?.text;
  let end = 0;
  const parts = sizes.map((size, index) => {
    end += size;
    const fresh = inserted(index);
    return fresh === undefined ? old.bytes.subarray(end - size, end) : Buffer.from(fresh);
  });
  const bytes = Buffer.concat(parts);
  checkSize(bytes.length, `With this change, ${path}`);
  if (expected === undefined) return { bytes, text };
  if (
    addsUpTo(
      pieces.map((piece, index) => inserted(index) ?? piece),
      expected,
    )
  )
    return { bytes, text: expected };
  throw new TaskError(
    "invalid-argument",
    `${path} was not changed, because the splices of the change do not give its document. Return a change as the document made it, without replacing parts of it.`,
  );
}
