// Takes back or replays a recorded change on a text that others have edited since. No I/O.
import { bomLength, joinLines, type Line, lineEnding } from "../../text/lines.ts";
import { unmoved } from "../../text/match.ts";
import { applySplices, invertSplices, type Splice } from "../../text/splice.ts";
import { align, invert, type Key, looseKey, type Matches } from "./align.ts";
import { follow, inPlace, matchStep, type Step, splicesBetween, type Version, versionOf } from "./follow.ts";
import { indentOf, isBlank, leadOf, NONE, parentsOf } from "./outline.ts";

/** A change as plain data: the text that it was made to, and its splices. */
export interface Recorded {
  readonly before: string;
  readonly splices: readonly Splice[];
}

/** A line on which the change and a later edit collide. */
export interface Conflict {
  /** Counted from 1 in today's text; `undefined` if the line is gone, or cannot be told from its twins. */
  readonly line: number | undefined;
  /** As it reads today, else as it last read. */
  readonly text: string;
}

/** All or nothing: with any conflict there are no splices. */
export interface Carried {
  readonly splices: readonly Splice[];
  readonly conflicts: readonly Conflict[];
}

/** The change leads from `base` to `goal`, and other edits led from `base` to `today`. */
export interface Triangle {
  readonly base: Version;
  readonly goal: Version;
  readonly today: Version;
  readonly toGoal: Matches;
  readonly toToday: Matches;
}

/** What the change makes of today's text, and for each of its lines which one that is today and in the goal. */
export interface Outcome {
  readonly text: string;
  readonly inToday: Matches;
  readonly inGoal: Matches;
}

/** What a format knows beyond lines and their indents. It has a say only if others have edited the text. */
export interface Rules {
  /** Of today's lines that the change would take from their place, those that others' lines need there. */
  needed(shape: Triangle, leaves: (index: number) => boolean): ReadonlySet<number>;
  /** Sees the outcome before it is accepted. */
  review(shape: Triangle, outcome: Outcome): void;
}

/** A line of the result, with its index today and in the goal. `placed` says that we put it where it is. */
interface Row {
  readonly line: Line;
  readonly today: number;
  readonly goal: number;
  readonly placed: boolean;
}

/** Both forms of an edited line count as twins, since a later edit may have turned either into the other. */
function keyFor(base: Version, goal: Version, toGoal: Matches): Key {
  const aliases = new Map<string, string>();
  base.lines.forEach(({ text }, index) => {
    const edited = goal.lines[toGoal[index] ?? NONE]?.text ?? text;
    if (edited !== text) aliases.set(looseKey(edited), looseKey(text));
  });
  return (text) => {
    const key = looseKey(text);
    return aliases.get(key) ?? key;
  };
}

function triangle(base: Version, splices: readonly Splice[], steps: Iterable<Step>): Triangle {
  const goal = versionOf(applySplices(base.text, splices));
  const toGoal = matchStep(base, goal, splices);
  const key = keyFor(base, goal, toGoal);
  let [today, known] = [base, inPlace(base)];
  for (const { version, onward } of follow(base, steps, key)) {
    [today, known] = [version, known.map((index) => onward[index] ?? NONE)];
  }
  // A second look finds lines that one step removed and another brought back.
  return { base, goal, today, toGoal, toToday: align(base.lines, today.lines, key, known) };
}

/** Edits today's lines. Gives them with a gap for each that leaves, and by goal index those that are to move. */
function editLines({ base, goal, today, toGoal, toToday }: Triangle, conflicts: Conflict[]) {
  const [staysInGoal, staysToday] = [unmoved(toGoal), unmoved(toToday)];
  const rows = today.lines.map((line, at): Row | undefined => ({
    line,
    today: at,
    goal: NONE,
    placed: false,
  }));
  const moving = new Map<number, Row>();
  base.lines.forEach((line, index) => {
    const [at = NONE, goalAt = NONE] = [toToday[index], toGoal[index]];
    const [found, wanted] = [today.lines[at], goal.lines[goalAt]];
    const changes = wanted?.text !== line.text;
    if (changes && found?.text !== line.text && !isBlank(line)) {
      conflicts.push({ line: found && at + 1, text: (found ?? line).text });
    }
    if (!found) return;
    const text = changes && wanted ? wanted.text : found.text;
    // A line that someone else moved since stays where they put it.
    const placed = staysInGoal[index] === NONE && staysToday[index] !== NONE;
    const row = { line: { ...found, text }, today: at, goal: goalAt, placed };
    rows[at] = wanted && !placed ? row : undefined;
    if (wanted && placed) moving.set(goalAt, row);
  });
  return { edited: rows, moving };
}

