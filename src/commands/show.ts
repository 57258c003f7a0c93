// `show`: one task with its fields, notes and subtasks.
import { childrenOf, descendantsOf } from "../tasks/family.ts";
import { blockersOf } from "../tasks/readiness.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { splitLines } from "../text/lines.ts";
import { clip, printable } from "../text/plain.ts";
import { specPath } from "../workspace/specs.ts";
import { readTasks } from "../workspace/tasks.ts";
import { type Answer, type CommandCall, lineText } from "./answer.ts";
import { PAGE_LIMIT } from "./paging.ts";
import { taskDetails, taskFacts } from "./tasks/details.ts";
import { FOOT_ROOM, fittingRows } from "./tasks/page.ts";
import { subjectOf } from "./tasks/request.ts";
import { rowLine, taskRow } from "./tasks/rows.ts";

function forModel(call: CommandCall, doc: TaskDocument, task: Task): Answer {
  const notes = task.notes.flatMap((note) => splitLines(note).map((line) => `> ${printable(line.text)}`));
  const whole = [
    `${task.id} ${printable(task.description)}`,
    ...taskFacts(call, doc, task).map(lineText),
    ...(notes.length > 0 ? ["notes:", ...notes] : []),
  ].join("\n");
  const shown = clip(whole, PAGE_LIMIT - 2 * FOOT_ROOM);
  const lines = shown.split("\n");
  const { start, end } = task.position;
  if (shown !== whole) lines.push(`The rest is in the file, lines ${start.line}-${end.line}.`);
  if (task.children.length > 0) lines.push("subtasks:");
  return {
    data: { task: taskDetails(doc, [task])[0] },
    lines: [
      { kind: "row", row: taskRow(doc, task, 0), text: lines[0] ?? "" },
      ...lines.slice(1),
      ...fittingRows(doc, childrenOf(doc, task), lines),
    ],
  };
}

function forPerson(call: CommandCall, doc: TaskDocument, task: Task): Answer {
  const { workspace, path } = call;
  const subtasks = descendantsOf(doc, task).map((child) => taskRow(doc, child, child.depth - task.depth));
  return {
    data: { file: path, task, blockedBy: blockersOf(doc, task), specFile: specPath(workspace, path, task) },
    lines: [
      ...[taskRow(doc, task, 0, true), ...subtasks].map(rowLine),
      "",
      ...taskFacts(call, doc, task),
      ...task.notes.flatMap((note) => ["", note]),
    ],
  };
}

export async function showCommand(call: CommandCall): Promise<Answer> {
  const doc = await readTasks(call.workspace, call.path);
  const task = subjectOf(doc, call);
  return call.reader === "model" ? forModel(call, doc, task) : forPerson(call, doc, task);
}
