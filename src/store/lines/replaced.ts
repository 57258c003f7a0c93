// Tells a file that was edited by hand from one that was replaced by another, such as next week's list. A line
// that reads the same in both is then no proof that it is the same task.
import type { Line } from "../../text/lines.ts";
import { type Matches, NO_MATCH } from "../../text/match.ts";
import { isEmptyLine, type LineSyntax } from "./outline.ts";

/** Single letters and numbers are left out: they are mostly marks and dates, which unrelated lines share. */
function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{L}{2,}/gu));
}

/** Whether two lines say much the same: most words of the shorter are in the longer. */
export function isSimilarLine(syntax: LineSyntax, one: string, other: string): boolean {
  if (one === other || syntax.keyOf(one) === syntax.keyOf(other)) return true;
  const [ours, theirs] = [wordsIn(one), wordsIn(other)];
  const shared = [...ours].filter((word) => theirs.has(word));
  return shared.length > Math.min(ours.size, theirs.size) / 2;
}

/**
 * Whether at least half of the earlier text is gone, and at least half of the later one is new. Unrelated lists
 * often share a title such as `# TODO`, so a title that stays does not count as shared. One that changed counts as gone.
 */
export function isReplacement(
  syntax: LineSyntax,
  earlier: readonly Line[],
  later: readonly Line[],
  matches: Matches,
): boolean {
  const isTitle = ({ text }: Line): boolean => syntax.groupLevel(text) !== undefined;
  const survivors = new Set<number>();
  let gone = 0;
  earlier.forEach((line, index) => {
    if (isEmptyLine(syntax, line)) return;
    const at = matches[index] ?? NO_MATCH;
    const text = later[at]?.text;
    const survives = text === line.text || (text && !isTitle(line) && isSimilarLine(syntax, line.text, text));
    if (survives) survivors.add(at);
    else gone++;
  });
  const added = later.filter((line, at) => !survivors.has(at) && !isEmptyLine(syntax, line));
  // One line in place of another is an edit, however short the file is.
  if (gone + added.length <= 2) return false;
  const shared = Math.max(later.filter((line, at) => survivors.has(at) && !isTitle(line)).length, 1);
  return gone >= shared && added.filter((line) => !isTitle(line)).length >= shared;
}
