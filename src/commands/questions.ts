// `ask` and `answer`: a question sets a task aside until someone has answered it.

import { isHeld } from "../claims/records.ts";
import { mention } from "../tasks/names/mention.ts";
import { troublesOf } from "../tasks/ready/troubles.ts";
import type { Task } from "../tasks/types.ts";
import { printable, quote } from "../text/plain.ts";
import { isNotFound, preferredFor, taskUnderLock } from "../workspace/files/task-names.ts";
import { planAnswer, planQuestion } from "../workspace/questions.ts";
import { fetchIfAble, remoteAmong } from "../workspace/remote.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import { queueImport } from "./queue.ts";
import { findAdded } from "./tasks/added.ts";
import { answerTo, writeChange } from "./tasks/change.ts";
import { inFile } from "./tasks/one-file.ts";
import { findSubject, withWholeName } from "./tasks/subjects.ts";

export const askedSentence = (task: Task): string =>
  `Asked about ${mention(task)}. It is given back, and waits for an answer.`;

function textOf({ args }: CommandCall, what: string): string {
  const text = textArgument(args, "text");
  if (text === undefined) throw invalidArgument(`Give the ${what} after the task.`);
  return text;
}

export async function askCommand(given: CommandCall): Promise<Answer> {
  const named = withWholeName(given);
  const text = textOf(named, "question");
  const { call, subject } = findSubject(named, { prefers: isHeld });
  const remote = !call.dryRun && remoteAmong(call.workspace, [call.path]);
  if (remote) await fetchIfAble(call.workspace, remote);
  const change = await writeChange(call, (doc, claimOf) =>
    planQuestion(doc, taskUnderLock(subject, doc), claimOf, text, call.workspace.now()),
  );
  return answerTo(call, change, askedSentence(change.task));
}

export async function answerCommand(given: CommandCall): Promise<Answer> {
  const named = withWholeName(given);
  const text = textOf(named, "answer");
  if (!named.dryRun) await fetchIfAble(named.workspace);
  try {
    return await answerHere(named, text);
  } catch (error) {
    const found = isNotFound(error) && findAdded(named);
    if (!found) throw error;
    const { planAnswerOfAdded } = await queueImport(() => import("./tasks/answer-added.ts"));
    const call = inFile(named, found.path);
    const change = await writeChange(call, (doc, claimOf) => {
      const planned = planAnswerOfAdded(doc, found.added, found.task, claimOf, text);
      if (planned) return planned;
      throw error;
    });
    return answerTo(
      call,
      change,
      `Copied ${mention(change.task)} from ${printable(found.added.copy.branch)}, and answered its question.`,
    );
  }
}

async function answerHere(named: CommandCall, text: string): Promise<Answer> {
  const { call, subject } = findSubject(named, { prefers: preferredFor("done") });
  let asked: string[] = [];
  const change = await writeChange(call, (doc, claimOf) => {
    const task = taskUnderLock(subject, doc);
    asked = troublesOf(doc, task, claimOf).flatMap(({ kind, text = "" }) =>
      kind === "question" ? quote(text) : [],
    );
    return planAnswer(doc, task, claimOf, text);
  });
  return answerTo(call, change, `Answered ${asked.join(" and ")} on ${mention(change.task)}.`);
}
