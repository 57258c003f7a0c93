// Text as it is compared when someone searches or names something.

/** Only these scripts' marks are accents. In Japanese or Hindi, a mark makes another letter. */
export function withoutAccentMarks(decomposed: string): string {
  return decomposed.replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "");
}

/** Letters whose stroke Unicode does not count as a mark. */
const STROKED: Readonly<Record<string, string>> = { ø: "o", ł: "l", đ: "d" };

function withoutAccents(text: string): string {
  return withoutAccentMarks(text.normalize("NFKD").toLowerCase())
    .replace(/[øłđ]/g, (letter) => STROKED[letter] ?? letter)
    .normalize();
}

/** Without case, accents, and differences of spacing or encoding. */
export function foldText(text: string): string {
  // Most texts have nothing to take apart, and a search folds every task's.
  const bare = /\P{ASCII}/u.test(text) ? withoutAccents(text) : text.toLowerCase();
  return bare.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
