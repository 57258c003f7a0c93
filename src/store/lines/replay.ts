// Makes a recorded change again, or takes it back, on a text that others have edited since. No I/O.
import { bomLength, joinLines, lineEnding } from "../../text/lines.ts";
import { invertMatches, type Matches, NO_MATCH, splicesBetween } from "../../text/match.ts";
import { applySplices, invertSplices, type Splice } from "../../text/splice.ts";
import {
  editTodaysLines,
  insertLines,
  type LineConflict,
  misplacedLines,
  type ResultLine,
  shiftNewChildren,
} from "./arrange.ts";
import type { NextText } from "./follow.ts";
import { isEmptyLine, type LineSyntax, PLAIN_LINES, type TextVersion, textVersion } from "./outline.ts";
import { type RecordedChange, type TrackedChange, trackChange } from "./track.ts";

/** All or nothing: with any conflict there are no splices. */
export interface Replayed {
  readonly splices: readonly Splice[];
  readonly conflicts: readonly LineConflict[];
}

/** What a replay makes of today's text, with the index that each of its lines has today and in the goal. */
export interface ReplayedText extends TextVersion {
  readonly inToday: Matches;
  readonly inGoal: Matches;
}

/** What a format hands to a replay. The functions are only called if others have edited the text. */
export interface ReplayRules {
  readonly syntax: LineSyntax;
  /**
   * Lines that the change would remove or move, but that must stay, such as a heading with someone's new task under
   * it.
   */
  readonly linesInUse?:
    | ((change: TrackedChange, leaves: (index: number) => boolean) => ReadonlySet<number>)
    | undefined;
  /** Sees the result before it is accepted, and throws to refuse it. */
  readonly review?: ((change: TrackedChange, result: ReplayedText) => void) | undefined;
}

/** Every line gets an ending but the last. For the last, a later edit of the final newline wins over the change's. */
function printLines({ base, goal, today }: TrackedChange, results: readonly ResultLine[]): string {
  const isUnended = ({ lines }: TextVersion): boolean => lines.at(-1)?.ending === "";
  const unended = isUnended(isUnended(today) === isUnended(base) ? goal : today);
  const usual = lineEnding(today.lines[0]?.ending ? today.text : goal.text);
  const lines = results.map(({ line: { text, ending } }, index) => ({
    text,
    ending: unended && index === results.length - 1 ? "" : ending || usual,
  }));
  return today.text.slice(0, bomLength(today.text)) + joinLines(lines);
}

function replayTracked(change: TrackedChange, rules: ReplayRules): Replayed {
  const { syntax, today } = change;
  const { edited, moving, conflicts } = editTodaysLines(change);
  if (conflicts.length > 0) return { splices: [], conflicts };

  const inUse = rules.linesInUse?.(change, (at) => !edited[at]) ?? new Set();
  const staying = today.lines.flatMap(
    (line, at) => edited[at] ?? (inUse.has(at) ? { line, today: at, goal: NO_MATCH } : []),
  );
  const results = shiftNewChildren(change, insertLines(change, staying, moving));
  const misplaced = misplacedLines(change, results);
  if (misplaced.length > 0) return { splices: [], conflicts: misplaced };

  const { text, lines } = textVersion(printLines(change, results));
  if (text === today.text) {
    // All that the change would remove is in use, so the replay would do nothing. That is reported as a conflict.
    const held = today.lines.flatMap((line, at) =>
      inUse.has(at) && !isEmptyLine(syntax, line) ? { line: at + 1, text: line.text } : [],
    );
    if (held.length > 0) return { splices: [], conflicts: held };
  }
  // An empty last line with no ending is not there once it is printed.
  const inToday = results.slice(0, lines.length).map((result) => result.today);
  rules.review?.(change, { text, lines, inToday, inGoal: results.map((result) => result.goal) });
  return { splices: splicesBetween(today.text, text, invertMatches(inToday, today.lines.length)), conflicts };
}

/** Makes `change` on `text`. `between` are the versions that led from `change.before` to `text`, if known. */
export function replayChange(
  change: RecordedChange,
  text: string,
  rules: ReplayRules = { syntax: PLAIN_LINES },
  between: Iterable<NextText> = [],
): Replayed {
  if (text === change.before) return { splices: change.splices, conflicts: [] };
  if (text === applySplices(change.before, change.splices)) return { splices: [], conflicts: [] };
  function* steps(): Generator<NextText> {
    yield* between;
    yield { text };
  }
  return replayTracked(trackChange(rules.syntax, change, steps()), rules);
}

/** Takes `change` back on `text`. `between` are the versions that led from its result to `text`, if known. */
export function revertChange(
  { before, splices }: RecordedChange,
  text: string,
  rules?: ReplayRules,
  between?: Iterable<NextText>,
): Replayed {
  const inverse = { before: applySplices(before, splices), splices: invertSplices(before, splices) };
  return replayChange(inverse, text, rules, between);
}
