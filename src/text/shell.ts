// A command as a line that someone can paste into a shell.

/** A word that no shell needs quotes for. */
export const BARE_WORD = /^[\w./:=@+-]+$/;

/** Every shell knows double quotes, Windows' too, so those are used where they are enough. */
function shellWord(word: string): string {
  if (BARE_WORD.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
