// The store takes a change back line by line. This parses the result, to see what that does to the tasks.
// Start reading this folder at `judgeTaskUndo`.
import type { ReplayedText } from "../../store/lines/replay.ts";
import type { TrackedChange } from "../../store/lines/track.ts";
import type { UndoVerdict } from "../../store/take-back.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import { notesOf } from "../../tasks/view/notes.ts";
import type { Matches } from "../../text/match.ts";
import { optionsOfPlace } from "../documents.ts";
import type { FileReader } from "../files/reader.ts";
import { danglingDependencies, newDeadlock } from "./links.ts";
import { changesToLookalikes } from "./replaced.ts";
import { wrongReturns } from "./returns.ts";
import {
  counterpartIn,
  hasSameCaption,
  hasSameParent,
  hasSameSection,
  parseUndoTexts,
  quoteTaskLine,
  type UndoTexts,
} from "./texts.ts";

function hasSamePlace(one: Entry, other: Entry, matches: Matches): boolean {
  return hasSameParent(one, other, matches) && hasSameSection(one, other, matches);
}

/**
 * The harm that the undo would do to one of today's tasks, such as "lose the task". An undo may remove or move a task
 * only if the change itself added or moved that task, and nobody has touched the task since.
 */
function harmTo({ original, changed, today, undone, lines }: UndoTexts, task: Entry): string | undefined {
  const afterChange = counterpartIn(changed, task, lines.todayToChanged);
  const atFirst = counterpartIn(original, afterChange, lines.changedToOriginal);
  const afterUndo = counterpartIn(undone, task, lines.todayToUndone);
  const oldNotes = new Set(afterChange && notesOf(changed, afterChange));
  const newNotes = notesOf(today, task).filter((note) => !oldNotes.has(note));
  const isUntouched =
    afterChange &&
    newNotes.length === 0 &&
    changed.lineOf(afterChange).text === today.lineOf(task).text &&
    // A subtask that only went along with its parent was not moved itself.
    (task.parent ? hasSameParent : hasSamePlace)(afterChange, task, lines.changedToToday);

  if (!afterUndo) return isUntouched && !atFirst ? undefined : "lose the task";
  const wasPlacedByChange =
    !afterChange ||
    !atFirst ||
    !hasSamePlace(afterChange, atFirst, lines.changedToOriginal) ||
    !hasSameCaption(afterChange, atFirst);
  if (isUntouched && wasPlacedByChange) return undefined;
  if (!hasSameParent(task, afterUndo, lines.todayToUndone)) return "change the parent of the task";
  if (!hasSameSection(task, afterUndo, lines.todayToUndone)) return "change the section of the task";
  if (!hasSameCaption(task, afterUndo)) return "change the label above the task";
  const notesLeft = new Set(notesOf(undone, afterUndo));
  return newNotes.every((note) => notesLeft.has(note)) ? undefined : "change a note of the task";
}

/** Says whether an undo may go ahead in the markdown task file at `path`, which has been edited since the change. */
export function judgeTaskUndo(
  reader: FileReader,
  path: string,
  change: TrackedChange,
  result: ReplayedText,
): UndoVerdict {
  const texts = parseUndoTexts(change, result, optionsOfPlace(reader.around, path));
  const { today } = texts;
  const harm = today.entries.all.flatMap((task) => {
    const what = harmTo(texts, task);
    return what ? `${what} at ${quoteTaskLine(today, task)}` : [];
  });
  const withoutId = new Set(today.entries.unnamed.map(({ item }) => item.line));
  const lookalikes = changesToLookalikes(change, result, (line) => !withoutId.has(line));
  const dangling = danglingDependencies(texts, (id) => reader.inOtherNote(path, id) !== undefined);
  return {
    objections: [
      ...lookalikes,
      ...harm,
      ...wrongReturns(texts),
      ...newDeadlock(texts),
      ...dangling.objections,
    ],
    warnings: dangling.warnings,
  };
}
