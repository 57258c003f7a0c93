// The passes of a replay: edit the lines that are there today, put in those that are new or move, and check that
// each ends up under the right line. `TrackedChange` in track.ts explains the texts `base`, `goal` and `today`.
import { type Line, lineEnding } from "../../text/lines.ts";
import { invertMatches, NO_MATCH, unmoved } from "../../text/match.ts";
import { isEmptyLine, marginOf, marginWidth, parentLines } from "./outline.ts";
import type { TrackedChange } from "./track.ts";

/** A line of the replay's result, with its index today and in the goal. Either may be `NO_MATCH`. */
export interface ResultLine {
  readonly line: Line;
  readonly today: number;
  readonly goal: number;
}

/** A line on which the change and a later edit collide. */
export interface LineConflict {
  /** Counted from 1 in today's text. `undefined` if the line is gone, or cannot be told from its twins. */
  readonly line: number | undefined;
  /** As it reads today, else as it last read. */
  readonly text: string;
}

interface EditedLines {
  /** Today's lines as the change leaves them. A line that the change removes or moves is `undefined`. */
  readonly edited: readonly (ResultLine | undefined)[];
  /** The lines that the change moves, by their index in the goal. */
  readonly moving: ReadonlyMap<number, ResultLine>;
  /** The lines that the change would edit or remove, but that someone else has edited or removed since. */
  readonly conflicts: readonly LineConflict[];
}

export function editTodaysLines({ syntax, base, goal, today, toGoal, toToday }: TrackedChange): EditedLines {
  const [unmovedInGoal, unmovedToday] = [unmoved(toGoal), unmoved(toToday)];
  const edited = today.lines.map((line, at): ResultLine | undefined => ({ line, today: at, goal: NO_MATCH }));
  const moving = new Map<number, ResultLine>();
  const conflicts: LineConflict[] = [];
  base.lines.forEach((line, index) => {
    const [todayAt = NO_MATCH, goalAt = NO_MATCH] = [toToday[index], toGoal[index]];
    const [found, wanted] = [today.lines[todayAt], goal.lines[goalAt]];
    const isChanged = wanted?.text !== line.text;
    if (isChanged && found?.text !== line.text && !isEmptyLine(syntax, line)) {
      conflicts.push({ line: found && todayAt + 1, text: (found ?? line).text });
    }
    if (!found) return;
    edited[todayAt] = undefined;
    if (!wanted) return;
    const result = {
      line: { ...found, text: isChanged ? wanted.text : found.text },
      today: todayAt,
      goal: goalAt,
    };
    // A line that someone else has moved since stays where they put it.
    if (unmovedInGoal[index] === NO_MATCH && unmovedToday[index] !== NO_MATCH) moving.set(goalAt, result);
    else edited[todayAt] = result;
  });
  return { edited, moving, conflicts };
}

/** Puts each new or moving line among those that are `staying`, after the nearest line that is above it in the goal. */
export function insertLines(
  { syntax, base, goal, today, toGoal }: TrackedChange,
  staying: readonly ResultLine[],
  moving: ReadonlyMap<number, ResultLine>,
): ResultLine[] {
  const origins = invertMatches(toGoal, goal.lines.length);
  const parents = parentLines(syntax, goal.lines);
  // For each line of the goal, its index in `staying`. `inOrder` leaves out those that someone else has moved.
  const inGoal = staying.map((line) => line.goal);
  const anywhere = invertMatches(inGoal, goal.lines.length);
  const inOrder = invertMatches(unmoved(inGoal), goal.lines.length);
  // If the file's line endings were converted since, a new line has none yet, and is printed with today's.
  const isConverted = lineEnding(base.text) !== lineEnding(today.text);
  const newLine = (line: Line, index: number): ResultLine => ({
    line: isConverted ? { ...line, ending: "" } : line,
    today: NO_MATCH,
    goal: index,
  });

  /**
   * Skips lines that others have indented under the line above: a task must not come between Login and its new
   * note.
   */
  function pastNewChildren(place: number, width: number): number {
    let end = place;
    for (let next = place; staying[next] && inOrder[staying[next]?.goal ?? NO_MATCH] !== next; next++) {
      if (isEmptyLine(syntax, staying[next]?.line)) continue;
      if (marginWidth(syntax, staying[next]?.line) <= Math.max(width, 0)) break;
      end = next + 1;
    }
    return end;
  }

  // A place is the index of the staying line before which a line is inserted.
  const inserted = Array.from({ length: staying.length + 1 }, (): ResultLine[] => []);
  const placeAfter: number[] = [];
  let [afterUnmoved, afterPrevious] = [0, 0];
  goal.lines.forEach((line, index) => {
    const result = origins[index] === NO_MATCH ? newLine(line, index) : moving.get(index);
    if (!result) {
      if (anywhere[index] !== NO_MATCH) afterPrevious = placeAfter[index] = (anywhere[index] ?? NO_MATCH) + 1;
      if (inOrder[index] !== NO_MATCH) afterUnmoved = afterPrevious;
      return;
    }
    // A line goes along with its parent if someone has moved that, but not with a mere neighbour.
    const parent = parents[index] ?? NO_MATCH;
    const parentStays = parent === NO_MATCH || inOrder[parent] !== NO_MATCH;
    const earliest = parentStays ? afterUnmoved : Math.max(afterPrevious, placeAfter[parent] ?? 0);
    const width = marginWidth(syntax, isEmptyLine(syntax, line) ? goal.lines[index + 1] : line);
    const place = pastNewChildren(earliest, width);
    inserted[place]?.push(result);
    afterPrevious = placeAfter[index] = place;
    if (parentStays) afterUnmoved = place;
  });
  return inserted.flatMap((lines, place) => lines.concat(staying[place] ?? []));
}

