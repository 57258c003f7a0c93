// A note that starts with `Question:` sets its task aside, until some copy of the file has an `Answer:` below it.
import { TaskError } from "../../text/error.ts";
import { foldText } from "../../text/fold.ts";
import type { Task, TaskDocument } from "../types.ts";
import { viewOf } from "../view/of-document.ts";
import { TURN, turnOf, wholeNotesOf } from "../view/whole-notes.ts";
import { entryBehind } from "./standing.ts";

export interface Question {
  /** The whole note, with `Question:` in front. */
  readonly note: string;
  /** Where it was asked, if our copy lacks it. */
  readonly branch: string | undefined;
  /** It may have been asked about other work. */
  readonly isDoubtful?: true;
  readonly isAnswered: boolean;
  /** The whole notes. Questions that stand together are answered together, and the last of them has the answers. */
  readonly answers: readonly string[];
  /** Those that our copy lacks. */
  readonly newAnswers: readonly string[];
}

/** One task's notes in another copy of its file. */
export interface NotesInCopy {
  readonly branch: string;
  readonly notes: readonly string[];
  /** Those that it had at our merge base. */
  readonly baseNotes: readonly string[];
  /** If not, the task there may be other work. */
  readonly isSure: boolean;
  /** Another of our tasks may as well be the one. */
  readonly hasRivals: boolean;
  mayAnswer(): boolean;
  mayAsk(): boolean;
}

/** What a question or an answer says, without the word in front. */
export const wordsOfTurn = (note: string): string => note.replace(TURN, "").trim();

/** A text that starts with a fence or a list needs a line of its own. */
export function turnNote(kind: "Question" | "Answer", text: string): string {
  const words = text.trim().replace(new RegExp(`^${kind}:\\s*`, "i"), "");
  if (words === "")
    throw new TaskError("invalid-argument", `The ${kind.toLowerCase()} is empty. Give its words.`);
  return `${kind}:${words.includes("\n") && /^(?:[`~>|]|[-*+] |\d+[.)] )/.test(words) ? "\n" : " "}${words}`;
}

export function wholeNotes(doc: TaskDocument, task: Task): readonly string[] {
  return task.notes.length > 0 ? wholeNotesOf(viewOf(doc), entryBehind(doc, task)) : task.notes;
}

/** In their order, each by a key that is the same in every copy. One that is asked again gets another. */
function questionsAmong(notes: readonly string[]): Map<string, Question> {
  const questions = new Map<string, Question>();
  for (const note of notes) {
    // An `Answer:` with nothing after it only waits to be filled in.
    const kind = wordsOfTurn(note) && turnOf(note);
    if (kind === "question") {
      let key = foldText(wordsOfTurn(note));
      while (questions.has(key)) key += "\n";
      questions.set(key, { note, branch: undefined, isAnswered: false, answers: [], newAnswers: [] });
    } else if (kind === "answer") {
      for (const [at, [key, question]] of [...questions].entries()) {
        const answers = at === questions.size - 1 ? [...question.answers, note] : question.answers;
        questions.set(key, { ...question, isAnswered: true, answers });
      }
    }
  }
  return questions;
}

/** An answer closes all that is open above it, so the open questions must be written last. */
const answeredFirst = (questions: Iterable<Question>): Question[] =>
  [...questions].sort((a, b) => Number(b.isAnswered) - Number(a.isAnswered));

/** The questions and answers among `later`, with those of `earlier` that it lacks or has not answered. */
export function joinTurns(earlier: readonly string[], later: readonly string[]): string[] {
  const all = questionsAmong(earlier);
  for (const [key, question] of questionsAmong(later))
    if (question.isAnswered || !all.has(key)) all.set(key, question);
  return answeredFirst(all.values()).flatMap(({ note, answers }) => [note, ...answers]);
}

const lacks = (known: Question | undefined, answer: string): boolean =>
  !known?.answers.some((each) => foldText(wordsOfTurn(each)) === foldText(wordsOfTurn(answer)));

/** Those of our copy, and then those that others have added. What our side has deleted since the base stays deleted. */
export function questionsOn(doc: TaskDocument, task: Task, copies: readonly NotesInCopy[] = []): Question[] {
  if (copies.length === 0 && !task.notes.some((note) => /question/i.test(note))) return [];
  const all = questionsAmong(wholeNotes(doc, task));
  const doubtful = new Set<string>();
  const sureFirst = copies.toSorted((a, b) => Number(b.isSure) - Number(a.isSure));
  for (const { branch, notes, baseNotes, isSure, hasRivals, mayAnswer, mayAsk } of sureFirst) {
    const old = questionsAmong(baseNotes);
    for (const [key, theirs] of questionsAmong(notes)) {
      const [before, known] = [old.get(key), all.get(key)];
      // To set work aside is to drop its open questions, and not the answers that it was given.
      const counts = (): boolean => (theirs.isAnswered ? mayAnswer() || (isSure && mayAsk()) : mayAsk());
      if (!known && (before || !counts())) continue;
      if (!known && !isSure) doubtful.add(key);
      const own = known ?? { ...theirs, branch, isAnswered: false, answers: [] };
      const added = theirs.answers.filter((answer) => lacks(before, answer) && lacks(own, answer));
      const isNews = added.length > 0 || (theirs.isAnswered && !before?.isAnswered);
      const [answers, newAnswers] = [
        [...own.answers, ...added],
        [...own.newAnswers, ...added],
      ];
      // A task that was reworded shows by the same question that it is still ours.
      const isOurs = isSure || doubtful.has(key) || !hasRivals;
      all.set(key, isNews && isOurs && mayAnswer() ? { ...own, isAnswered: true, answers, newAnswers } : own);
    }
  }
  // One that may be about other work holds our task back until it is answered, and is not brought along.
  return [...all].flatMap(([key, question]) => {
    if (!doubtful.has(key)) return question;
    return question.isAnswered ? [] : { ...question, isDoubtful: true };
  });
}

/** The notes that give our copy all of these questions and their answers. */
export function unwrittenNotes(questions: readonly Question[]): string[] {
  // An answer that went below an open question of ours would close that one too.
  const isOpenHere = questions.some(({ branch, isAnswered }) => branch === undefined && !isAnswered);
  return answeredFirst(questions.filter(({ isAnswered }) => !(isAnswered && isOpenHere))).flatMap(
    ({ note, branch, newAnswers }) => [...(branch === undefined ? [] : [note]), ...newAnswers],
  );
}
