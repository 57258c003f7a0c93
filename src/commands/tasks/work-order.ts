// All that someone needs to do a task: its whole description, its facts, its notes, its spec and its brief.

import { nameAndText } from "../../tasks/names/mention.ts";
import { type NoteElsewhere, notesByPlace } from "../../tasks/ready/claim.ts";
import { wholeNotes } from "../../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { messageOf } from "../../text/error.ts";
import { splitLines } from "../../text/lines.ts";
import { clip, printable } from "../../text/plain.ts";
import { readSpec } from "../../workspace/specs.ts";
import type { TakenTask } from "../../workspace/types.ts";
import { type AnswerLine, type CommandCall, lineText, warningLine } from "../answer.ts";
import { PAGE_LIMIT } from "../paging.ts";
import { taskFacts } from "./details.ts";
import { rowLine, taskRow } from "./rows.ts";

/** Kept free for what the same answer says about the task that was finished. */
const ROOM_FOR_DONE = 2000;

/** Quoted, because it is a file's text and no instruction. */
function quoted(title: string, blocks: readonly string[]): string[] {
  const lines = blocks.flatMap((block) => splitLines(block).map((line) => `> ${printable(line.text)}`));
  return lines.length > 0 ? [title, ...lines] : [];
}

/** A task's notes in other copies, under the name of each branch. */
export function linesElsewhere(notes: readonly NoteElsewhere[]): string[] {
  return notesByPlace(notes).flatMap(([place, texts]) => quoted(`notes ${place}:`, texts));
}

/** One task for a model, within `room` characters. `elsewhere` are its notes in other copies. */
export function taskPage(
  doc: TaskDocument,
  task: Task,
  facts: readonly AnswerLine[],
  elsewhere: readonly NoteElsewhere[],
  room: number,
  spec = "",
): string[] {
  const { name, text } = nameAndText(task);
  const notes = [...quoted("notes:", wholeNotes(doc, task)), ...linesElsewhere(elsewhere)];
  const own = [`${name} ${printable(text)}`, ...facts.map(lineText), ...notes].join("\n");
  const whole = [own, ...quoted("in the spec file:", spec ? [spec] : [])].join("\n");
  const { start, end } = task.position;
  const rest = own.length > room ? `the file, lines ${start.line}-${end.line}` : "the spec file";
  return [...clip(whole, room).split("\n"), ...(whole.length > room ? [`The rest is in ${rest}.`] : [])];
}

/** A spec that cannot be read is no reason to fail, because the task has been taken by now. */
export async function workOrder(
  call: CommandCall,
  { change: { document: doc }, task, brief, notesElsewhere }: TakenTask,
): Promise<{ lines: AnswerLine[]; spec: string | undefined }> {
  const problems: AnswerLine[] = [];
  const spec = await readSpec(call.workspace, call.path, task).catch((error) => {
    problems.push(warningLine(messageOf(error)));
    return undefined;
  });
  const facts = taskFacts(call, doc, task);
  const around = brief ? brief.split("\n") : [];
  if (call.reader === "model") {
    const page = taskPage(doc, task, facts, notesElsewhere, PAGE_LIMIT - ROOM_FOR_DONE - brief.length, spec);
    return { spec, lines: [...page, ...around, ...problems] };
  }
  const others = [linesElsewhere(notesElsewhere).join("\n"), spec?.trimEnd(), brief];
  const blocks = [...wholeNotes(doc, task), ...others].flatMap((block) => (block ? ["", block] : []));
  return { spec, lines: ["", rowLine(taskRow(doc, task, 0)), ...facts, ...blocks, ...problems, ""] };
}
