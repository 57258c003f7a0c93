// Tells a description that was polished from one that may now name other work.

/** Where words are not spaced, each character counts as one. So does a symbol, as in `C#`. */
const SINGLE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{So}+#]`;
const WORD = new RegExp(String.raw`${SINGLE}|\p{N}+(?:\.\p{N}+)*|(?:(?!${SINGLE})[\p{L}\p{M}])+`, "gu");
const ACCENTS = /(?<=\p{sc=Latin})\p{M}+/gu;

const SHORTEST_RESPELLED = 3;
/** In a shorter word, one other letter usually makes another word: `test` and `text`. */
const SHORTEST_WITH_WRONG_LETTER = 6;

function wordsOf(text: string): string[] {
  return text.toLowerCase().normalize("NFD").replace(ACCENTS, "").normalize().match(WORD) ?? [];
}

/** Equal, or one slip apart after the first letter: a letter more, two swapped, or a wrong one. */
function isSameWord(one: string, other: string): boolean {
  if (one === other) return true;
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  if (short.length < SHORTEST_RESPELLED || short[0] !== long[0] || /\p{N}/u.test(short)) return false;
  let at = 0;
  while (short[at] === long[at]) at++;
  const [rest, longRest] = [short.slice(at), long.slice(at)];
  return (
    rest === longRest.slice(1) ||
    rest === longRest.charAt(1) + longRest.charAt(0) + longRest.slice(2) ||
    (short.length >= SHORTEST_WITH_WRONG_LETTER && rest.slice(1) === longRest.slice(1))
  );
}

function isWithin(some: readonly string[], all: readonly string[]): boolean {
  let found = 0;
  for (const word of all) if (isSameWord(some[found] ?? "", word)) found++;
  return found === some.length;
}

/** False if words were only added, only taken out, respelled, or joined or split. */
export function replacesWord(before: string, after: string): boolean {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  return old.join("") !== now.join("") && !isWithin(old, now) && !isWithin(now, old);
}
