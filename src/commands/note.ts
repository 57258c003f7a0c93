// `note`: adds a note to a task, or changes or removes one by its number. With nothing to do, it lists them.

import { mention } from "../tasks/names/mention.ts";
import type { Fields, Task } from "../tasks/types.ts";
import { count } from "../text/plain.ts";
import type { FoundTask } from "../workspace/files/reader.ts";
import { taskUnderLock } from "../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import type { Arguments } from "./definition.ts";
import { answerTo, writeChange } from "./tasks/change.ts";
import { withFile } from "./tasks/details.ts";
import { findSubject, withWholeName } from "./tasks/subjects.ts";

function listNotes({ path, task }: FoundTask): Answer {
  const numbered = task.notes.map((note, at) => `${at + 1}. ${note.replaceAll("\n", "\n   ")}`);
  return {
    data: { file: path, task: withFile(task, path) },
    lines: [
      `${mention(task)} has ${task.notes.length > 0 ? `${count(task.notes.length, "note")}:` : "no notes."}`,
      ...numbered,
    ],
  };
}

function noteFields(task: Task, { change, remove }: Arguments, text: string | undefined): Fields {
  const number = (change ?? remove) as number | undefined;
  if (number === undefined) return { note: text };
  if (number < 1 || number > task.notes.length)
    throw invalidArgument(
      `${mention(task)} has ${count(task.notes.length, "note")}, and no note ${number}. Give only the task to list them.`,
    );
  return { notes: task.notes.toSpliced(number - 1, 1, ...(text === undefined ? [] : [text])) };
}

export async function noteCommand(given: CommandCall): Promise<Answer> {
  const named = withWholeName(given);
  const { change, remove } = named.args;
  const text = textArgument(named.args, "text");
  if (remove !== undefined && (text !== undefined || change !== undefined))
    throw invalidArgument("--remove takes no text. If the task's name has several words, put it in quotes.");
  if (change !== undefined && text === undefined)
    throw invalidArgument("Give the note's new text after the task.");
  const { call, subject } = findSubject(named);
  if (text === undefined && remove === undefined) return listNotes(subject);
  const done =
    remove !== undefined
      ? `Removed note ${remove} of`
      : change !== undefined
        ? `Changed note ${change} of`
        : "Added a note to";
  const made = await writeChange(call, (doc) => {
    const task = taskUnderLock(subject, doc);
    return doc.edit(task.id, noteFields(task, call.args, text));
  });
  return answerTo(call, made, `${done} ${mention(made.task)}.`);
}