/** What others have put under a line since keeps its distance from it when that line's indent changes. */
function reindent({ base, today, toToday }: Triangle, rows: readonly Row[]): Row[] {
  const [baseParents, parents] = [parentsOf(base.lines), parentsOf(today.lines)];
  const origins = invert(toToday, today.lines.length);
  const lines = new Map(rows.map((row) => [row.today, row.line]));
  const shifted = new Set<number>();
  today.lines.forEach((line, at) => {
    const parent = parents[at] ?? NONE;
    if (parent === NONE || !lines.has(parent) || lines.get(at)?.text !== line.text) return;
    const wasUnder = toToday[baseParents[origins[at] ?? NONE] ?? NONE] === parent;
    const [from, to] = [leadOf(today.lines[parent]), leadOf(lines.get(parent))];
    if (from === to || !line.text.startsWith(from) || (wasUnder && !shifted.has(parent))) return;
    lines.set(at, { ...line, text: to + line.text.slice(from.length) });
    shifted.add(at);
  });
  return rows.map((row) =>
    shifted.has(row.today) ? { ...row, line: lines.get(row.today) ?? row.line } : row,
  );
}

/** Puts each new or moving line after the nearest line that stood above it in the goal. */
function placeLines(shape: Triangle, staying: readonly Row[], moving: ReadonlyMap<number, Row>): Row[] {
  const { base, goal, today, toGoal } = shape;
  const origins = invert(toGoal, goal.lines.length);
  const goalOf = staying.map((row) => row.goal);
  const [anywhere, inOrder] = [invert(goalOf, goal.lines.length), invert(unmoved(goalOf), goal.lines.length)];
  const parents = parentsOf(goal.lines);
  const converted = lineEnding(base.text) !== lineEnding(today.text);
  const inserts = Array.from({ length: staying.length + 1 }, (): Row[] => []);
  const places: number[] = [];
  let [place, nearest] = [0, 0];
  goal.lines.forEach((line, index) => {
    const fresh = {
      line: converted ? { ...line, ending: "" } : line,
      today: NONE,
      goal: index,
      placed: true,
    };
    const row = origins[index] === NONE ? fresh : moving.get(index);
    if (!row) {
      if (anywhere[index] !== NONE) nearest = places[index] = (anywhere[index] ?? NONE) + 1;
      if (inOrder[index] !== NONE) place = nearest;
      return;
    }
    // A line goes with its parent if that was moved, but not with a mere neighbour.
    const parent = parents[index] ?? NONE;
    const parentStays = parent === NONE || inOrder[parent] !== NONE;
    let at = parentStays ? place : Math.max(nearest, places[parent] ?? 0);
    // What was written under the line above since then still belongs to that line.
    const depth = indentOf(isBlank(line) ? goal.lines[index + 1] : line);
    for (let next = at; staying[next] && inOrder[staying[next]?.goal ?? NONE] !== next; next++) {
      if (isBlank(staying[next]?.line)) continue;
      if (indentOf(staying[next]?.line) <= Math.max(depth, 0)) break;
      at = next + 1;
    }
    inserts[at]?.push(row);
    nearest = places[index] = at;
    if (parentStays) place = at;
  });
  return inserts.flatMap((rows, at) => rows.concat(staying[at] ?? []));
}

