// What a reader sees of a title or a cell. remark could say, but takes too long over every row of a large table.
import { decodeString } from "micromark-util-decode-string";

/** Past this, a text is taken as it is written, because the pattern can take quadratic time. */
const LONGEST = 1000;

const INLINE = new RegExp(
  [
    /(?<ticks>`+)(?<code>.+?)\k<ticks>(?!`)/,
    /(?<escaped>\\.|&#?\w+;)/,
    /(?<image>!?)\[(?<label>(?:[^[\]]|\[[^[\]]*\])*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])/,
    // `[1.0.0]` in a changelog is a link, and `argv[1]` is none.
    /(?<!\S)\[(?<reference>\w[^[\]]*)\]/,
    /<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>|<!--.*?-->/,
    /(?<stars>\*{1,3}|~~)(?<starred>[^\s*].*?)\k<stars>/,
    /\b(?<lines>_{1,3})(?<underlined>[^\s_].*?)\k<lines>\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export const withoutCodeSpans = (text: string): string =>
  text.replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, " ");

/** "Set up" for `[**Set** up](a.md)`, and `_id` for the same in backticks. */
export function plainTextOf(markdown: string): string {
  if (markdown.length > LONGEST || !/[`\\&[<*~_]/.test(markdown)) return markdown;
  return markdown.replace(INLINE, (...match) => {
    const { code, escaped, image, label, reference, starred, underlined }: Partial<Record<string, string>> =
      match.at(-1);
    if (escaped) return decodeString(escaped);
    return code ?? (image ? "" : plainTextOf(label ?? reference ?? starred ?? underlined ?? ""));
  });
}
