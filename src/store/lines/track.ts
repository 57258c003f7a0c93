// Before a change can be made on a text that others have edited since, each line of its text must be found in today's.
import { type Matches, NO_MATCH } from "../../text/match.ts";
import { applySplices, type Splice } from "../../text/splice.ts";
import { alignLines } from "./align.ts";
import { matchVersions, type NextText } from "./follow.ts";
import { type LineSyntax, type TextVersion, textVersion } from "./outline.ts";
import { isReplacement } from "./replaced.ts";

/** A change as plain data: the text that it was made to, and its splices. */
export interface RecordedChange {
  readonly before: string;
  readonly splices: readonly Splice[];
}

/**
 * The three texts of a replay. The change leads from `base` to `goal`, and other edits led from `base` to
 * `today`. In an undo, `base` is the text after the change that is taken back, and `goal` the text before it.
 */
export interface TrackedChange {
  readonly syntax: LineSyntax;
  readonly base: TextVersion;
  readonly goal: TextVersion;
  readonly today: TextVersion;
  /** Where each line of `base` is in `goal`. */
  readonly toGoal: Matches;
  /** Where each line of `base` is today. */
  readonly toToday: Matches;
  /** On the way to today, someone put another text in the file's place by hand. */
  readonly isReplaced: boolean;
}

/**
 * If the change rewords `Call Bob` to `Call Ann`, both get one key, since a later edit may have turned either into
 * the other.
 */
function withAliases(syntax: LineSyntax, base: TextVersion, goal: TextVersion, toGoal: Matches): LineSyntax {
  const aliases = new Map<string, string>();
  base.lines.forEach(({ text }, index) => {
    const edited = goal.lines[toGoal[index] ?? NO_MATCH]?.text ?? text;
    if (edited !== text) aliases.set(syntax.keyOf(edited), syntax.keyOf(text));
  });
  const keyOf = (text: string): string => {
    const key = syntax.keyOf(text);
    return aliases.get(key) ?? key;
  };
  return { ...syntax, keyOf };
}

/** `steps` are the versions that followed `change.before`. The last of them is today's. */
export function trackChange(
  syntax: LineSyntax,
  change: RecordedChange,
  steps: Iterable<NextText>,
): TrackedChange {
  const base = textVersion(change.before);
  const goal = textVersion(applySplices(change.before, change.splices));
  const toGoal = matchVersions(syntax, base, goal, change.splices);
  const aliased = withAliases(syntax, base, goal, toGoal);

  let [today, followed, wasReplaced] = [base, base.lines.map((_, index) => index), false];
  for (const { text, splices } of steps) {
    if (text === today.text) continue;
    const next = textVersion(text);
    const onward = matchVersions(aliased, today, next, splices);
    followed = followed.map((index) => onward[index] ?? NO_MATCH);
    wasReplaced ||= !splices && isReplacement(aliased, today.lines, next.lines, onward);
    today = next;
  }
  // One step may remove a line, or replace the whole file, and another bring it back. So both ends are compared too.
  const toToday = alignLines(aliased, base.lines, today.lines, followed);
  const isReplaced = wasReplaced && isReplacement(aliased, base.lines, today.lines, toToday);
  return { syntax, base, goal, today, toGoal, toToday, isReplaced };
}
