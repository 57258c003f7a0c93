// Follows lines through a series of changes, and goes between splices and matched lines.
import type { Line } from "../../text/lines.ts";
import { unmoved } from "../../text/match.ts";
import { difference, type Splice, tighten } from "../../text/splice.ts";
import { align, type Key, looseKey, type Matches } from "./align.ts";
import { lineStarts, linesOf, NONE } from "./outline.ts";

/** The next version of a text. `splices` are given only where it is known exactly how it came about. */
export interface Step {
  readonly text: string;
  readonly splices?: readonly Splice[] | undefined;
}

export interface Version {
  readonly text: string;
  readonly lines: readonly Line[];
}

export function versionOf(text: string): Version {
  return { text, lines: linesOf(text) };
}

/** The lines that no splice reaches into are certain, however many twins they have. */
function untouched(old: Version, now: Version, splices: readonly Splice[]): Matches {
  const [oldStarts, newStarts] = [lineStarts(old.text, old.lines), lineStarts(now.text, now.lines)];
  let [next, shift, to] = [0, 0, 0];
  return old.lines.map(({ text }, index) => {
    const start = oldStarts[index] ?? 0;
    for (let splice = splices[next]; splice && splice.end <= start; splice = splices[++next]) {
      shift += splice.text.length - (splice.end - splice.start);
    }
    if ((splices[next]?.start ?? Infinity) < start + Math.max(text.length, 1)) return NONE;
    while ((newStarts[to] ?? Infinity) < start + shift) to++;
    return newStarts[to] === start + shift && now.lines[to]?.text === text ? to : NONE;
  });
}

export function matchStep(old: Version, now: Version, splices?: readonly Splice[], key = looseKey): Matches {
  return align(old.lines, now.lines, key, splices && untouched(old, now, splices));
}

/** For each step, the version that it made and where the lines of the version before went. */
export function* follow<Next extends Step>(
  start: Version,
  steps: Iterable<Next>,
  key?: Key,
): Generator<{ step: Next; version: Version; onward: Matches }> {
  let version = start;
  for (const step of steps) {
    const old = version;
    if (step.text !== old.text) version = versionOf(step.text);
    const onward = version === old ? inPlace(old) : matchStep(old, version, step.splices, key);
    yield { step, version, onward };
  }
}

/** The matches of a text with itself. */
export function inPlace({ lines }: Version): Matches {
  return lines.map((_, index) => index);
}

/** The splices that turn one text into the other and leave matched lines alone. */
export function splicesBetween(old: Version, now: Version, matches = matchStep(old, now)): Splice[] {
  const [oldStarts, newStarts] = [lineStarts(old.text, old.lines), lineStarts(now.text, now.lines)];
  const splices: Splice[] = [];
  let [oldDone, newDone] = [0, 0];
  const advance = (oldEnd = old.text.length, newEnd = now.text.length): void => {
    for (const splice of difference(
      old.text.slice(oldDone, oldEnd),
      now.text.slice(newDone, newEnd),
      oldDone,
    )) {
      splices.push(splice);
    }
    [oldDone, newDone] = [oldEnd, newEnd];
  };
  unmoved(matches).forEach((to, from) => {
    if (to === NONE) return;
    advance(oldStarts[from], newStarts[to]);
    advance(oldStarts[from + 1], newStarts[to + 1]);
  });
  advance();
  return tighten(old.text, splices);
}
