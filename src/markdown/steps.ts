// remark takes as long over one line as a whole small file should take. But files have few different pairs of a state
// and the shape of the next line, so it is asked once about each pair, and its answer is remembered.
import { ANSWER_INDEX, ANSWERS } from "../../grammar/common-lines.js";
import { MAX_NESTING } from "../text/limits.ts";
import {
  type ContainerPath,
  expandTabs,
  followPath,
  fromColumn,
  prefixOf,
  QUOTE,
  quotedPart,
  samePath,
} from "./prefix.ts";
import { askRemark, type ReadingState, type RemarkAnswer, stateKey } from "./question.ts";
import { EMPTY_LIST, isBlank, makeRow, type Row, tooDeepError } from "./rows.ts";

/** A state, with the steps that have been taken from it, by the shape of their lines. */
export interface KnownState extends ReadingState {
  readonly prefix: string;
  readonly steps: Map<string, Step>;
}

interface Step {
  /** They have no text. */
  readonly rows: readonly Row[];
  readonly next: KnownState;
}

/** Roughly in bytes. Real files need a small part of it. When it is used up, all is forgotten. */
const MEMORY_LIMIT = 8_000_000;
const ENTRY_SIZE = 500;

const states = new Map<string, KnownState>();
let memoryUsed = 0;

/** Gives a copy of `key`, because a slice would keep the whole of its file alive. */
function makeRoomFor(key: string): string {
  memoryUsed += ENTRY_SIZE + 8 * key.length;
  if (memoryUsed > MEMORY_LIMIT) {
    for (const { steps } of states.values()) steps.clear();
    states.clear();
    memoryUsed = 0;
  }
  return structuredClone(key);
}

export function knownState(state: ReadingState): KnownState {
  const key = stateKey(state);
  let known = states.get(key);
  if (!known) {
    const { path, block, lines } = state;
    known = { path, block, lines, prefix: prefixOf(path), steps: new Map() };
    states.set(makeRoomFor(key), known);
  }
  return known;
}

/**
 * The containers that a line stays inside have no say in how the rest of it reads, and of those that it leaves, it only
 * counts that there are some. So most answers follow from that for a single container or none.
 */
function answerFromInnerStep(state: ReadingState, shape: string, line: number): RemarkAnswer | undefined {
  const { depth, column } = followPath(shape, state.path);
  const rest = expandTabs(shape).slice(column);
  // A container that the rest does not go on with.
  const left = depth === state.path.length ? EMPTY_LIST : [/^ {0,3}>/.test(rest) ? 4 : QUOTE];
  if (shape.includes("\n") || (samePath(left, state.path) && rest === shape)) return undefined;

  const { rows, next } = stepFrom(
    knownState({ path: left, block: state.block, lines: state.lines }),
    rest,
    line,
  );
  const row = rows[0] as Row;
  // Lazy text stays in all the containers that it seemed to leave.
  const isLazy = left.length > 0 && row.path.length > row.opens.length;
  const whole = (path: ContainerPath): ContainerPath =>
    isLazy ? state.path : [...state.path.slice(0, depth), ...path];
  const path = isBlank(row) ? quotedPart(whole(row.path)) : whole(row.path);
  if (path.length > MAX_NESTING) throw tooDeepError(line);
  const indexOf = (at: number): number => shape.length - fromColumn(shape, column + at).length;
  const opens = row.opens.map(({ type, marker, start, content }) => ({
    type,
    marker,
    start: indexOf(start),
    content: indexOf(content),
  }));
  return {
    rows: [{ path, opens, leaf: row.leaf, first: row.first }],
    next: { path: whole(next.path), block: next.block, lines: next.lines },
  };
}

/** A process that has just started is slowest at asking, so remark's answers about common lines come with the package. */
function commonAnswer(state: ReadingState, shape: string): RemarkAnswer | undefined {
  const at = ANSWER_INDEX.get(stateKey(state))?.get(shape);
  return at === undefined ? undefined : JSON.parse(ANSWERS[at] as string);
}

/** A shape can have several lines. `line` is the number of the first, for the message about nesting. */
export function stepFrom(state: KnownState, shape: string, line: number): Step {
  let step = state.steps.get(shape);
  if (!step) {
    const own = makeRoomFor(shape);
    const { rows, next } =
      answerFromInnerStep(state, own, line) ?? commonAnswer(state, own) ?? askRemark(state, own, line);
    step = { rows: rows.map((row) => makeRow("", "\n", row)), next: knownState(next) };
    state.steps.set(own, step);
  }
  return step;
}
