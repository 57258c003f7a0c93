// Makes a recorded change again on a todo.txt that others may have edited since. No I/O.
import type { LineConflict } from "../store/lines/arrange.ts";
import { inferSplices } from "../store/lines/follow.ts";
import { type Replayed, replayChange } from "../store/lines/replay.ts";
import type { RecordedChange } from "../store/lines/track.ts";
import type { Splice } from "../text/splice.ts";
import { TODO_TXT_LINES } from "./line-syntax.ts";

export type { LineConflict, RecordedChange };

/** The splices that make `change` on `text`, or none and the lines on which it collides with later edits. */
export function replayOnTodoTxt(change: RecordedChange, text: string): Replayed {
  return replayChange(change, text, { syntax: TODO_TXT_LINES });
}

/** The splices that turn one text of a todo.txt into another, in a form that can be replayed later. */
export function todoTxtSplices(before: string, after: string): Splice[] {
  return inferSplices(TODO_TXT_LINES, before, after);
}
