// In a plan whose steps are followed by their notes, that text goes where its step goes, and no step comes between them.
import type { Blocks } from "../../markdown/blocks.ts";
import type { InsertionSlot } from "../../markdown/insert.ts";
import { copyLines, removeLines } from "../../markdown/leaf.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { spanOf } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { followingText } from "../view/notes.ts";
import type { View } from "../view/view.ts";
import { type Draft, refuseLooseEnd, type TaskRef, unsafeEditError } from "./draft.ts";

/** A slot after a step lies after the step's text. */
export function pastFollowingText(view: View, slot: InsertionSlot): InsertionSlot {
  const text = slot.type === "after" ? followingText(view, slot) : undefined;
  return text ? { type: "below", line: text.last, path: [], titles: [] } : slot;
}

/**
 * Readies a task to leave its place. This takes a step's text out of the draft, and gives a function that puts it back
 * below the step, wherever that is by then.
 */
export function cutFollowingText(draft: Draft, ref: TaskRef): (() => void) | undefined {
  const { blocks } = draft.view;
  const text: LineSpan | undefined = followingText(draft.view, draft.entry(ref));
  const quoted = draft.quoted(draft.entry(ref));
  for (const lines of [spanOf(draft.entry(ref).item), text])
    if (lines) refuseLooseEnd(blocks, lines, `take ${quoted} from its place`);
  if (!text) return undefined;
  const removal = removeLines(blocks, text);
  if (!removal) throw unsafeEditError(`take away the text that follows ${quoted}`, text.first);
  draft.commit(removal);
  return () => copyFollowingText(draft, ref, blocks, text);
}

/** Writes `text`, which is some lines of `from`, below a step. */
export function copyFollowingText(draft: Draft, ref: TaskRef, from: Blocks, text: LineSpan): void {
  const [{ item }, quoted] = [draft.entry(ref), draft.quoted(draft.entry(ref))];
  if (item.level > 0) {
    const reason = `The text that follows ${quoted} cannot go with it into another item or a quote. Choose a place at the top level.`;
    throw new TaskError("invalid-place", reason);
  }
  const copy = copyLines(from, text, draft.view.blocks, item.last);
  if (!copy) throw unsafeEditError(`move the text that follows ${quoted}`, item.last);
  draft.commit(copy);
}
