// An excerpt of a draft's text, and how its tasks answer to those outside. A draft of an excerpt counts its references
// and its lines from the excerpt's start, so that nothing in it is as long as the file.
import type { Point } from "unist";
import { Excerpt, OutsideExcerpt } from "../../markdown/excerpt.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import type { Entry } from "../entries.ts";
import type { Task } from "../types.ts";
import type { View } from "../view.ts";

export class TaskExcerpt {
  readonly text: Excerpt;
  /** The excerpt as it was cut. */
  readonly view: View;
  /** For each of its tasks, the reference in the draft that it was cut from. */
  readonly outerRefs: readonly number[];
  readonly #innerRefs: ReadonlyMap<number, number>;
  readonly #around: TaskExcerpt | undefined;

  /** `around` is the excerpt that `outer` is, if any. */
  constructor(
    outer: View,
    leftOut: readonly LineSpan[],
    refOf: (entry: Entry) => number | undefined,
    around: TaskExcerpt | undefined,
  ) {
    this.text = new Excerpt(outer.blocks, leftOut, around?.text);
    this.view = outer.next(this.text.blocks);
    this.outerRefs = this.view.entries.lines.map((line) => {
      const entry = outer.entryAt(this.text.outerLines[line] as number);
      const ref = entry && refOf(entry);
      // Such a task has come out of a comment, which the whole text's draft has yet to refuse.
      if (ref === undefined) throw new OutsideExcerpt();
      return ref;
    });
    this.#innerRefs = new Map(this.outerRefs.map((ref, inner) => [ref, inner]));
    this.#around = around;
  }

  /** -1 for a task that is left out. */
  refFromOuter(ref: number): number {
    return this.#innerRefs.get(ref) ?? -1;
  }

  refFromWhole(ref: number): number {
    return this.refFromOuter(this.#around?.refFromWhole(ref) ?? ref);
  }

  /** A task of the excerpt as it is now, with its position in the file. */
  placedInFile(task: Task): Task {
    const { start, end } = task.position;
    const { lines, length } = this.text.missingAbove(start.line - 1);
    const shifted = ({ line, column, offset = 0 }: Point): Point => ({
      line: line + lines,
      column,
      offset: offset + length,
    });
    const spans = Object.entries(task.spans).map(([name, span]) => [
      name,
      { start: span.start + length, end: span.end + length },
    ]);
    return {
      ...task,
      position: { start: shifted(start), end: shifted(end) },
      spans: Object.fromEntries(spans),
    };
  }
}
