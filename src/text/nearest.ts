// What someone may have meant by a name that fits nothing: a task, a section or a row.
import { editDistance } from "./distance.ts";
import { foldText } from "./fold.ts";
import { memoized } from "./memo.ts";

const SHOWN_NEAREST = 3;
/** More than this is no slip of the fingers, and would only take long to compare. */
const [MOST_WORDS, LONGEST_WORD] = [8, 30];

const wordsIn = (text: string): string[] => foldText(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** `textOf` gives all that a candidate is called. Those in which half of the letters would have to change are left out. */
export function nearestNamed<Named>(
  candidates: readonly Named[],
  name: string,
  textOf: (candidate: Named) => string,
): Named[] {
  const wanted = wordsIn(name)
    .slice(0, MOST_WORDS)
    .map((word) => word.slice(0, LONGEST_WORD));
  /** From each wanted word, as a share of its length. To be inside the other word counts as nearly equal. */
  const distancesTo = memoized((word) =>
    wanted.map((each) =>
      each.length > 2 && word !== each && word.includes(each)
        ? 0.1
        : editDistance(each, word.slice(0, LONGEST_WORD)) / each.length,
    ),
  );
  const distanceOf = (candidate: Named): number => {
    const own = wordsIn(textOf(candidate)).map(distancesTo);
    return (
      wanted.reduce(
        (sum, _, at) => sum + own.reduce((least, each) => Math.min(least, each[at] as number), 1),
        0,
      ) / wanted.length
    );
  };
  return candidates
    .map((candidate) => ({ candidate, distance: distanceOf(candidate) }))
    .filter(({ distance }) => distance <= 0.5)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, SHOWN_NEAREST)
    .map(({ candidate }) => candidate);
}
