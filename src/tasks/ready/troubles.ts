// What keeps a task from being done until a person acts: an open question, or a failure.
import { clip, firstFew, printable } from "../../text/plain.ts";
import { mention } from "../names/mention.ts";
import type { Task, TaskDocument } from "../types.ts";
import { ancestorsOf } from "../view/family.ts";
import { turnOf } from "../view/whole-notes.ts";
import { type ClaimFinder, isFinishedElsewhere, statusAsSeen } from "./claim.ts";
import { wholeNotes, wordsOfTurn } from "./questions.ts";
import { isOver } from "./work.ts";

export interface Trouble {
  readonly kind: "question" | "failure";
  readonly task: Task;
  /** The question, or the failed task's last note, which is taken for the reason unless it asks or answers. */
  readonly text: string | undefined;
  /** Where that is so, if not in our copy. */
  readonly branch: string | undefined;
  /** It may be about other work. */
  readonly isDoubtful?: true | undefined;
}

const LONGEST_TEXT = 200;

const isOverInAll = (doc: TaskDocument, task: Task, claimOf: ClaimFinder): boolean =>
  isOver(task) && !claimOf.newsOf(doc).reopeningOf(task);

export function hasOpenQuestion(doc: TaskDocument, task: Task, claimOf: ClaimFinder): boolean {
  return (
    !isOverInAll(doc, task, claimOf) &&
    claimOf
      .newsOf(doc)
      .questionsOf(task)
      .some(({ isAnswered }) => !isAnswered)
  );
}

/** The task itself or the nearest above it, if one of those has an open question. */
export function askedOver(doc: TaskDocument, task: Task, claimOf: ClaimFinder): Task | undefined {
  return [task, ...ancestorsOf(doc, task)].find((each) => hasOpenQuestion(doc, each, claimOf));
}

export function troublesOf(doc: TaskDocument, task: Task, claimOf: ClaimFinder): Trouble[] {
  const [claim, news] = [claimOf(doc, task), claimOf.newsOf(doc)];
  if (isOverInAll(doc, task, claimOf) || isFinishedElsewhere(claim)) return [];
  const questions = news
    .questionsOf(task)
    .filter(({ isAnswered }) => !isAnswered)
    .map(
      ({ note, branch, isDoubtful }): Trouble => ({
        kind: "question",
        task,
        text: wordsOfTurn(note),
        branch,
        isDoubtful,
      }),
    );
  const reopening = news.reopeningOf(task);
  if ((reopening?.status ?? statusAsSeen(task, claim)) !== "failed") return questions;
  const elsewhere = reopening ?? claim;
  const branch = elsewhere?.branch;
  const last = elsewhere ? news.lastNoteOn(task, branch) : wholeNotes(doc, task).at(-1);
  const text = last && turnOf(last) ? undefined : last;
  return [...questions, { kind: "failure", task, text, branch, isDoubtful: claim?.isDoubtful }];
}

/** What follows the task in a line about a trouble, such as ` on fix: "Need the key"`. */
export function troubleDetail({ text, branch, isDoubtful }: Trouble, longest = LONGEST_TEXT): string {
  const words = text && `: "${clip(text, longest)}"`;
  return printable(
    `${branch === undefined ? "" : `${isDoubtful ? " perhaps" : ""} on ${branch}`}${words ?? ""}`,
  );
}

/** A sentence for the questions, and one for the failures. */
export function troubleSentences(troubles: readonly Trouble[]): string[] {
  return Object.entries({ question: "Open questions", failure: "Failed" }).flatMap(([kind, title]) => {
    const told = troubles.flatMap((each) =>
      each.kind === kind ? mention(each.task) + troubleDetail(each) : [],
    );
    return told.length > 0 ? `${title}: ${firstFew(told)}` : [];
  });
}
