// A label is identity, but a side can renumber its tasks, or give an old label to new work.
import { withPhrase } from "../tasks/dependency-phrase.ts";
import { wordsAfterLabel } from "../tasks/labels.ts";
import type { PartPairing } from "./pairing.ts";
import type { MergePart } from "./parts.ts";
import { essentialWords } from "./words.ts";

/** What a task says apart from its label, its markers and the labels that it depends on. */
export const wordsBehindLabel = ({ name }: MergePart): string => wordsAfterLabel(withPhrase(name, []));

/** Words that start with the same few letters count as one, as "test" and "tests" do. */
const stemOf = (word: string): string => word.slice(0, 4);

/** Whether half of one text is words that the other has. Counting letters makes "add" and "in" weigh little. */
function isRewording(old: MergePart, now: MergePart): boolean {
  const wordsOf = (part: MergePart): string[] =>
    essentialWords(wordsBehindLabel(part)).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const isHalfIn = (words: readonly string[], others: readonly string[]): boolean => {
    const stems = new Set(others.map(stemOf));
    const kept = words.filter((word) => stems.has(stemOf(word)));
    return kept.length > 0 && 2 * kept.join("").length >= words.join("").length;
  };
  const [before, after] = [wordsOf(old), wordsOf(now)];
  return (
    wordsBehindLabel(old) === wordsBehindLabel(now) || isHalfIn(before, after) || isHalfIn(after, before)
  );
}

export function pairByLabels(pairing: PartPairing): void {
  // A side that has renumbered has the same words behind another label.
  pairing.pair((part) => part.label && (wordsBehindLabel(part) || undefined), "only-one");
  for (const [[old], [now]] of pairing.candidates(({ label }) => label)) {
    if (old && now) pairing.link(old, now, isRewording(old, now) ? "sure" : "doubtful");
  }
}
