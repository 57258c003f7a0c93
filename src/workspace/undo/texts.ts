// The four texts that an undo of a task file involves, parsed, and which task of one is which task of another.
import { parseBlocks, reparseBlocks, rowAt } from "../../markdown/blocks.ts";
import type { ReplayedText } from "../../store/lines/replay.ts";
import type { TrackedChange } from "../../store/lines/track.ts";
import type { DialectOptions } from "../../tasks/dialects/index.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import { View } from "../../tasks/view/view.ts";
import { invertMatches, type Matches, NO_MATCH } from "../../text/match.ts";
import { quote } from "../../text/plain.ts";

/** The file before the change and after it, the file today, and the file as the undo would leave it. */
type UndoStage = "original" | "changed" | "today" | "undone";

export interface UndoTexts extends Readonly<Record<UndoStage, View>> {
  /** `changedToToday[3]` is the index today of line 3 of the changed text, and so on. */
  readonly lines: {
    readonly changedToOriginal: Matches;
    readonly changedToToday: Matches;
    readonly todayToChanged: Matches;
    readonly todayToUndone: Matches;
    readonly undoneToToday: Matches;
    readonly undoneToOriginal: Matches;
  };
}

export function parseUndoTexts(
  change: TrackedChange,
  result: ReplayedText,
  options: DialectOptions,
): UndoTexts {
  const today = new View(parseBlocks(change.today.text), options);
  // The texts are much alike, so each is parsed only where it differs from today's.
  const viewOf = ({ text }: { text: string }): View => today.next(reparseBlocks(today.blocks, text));
  const { length } = change.today.lines;
  return {
    original: viewOf(change.goal),
    changed: viewOf(change.base),
    today,
    undone: viewOf(result),
    lines: {
      changedToOriginal: change.toGoal,
      changedToToday: change.toToday,
      todayToChanged: invertMatches(change.toToday, length),
      todayToUndone: invertMatches(result.inToday, length),
      undoneToToday: result.inToday,
      undoneToOriginal: result.inGoal,
    },
  };
}

/** The same task in another text. `matches` lead from the text of `task` to that of `view`. */
export function counterpartIn(view: View, task: Entry | undefined, matches: Matches): Entry | undefined {
  return task && view.entryAt(matches[task.item.line] ?? NO_MATCH);
}

/** Whether the line `one` leads to the line `other`, or both are missing. */
function leadsTo(one: number | undefined, other: number | undefined, matches: Matches): boolean {
  return one === undefined ? other === undefined : other !== undefined && matches[one] === other;
}

export function hasSameParent(one: Entry, other: Entry, matches: Matches): boolean {
  return leadsTo(one.parent?.item.line, other.parent?.item.line, matches);
}

export function hasSameSection(one: Entry, other: Entry, matches: Matches): boolean {
  return leadsTo(one.item.heading?.line, other.item.heading?.line, matches);
}

/** A caption, such as `**Someday**`, makes its list a place of its own. It is known by its words. */
export function hasSameCaption(one: Entry, other: Entry): boolean {
  return one.item.caption === other.item.caption;
}

export function taskLineText(view: View, { item }: Entry): string {
  return rowAt(view.blocks, item.line).text;
}

/** `line 7, "- [ ] Ship"`, for a message. */
export function quoteTaskLine(view: View, task: Entry): string {
  return `line ${task.item.line + 1}, ${quote(taskLineText(view, task))}`;
}
