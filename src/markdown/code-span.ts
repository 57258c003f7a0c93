// Tells code from text within one line, where no parse is wanted.
import { firstIndex } from "../text/search.ts";

/** Gives a test of whether an offset into `text` lies between the backticks of a code span. */
export function codeFinder(text: string): (offset: number) => boolean {
  const ticks: number[] = [];
  for (let at = text.indexOf("`"); at >= 0; at = text.indexOf("`", at + 1))
    if (text[at - 1] !== "`") ticks.push(at);
  return (offset) => {
    const before = firstIndex(ticks, (tick) => tick >= offset);
    return before % 2 === 1 && before < ticks.length;
  };
}
