// Follows the lines of a file from one version to the next.
import { lineStarts } from "../../text/lines.ts";
import { type Matches, NO_MATCH, splicesBetween } from "../../text/match.ts";
import type { Splice } from "../../text/splice.ts";
import { alignLines } from "./align.ts";
import { type LineSyntax, type TextVersion, textVersion } from "./outline.ts";

/** The next version of a text. It has `splices` if a recorded change made it, and none if it was edited by hand. */
export interface NextText {
  readonly text: string;
  readonly splices?: readonly Splice[] | undefined;
}

/** Matches the lines that no splice reaches into. These are certain, however many twins they have. */
function untouchedLines(old: TextVersion, now: TextVersion, splices: readonly Splice[]): Matches {
  const [oldOffsets, newOffsets] = [lineStarts(old.text, old.lines), lineStarts(now.text, now.lines)];
  // `next` is the first splice that ends past this line's start, `shift` the growth from earlier splices, `to` a
  // line of `now`.
  let [next, shift, to] = [0, 0, 0];
  return old.lines.map(({ text }, index) => {
    const start = oldOffsets[index] ?? 0;
    for (let splice = splices[next]; splice && splice.end <= start; splice = splices[++next]) {
      shift += splice.text.length - (splice.end - splice.start);
    }
    if ((splices[next]?.start ?? Infinity) < start + Math.max(text.length, 1)) return NO_MATCH;
    while ((newOffsets[to] ?? Infinity) < start + shift) to++;
    return newOffsets[to] === start + shift && now.lines[to]?.text === text ? to : NO_MATCH;
  });
}

/** Where each line of `old` is in `now`. `splices` led from `old` to `now`, if that is known. */
export function matchVersions(
  syntax: LineSyntax,
  old: TextVersion,
  now: TextVersion,
  splices?: readonly Splice[],
): Matches {
  return alignLines(syntax, old.lines, now.lines, splices && untouchedLines(old, now, splices));
}

/**
 * The splices of an edit that was not recorded, for replaying it later. A replay trusts that a line which no
 * splice touches is the same line. So these splices must not guess which of two equal lines stayed, as a diff does.
 */
export function inferSplices(syntax: LineSyntax, before: string, after: string): Splice[] {
  if (before === after) return [];
  return splicesBetween(before, after, matchVersions(syntax, textVersion(before), textVersion(after)));
}
