// Makes a recorded change again on a todo.txt that others may have edited since. No I/O.

import { splicesBetween, versionOf } from "../store/lines/follow.ts";
import { type Carried, type Conflict, type Recorded, replay } from "../store/lines/replay.ts";
import type { Splice } from "../text/splice.ts";

export type { Conflict as LineConflict, Recorded as RecordedChange };

/** The splices that make `change` on `text`, or none and the lines on which it collides with later edits. */
export function replayOnTodoTxt(change: Recorded, text: string): Carried {
  return replay(change, text);
}

/** The splices that turn one text of a todo.txt into another, and leave the lines that both have alone. */
export function todoTxtSplices(before: string, after: string): Splice[] {
  return before === after ? [] : splicesBetween(versionOf(before), versionOf(after));
}
