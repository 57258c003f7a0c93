// Checks that each task which an undo brings back, or moves back, arrives where it was. One task is called `atFirst`
// as it was before the change, `now` as it is today, and `afterUndo` as the undo would leave it.
import { isSimilarLine } from "../../store/lines/replaced.ts";
import { mention } from "../../tasks/names/mention.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import { type Matches, NO_MATCH } from "../../text/match.ts";
import { quote } from "../../text/plain.ts";
import { MARKDOWN_LINES } from "../line-syntax.ts";
import {
  counterpartIn,
  hasSameCaption,
  hasSameParent,
  hasSameSection,
  taskLineText,
  type UndoTexts,
} from "./texts.ts";

/**
 * Which tasks a returning task finds in its place: none, some of its old neighbours, or only others. Old neighbours show
 * that the place is the same, though `## Now` has become `## This week`. `isBeside` says what counts as one place.
 */
function tasksFoundThere(
  { original, today, undone, lines }: UndoTexts,
  atFirst: Entry,
  afterUndo: Entry,
  isBeside: (one: Entry, other: Entry) => boolean,
): "none" | "old-neighbours" | "only-others" {
  const tasksThere = undone.entries.all.filter((task) => {
    const now = counterpartIn(today, task, lines.undoneToToday);
    return (
      task !== afterUndo && isBeside(task, afterUndo) && now && hasSameSection(task, now, lines.undoneToToday)
    );
  });
  const isOldNeighbour = (task: Entry): boolean => {
    const was = counterpartIn(original, task, lines.undoneToOriginal);
    if (!was || !isBeside(was, atFirst)) return false;
    // Lines that were overwritten where they stood are matched too, so their words must also agree.
    return isSimilarLine(MARKDOWN_LINES, taskLineText(original, was), taskLineText(undone, task));
  };
  if (tasksThere.length === 0) return "none";
  return tasksThere.some(isOldNeighbour) ? "old-neighbours" : "only-others";
}

/** Whether `afterUndo` is in the section that `atFirst` was in, even if that has been renamed or divided since. */
function isBackInSection(texts: UndoTexts, atFirst: Entry, afterUndo: Entry): boolean {
  const { undoneToOriginal } = texts.lines;
  const [left, reached] = [atFirst.item.heading, afterUndo.item.heading];
  const found = (): string =>
    tasksFoundThere(texts, atFirst, afterUndo, (a, b) => a.item.heading === b.item.heading);
  if (hasSameSection(afterUndo, atFirst, undoneToOriginal)) {
    // `## Billing` with other tasks under it is another section than `## Login`, though it stands on the same line.
    return left?.title === reached?.title || found() !== "only-others";
  }
  const isNewHeading = reached !== undefined && undoneToOriginal[reached.line] === NO_MATCH;
  if (!isNewHeading) return false;
  return !left || (undoneToOriginal.includes(left.line) && found() === "old-neighbours");
}

/** Whether `afterUndo` is in the list that `atFirst` was in, even if its caption has been reworded since. */
function isBackInList(texts: UndoTexts, atFirst: Entry, afterUndo: Entry): boolean {
  if (hasSameCaption(atFirst, afterUndo)) return true;
  const isBeside = (a: Entry, b: Entry): boolean =>
    !a.parent && a.item.heading === b.item.heading && hasSameCaption(a, b);
  const found = tasksFoundThere(texts, atFirst, afterUndo, isBeside);
  return found === "old-neighbours" || (found === "none" && atFirst.item.caption === undefined);
}

function hasSameList(one: Entry, other: Entry, matches: Matches): boolean {
  return hasSameSection(one, other, matches) && hasSameCaption(one, other);
}

/** Whether the task rightly stays where it is today: the change did not move it, or someone has moved it since. */
function staysInPlace({ changed, lines }: UndoTexts, atFirst: Entry, now: Entry, afterUndo: Entry): boolean {
  if (!hasSameList(afterUndo, now, lines.undoneToToday)) return false;
  const was = counterpartIn(changed, now, lines.todayToChanged);
  return (
    !was || hasSameList(was, atFirst, lines.changedToOriginal) || !hasSameList(was, now, lines.changedToToday)
  );
}

/** What would be wrong with a task's place after the undo. It completes "put the task back …". */
function wrongPlace(
  texts: UndoTexts,
  atFirst: Entry,
  now: Entry | undefined,
  afterUndo: Entry | undefined,
): string | undefined {
  const { undoneToOriginal, undoneToToday } = texts.lines;
  if (!afterUndo) return "where it is no task";
  if (!hasSameParent(afterUndo, atFirst, undoneToOriginal)) {
    return now && hasSameParent(afterUndo, now, undoneToToday) ? undefined : "under the wrong parent";
  }
  // A subtask is wherever its parent is.
  if (afterUndo.parent || (now && staysInPlace(texts, atFirst, now, afterUndo))) return undefined;
  const { heading, caption } = atFirst.item;
  if (!isBackInSection(texts, atFirst, afterUndo)) {
    return heading ? `outside its section, ${quote(heading.title)}` : "in a section that it was not in";
  }
  if (isBackInList(texts, atFirst, afterUndo)) return undefined;
  return caption ? `outside its list, ${quote(caption)}` : "in a list that it was not in";
}

/** An objection for each task that would not come back as a task, under its parent, and in its section and list. */
export function wrongReturns(texts: UndoTexts): string[] {
  const { original, today, undone, lines } = texts;
  return lines.undoneToOriginal.flatMap((originalLine, line) => {
    const todayLine = lines.undoneToToday[line] ?? NO_MATCH;
    const [atFirst, now, afterUndo] = [
      original.entryAt(originalLine),
      today.entryAt(todayLine),
      undone.entryAt(line),
    ];
    if (!atFirst) return [];
    // A line that is no task today was made so by someone else. A task that the undo would unmake is reported by
    // `harmTo`.
    if (todayLine !== NO_MATCH && !(now && afterUndo)) return [];
    const wrong = wrongPlace(texts, atFirst, now, afterUndo);
    return wrong ? `put ${mention(original.named(atFirst))} back ${wrong}` : [];
  });
}
