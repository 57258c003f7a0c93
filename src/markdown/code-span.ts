// Tells code from text within one line, where no parse is wanted.
import { firstIndex } from "../text/search.ts";

/** Gives a test of whether an offset into `text` lies between the backticks of a code span. */
export function codeFinder(text: string): (offset: number) => boolean {
  const ticks = text.includes("`") ? Array.from(text.matchAll(/`+/g), ({ index }) => index) : [];
  return (offset) => {
    const before = firstIndex(ticks, (tick) => tick >= offset);
    return before % 2 === 1 && before < ticks.length;
  };
}
