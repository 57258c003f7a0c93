// Gathers the problems of a text as vfile messages, each with its range and its repair.

import type { Position } from "unist";
import { VFileMessage } from "vfile-message";
import { pointOn, rowAt } from "../../markdown/blocks.ts";
import type { Splice } from "../../text/splice.ts";
import type { OtherNotes, TaskMessage } from "../types.ts";
import type { View } from "../view/view.ts";
import { annotationProblems } from "./annotations.ts";
import { nearMisses } from "./near-misses.ts";
import { planProblems } from "./plans.ts";
import type { Problem } from "./problem.ts";
import { deadlockProblems, idProblems, leftUnderFinished } from "./relations.ts";
import { safeRepairs } from "./repairs.ts";
import { unboxedProblems } from "./unboxed.ts";

class ProblemMessage extends VFileMessage implements TaskMessage {
  declare readonly place: Position;
  readonly #repair: () => readonly Splice[] | undefined;

  constructor(view: View, { code, line, at, end, reason, repair }: Problem) {
    const { blocks } = view;
    const last = Math.max(at, end ?? rowAt(blocks, line).text.trimEnd().length);
    const place = { start: pointOn(blocks, line, at), end: pointOn(blocks, line, last) };
    super(reason, { place, ruleId: code, source: "remark-tasks" });
    this.fatal = false;
    this.#repair = () => repair && safeRepairs(view, [repair()])?.splices;
  }

  /** Worked out when asked for, since each repair is tried on the whole text. */
  get splices(): readonly Splice[] | undefined {
    return this.#repair();
  }
}

/** `chosenAs` is the path of a file in which work with no boxes is to be reported. */
export function messagesOf(view: View, otherNotes: OtherNotes | undefined, chosenAs?: string): TaskMessage[] {
  const unboxed = chosenAs === undefined ? [] : unboxedProblems(view, chosenAs);
  return [
    // Where the work is in headings, their bullets are not what needs boxes.
    ...[...nearMisses(view)].filter(({ code }) => code !== "no-boxes" || unboxed.length === 0),
    ...unboxed,
    ...annotationProblems(view),
    ...idProblems(view, otherNotes),
    ...deadlockProblems(view),
    ...leftUnderFinished(view),
    ...planProblems(view),
  ]
    .sort((a, b) => a.line - b.line || a.at - b.at)
    .map((problem) => new ProblemMessage(view, problem));
}