/**
 * When the change indents or outdents a line, lines that others have put under it since, such as a note, shift with
 * it.
 */
export function shiftNewChildren(
  { syntax, base, today, toToday }: TrackedChange,
  results: readonly ResultLine[],
): ResultLine[] {
  const [baseParents, parents] = [parentLines(syntax, base.lines), parentLines(syntax, today.lines)];
  const origins = invertMatches(toToday, today.lines.length);
  const lines = new Map(results.map((result) => [result.today, result.line]));
  const shifted = new Set<number>();
  today.lines.forEach((line, at) => {
    const parent = parents[at] ?? NO_MATCH;
    if (parent === NO_MATCH || !lines.has(parent) || lines.get(at)?.text !== line.text) return;
    // A child that was there at the time of the change has been given its margin by the change itself.
    const wasItsChild = toToday[baseParents[origins[at] ?? NO_MATCH] ?? NO_MATCH] === parent;
    const [from, to] = [marginOf(syntax, today.lines[parent]), marginOf(syntax, lines.get(parent))];
    if (from === to || !line.text.startsWith(from) || (wasItsChild && !shifted.has(parent))) return;
    lines.set(at, { ...line, text: to + line.text.slice(from.length) });
    shifted.add(at);
  });
  return results.map((result) =>
    shifted.has(result.today) ? { ...result, line: lines.get(result.today) ?? result.line } : result,
  );
}

/** Lines that would end up under the wrong line, or be there twice because someone has typed them again. */
export function misplacedLines(
  { syntax, goal, today, toToday }: TrackedChange,
  results: readonly ResultLine[],
): LineConflict[] {
  const origins = invertMatches(toToday, today.lines.length);
  const typedSince = new Map(
    today.lines.flatMap(({ text }, at) => (origins[at] === NO_MATCH ? [[text, at] as const] : [])),
  );
  const [goalParents, todayParents] = [parentLines(syntax, goal.lines), parentLines(syntax, today.lines)];
  const parents = parentLines(
    syntax,
    results.map(({ line }) => line),
  );
  return results.flatMap((result, index) => {
    if (isEmptyLine(syntax, result.line)) return [];
    const parent = results[parents[index] ?? NO_MATCH];
    /** Whether the line's parent in the result is the line that has the index `wanted` in the goal, or today. */
    const isUnder = (wanted: number | undefined, text: "goal" | "today"): boolean =>
      wanted === NO_MATCH ? !parent : wanted !== undefined && parent?.[text] === wanted;
    const fits = isUnder(goalParents[result.goal], "goal") || isUnder(todayParents[result.today], "today");
    const twin = result.today === NO_MATCH ? typedSince.get(result.line.text) : undefined;
    const isDoubled = twin !== undefined && isUnder(todayParents[twin], "today");
    if (fits && !isDoubled) return [];
    const at = twin ?? result.today;
    return [{ line: at === NO_MATCH ? undefined : at + 1, text: result.line.text }];
  });
}
