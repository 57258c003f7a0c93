// Tells a description that was only polished from one that may now name other work.
import { withoutAccentMarks } from "../text/fold.ts";

/** Chinese and Japanese put no spaces between words, so each of their characters counts as one. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const NUMBER = String.raw`(?:(?<!\S)[-+.])?\p{N}+(?:[.,]\p{N}+)*`;
const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}])+`;
/** Every other sign is a token too, because `<` and `>` say opposite things. */
const TOKEN = new RegExp(String.raw`${NUMBER}|${LETTERS}|\S`, "gu");

const CODE_SPAN = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;
/** A pair of marks round some words. This leaves `2 * 3`, `*.js` and `snake_case_name` alone. */
const EMPHASIS = /(?<![\p{L}\p{N}\\])([*_])(?![\s./])((?:(?!\1).)+)(?<![\s\\])\1(?![\p{L}\p{N}])/gu;
/** This sign only selects how an emoji is drawn. */
const EMOJI_STYLE = /\uFE0F/g;
const FINAL_PUNCTUATION = new Set(".!?,;:…。！？");
/** An article stands before a word. A capital A counts only at the start, so that "Plan A review" keeps it. */
const ARTICLE = /(?:^\s*A|(?<!\S)(?:a|[Aa]n|AN|[Tt]he|THE))\s+(?=[\p{L}\p{N}`"'“[#@])/gu;

/** Code is compared exactly, since case and stars matter there. Each span becomes one token. */
function takeOutCode(text: string): { prose: string; code: string[] } {
  return { prose: text.replace(CODE_SPAN, "`"), code: text.match(CODE_SPAN) ?? [] };
}

function withoutEmphasis(text: string): string {
  // `***both***` loses one pair of marks in each pass.
  return text.replace(EMPHASIS, "$2").replace(EMPHASIS, "$2").replace(EMPHASIS, "$2");
}

function comparable(text: string, keepsArticles: boolean): string {
  const { prose, code } = takeOutCode(text.replace(/\s+/g, " "));
  const plain = withoutEmphasis(prose);
  const words = (keepsArticles ? plain : plain.replace(ARTICLE, "")).toLowerCase();
  const tokens =
    withoutAccentMarks(words.normalize("NFD")).replace(EMOJI_STYLE, "").normalize().match(TOKEN) ?? [];
  const end = tokens.findLastIndex((token) => !FINAL_PUNCTUATION.has(token)) + 1;
  return [...tokens.slice(0, end || tokens.length), ...code].join(" ");
}

/** A text without case, accents, emphasis, spacing, final punctuation and articles. */
export function essentialWords(text: string): string {
  return comparable(text, false);
}

/** Whether two texts differ only in what `essentialWords` leaves out. */
export function saysTheSame(one: string, other: string): boolean {
  if (one === other || essentialWords(one) === essentialWords(other)) return true;
  // A change of case can make an "a" look like an article in only one of them.
  return comparable(one, true) === comparable(other, true);
}
