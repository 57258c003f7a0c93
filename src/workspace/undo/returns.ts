// Checks that each task which an undo brings back, or moves back, arrives where it was.
import { isSimilarLine } from "../../store/lines/replaced.ts";
import type { Entry } from "../../tasks/entries.ts";
import { mention } from "../../tasks/mention.ts";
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
 * Who is already there where a task arrives: nobody, some of those that it left behind, or only strangers.
 * `isBeside` says whether two tasks of one text are in the same place.
 */
function companyOf(
  { original, today, undone, lines }: UndoTexts,
  first: Entry,
  next: Entry,
  isBeside: (one: Entry, other: Entry) => boolean,
): "nobody" | "neighbours" | "strangers" {
  const residents = undone.entries.all.filter((task) => {
    const now = counterpartIn(today, task, lines.undoneToToday);
    return task !== next && isBeside(task, next) && now && hasSameSection(task, now, lines.undoneToToday);
  });
  const isNeighbour = (task: Entry): boolean => {
    const was = counterpartIn(original, task, lines.undoneToOriginal);
    if (!was || !isBeside(was, first)) return false;
    // Lines that were overwritten where they stood are matched too, so their words must also agree.
    return isSimilarLine(MARKDOWN_LINES, taskLineText(original, was), taskLineText(undone, task));
  };
  if (residents.length === 0) return "nobody";
  return residents.some(isNeighbour) ? "neighbours" : "strangers";
}

/** Whether `next` is in the section that `first` was in, even if that has been renamed or divided since. */
function isBackInSection(texts: UndoTexts, first: Entry, next: Entry): boolean {
  const { undoneToOriginal } = texts.lines;
  const [left, reached] = [first.item.heading, next.item.heading];
  const company = (): string => companyOf(texts, first, next, (a, b) => a.item.heading === b.item.heading);
  if (hasSameSection(next, first, undoneToOriginal)) {
    // Another title with other tasks under it is another section, though it stands on the same line.
    return left?.title === reached?.title || company() !== "strangers";
  }
  const isNewHeading = reached !== undefined && undoneToOriginal[reached.line] === NO_MATCH;
  if (!isNewHeading) return false;
  return !left || (undoneToOriginal.includes(left.line) && company() === "neighbours");
}

/** Whether `next` is in the list that `first` was in, even if its caption has been reworded since. */
function isBackInList(texts: UndoTexts, first: Entry, next: Entry): boolean {
  if (hasSameCaption(first, next)) return true;
  const isBeside = (a: Entry, b: Entry): boolean =>
    !a.parent && a.item.heading === b.item.heading && hasSameCaption(a, b);
  const company = companyOf(texts, first, next, isBeside);
  return company === "neighbours" || (company === "nobody" && first.item.caption === undefined);
}

function hasSameList(one: Entry, other: Entry, matches: Matches): boolean {
  return hasSameSection(one, other, matches) && hasSameCaption(one, other);
}

/** Whether the task rightly stays where it is today: the change did not move it, or someone has moved it since. */
function staysInPlace({ changed, lines }: UndoTexts, first: Entry, now: Entry, next: Entry): boolean {
  if (!hasSameList(next, now, lines.undoneToToday)) return false;
  const was = counterpartIn(changed, now, lines.todayToChanged);
  return (
    !was || hasSameList(was, first, lines.changedToOriginal) || !hasSameList(was, now, lines.changedToToday)
  );
}

/** What is wrong with the place of a task that was `first` before the change, is `now` today, and would be `next`. */
function wrongPlace(
  texts: UndoTexts,
  first: Entry,
  now: Entry | undefined,
  next: Entry | undefined,
): string | undefined {
  const { undoneToOriginal, undoneToToday } = texts.lines;
  if (!next) return "where it is no task";
  if (!hasSameParent(next, first, undoneToOriginal)) {
    return now && hasSameParent(next, now, undoneToToday) ? undefined : "under the wrong parent";
  }
  // A subtask is wherever its parent is.
  if (next.parent || (now && staysInPlace(texts, first, now, next))) return undefined;
  const { heading, caption } = first.item;
  if (!isBackInSection(texts, first, next)) {
    return heading ? `outside its section, ${quote(heading.title)}` : "in a section that it was not in";
  }
  if (isBackInList(texts, first, next)) return undefined;
  return caption ? `outside its list, ${quote(caption)}` : "in a list that it was not in";
}

/** An objection for each task that would not come back as a task, under its parent, and in its section and list. */
export function wrongReturns(texts: UndoTexts): string[] {
  const { original, today, undone, lines } = texts;
  return lines.undoneToOriginal.flatMap((originalLine, line) => {
    const todayLine = lines.undoneToToday[line] ?? NO_MATCH;
    const [first, now, next] = [
      original.entryAt(originalLine),
      today.entryAt(todayLine),
      undone.entryAt(line),
    ];
    if (!first) return [];
    // If the line is there today and no task, someone else made it so. If it stops being one, that is reported as a loss.
    if (todayLine !== NO_MATCH && !(now && next)) return [];
    const wrong = wrongPlace(texts, first, now, next);
    return wrong ? `put ${mention(original.named(first))} back ${wrong}` : [];
  });
}
