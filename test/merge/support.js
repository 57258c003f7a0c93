// Reading conflict markers as a person who resolves them would.

/** The text that is left by taking one side of every conflict. */
export function resolved(text, side) {
  const conflict = /(?<=^\uFEFF?)<{7} .*\r?\n([\s\S]*?)^={7}\r?\n([\s\S]*?)^>{7} .*\r?\n/gm;
  return text.replace(conflict, side === "ours" ? "$1" : "$2");
}