/** Lines that would end up under the wrong line, or be there twice because someone put them back. */
function misplaced({ goal, today, toToday }: Triangle, rows: readonly Row[]): Conflict[] {
  const origins = invert(toToday, today.lines.length);
  const written = today.lines.map((line, at) => (origins[at] === NONE ? line.text : undefined));
  const writtenAt = new Map(written.map((text, at) => [text, at]));
  const [goalParents, todayParents] = [parentsOf(goal.lines), parentsOf(today.lines)];
  const parents = parentsOf(rows.map((row) => row.line));
  return rows.flatMap((row, index) => {
    if (isBlank(row.line)) return [];
    const parent = rows[parents[index] ?? NONE];
    const isParent = (wanted: number | undefined, side: "goal" | "today"): boolean =>
      wanted === NONE ? !parent : wanted !== undefined && parent?.[side] === wanted;
    const fits = isParent(goalParents[row.goal], "goal") || isParent(todayParents[row.today], "today");
    const twin = row.today === NONE ? writtenAt.get(row.line.text) : undefined;
    if (fits && !isParent(todayParents[twin ?? NONE], "today")) return [];
    const at = twin ?? row.today;
    return [{ line: at === NONE ? undefined : at + 1, text: row.line.text }];
  });
}

/** Every line gets an ending, but whether the last has one is a property of the file. */
function print({ base, goal, today }: Triangle, rows: readonly Row[]): string {
  const isOpen = ({ lines }: Version): boolean => lines.at(-1)?.ending === "";
  const open = isOpen(isOpen(today) === isOpen(base) ? goal : today);
  const usual = lineEnding(today.lines[0]?.ending ? today.text : goal.text);
  const lines = rows.map(({ line: { text, ending } }, index) => ({
    text,
    ending: open && index === rows.length - 1 ? "" : ending || usual,
  }));
  return today.text.slice(0, bomLength(today.text)) + joinLines(lines);
}

/** Makes `change` on `text`. `between` are the versions that led from `change.before` to it, if known. */
export function replay(change: Recorded, text: string, between: Iterable<Step> = [], rules?: Rules): Carried {
  if (text === change.before) return { splices: change.splices, conflicts: [] };
  if (text === applySplices(change.before, change.splices)) return { splices: [], conflicts: [] };
  function* steps(): Generator<Step> {
    yield* between;
    yield { text };
  }
  const shape = triangle(versionOf(change.before), change.splices, steps());
  const collisions: Conflict[] = [];
  const { edited, moving } = editLines(shape, collisions);
  const needed = rules?.needed(shape, (at) => !edited[at]);
  const spared = shape.today.lines.map((line, at): Row | undefined =>
    needed?.has(at) ? { line, today: at, goal: NONE, placed: false } : undefined,
  );
  const staying = edited.flatMap((row, at) => row ?? spared[at] ?? []);
  const rows = reindent(shape, placeLines(shape, staying, moving));
  const conflicts = collisions.length > 0 ? collisions : misplaced(shape, rows);
  if (conflicts.length > 0) return { splices: [], conflicts };
  const result = versionOf(print(shape, rows));
  // If others need all that the change would remove, nothing of it can be made.
  const held = result.text === text ? spared.flatMap((row) => (row && !isBlank(row.line) ? row : [])) : [];
  if (held.length > 0) {
    return { splices: [], conflicts: held.map((row) => ({ line: row.today + 1, text: row.line.text })) };
  }
  const inToday = rows.slice(0, result.lines.length).map((row) => row.today);
  rules?.review(shape, { text: result.text, inToday, inGoal: rows.map((row) => row.goal) });
  return {
    splices: splicesBetween(shape.today, result, invert(inToday, shape.today.lines.length)),
    conflicts,
  };
}

/** Takes `change` back on `text`. `between` are the versions that led from its outcome to `text`, if known. */
export function revert(
  { before, splices }: Recorded,
  text: string,
  between?: Iterable<Step>,
  rules?: Rules,
): Carried {
  const inverse = { before: applySplices(before, splices), splices: invertSplices(before, splices) };
  return replay(inverse, text, between, rules);
}
