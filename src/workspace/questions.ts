// Asking and answering. Each is written in our own copy, below the questions and answers that other copies have.
import { claimedError } from "../claims/starts.ts";
import { checkNote } from "../tasks/edit/request.ts";
import { isFinished } from "../tasks/line/status.ts";
import { mention } from "../tasks/names/mention.ts";
import { type ClaimFinder, keepsTaken } from "../tasks/ready/claim.ts";
import { turnNote, unwrittenNotes } from "../tasks/ready/questions.ts";
import { hasOpenQuestion, troublesOf } from "../tasks/ready/troubles.ts";
import type { Change, Fields, Operation, Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";

/** Edits a task, once `others` have the questions and answers that only other copies had. */
export function editWithTurns(
  doc: TaskDocument,
  task: Task,
  fields: Fields,
  claimOf: ClaimFinder,
  others: readonly Task[] = [task],
): Change<Task> {
  const notes = others.flatMap((each) =>
    unwrittenNotes(claimOf.newsOf(doc).questionsOf(each)).map(
      (note): Operation => ({ type: "edit", id: each.id, fields: { note } }),
    ),
  );
  return doc.apply([...notes, { type: "edit", id: task.id, fields }]) as Change<Task>;
}

export function planQuestion(
  doc: TaskDocument,
  task: Task,
  claimOf: ClaimFinder,
  text: string,
  now: Date,
): Change<Task> {
  const claim = claimOf(doc, task);
  if (isFinished(task.status))
    throw new TaskError(
      "invalid-argument",
      `${mention(task)} is ${task.status}. To ask about it, reopen it first.`,
    );
  if (keepsTaken(claim) && (claim.branch !== undefined || !(claim.isMine || claim.isDelegated)))
    throw claimedError(task, claim, now, "A question would take it away, so add a note instead.");
  const fields = { status: "open", note: turnNote("Question", checkNote(text)) } as const;
  // An answer that is written below a question that is still open would close that one too.
  return editWithTurns(doc, task, fields, claimOf, hasOpenQuestion(doc, task, claimOf) ? [] : [task]);
}

export function planAnswer(doc: TaskDocument, task: Task, claimOf: ClaimFinder, text: string): Change<Task> {
  if (!troublesOf(doc, task, claimOf).some(({ kind }) => kind === "question"))
    throw new TaskError(
      "invalid-argument",
      `${mention(task)} has no open question. To tell its worker something, add a note.`,
    );
  return editWithTurns(doc, task, { note: turnNote("Answer", checkNote(text)) }, claimOf);
}
