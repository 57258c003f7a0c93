// `show`: one task with its fields, notes and subtasks.
import { childrenOf, descendantsOf } from "../tasks/family.ts";
import { nameAndText } from "../tasks/mention.ts";
import { blockersOf } from "../tasks/readiness.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { splitLines } from "../text/lines.ts";
import { clip, printable } from "../text/plain.ts";
import { specPath } from "../workspace/specs.ts";
import { type Answer, type CommandCall, lineText } from "./answer.ts";
import { PAGE_LIMIT } from "./paging.ts";
import { taskDetails, taskFacts, withFile } from "./tasks/details.ts";
import { inOneFile } from "./tasks/one-file.ts";
import { FOOT_ROOM, fittingRows } from "./tasks/page.ts";
import { subjectOf } from "./tasks/request.ts";
import { rowLine, taskRow } from "./tasks/rows.ts";

function forModel(call: CommandCall, doc: TaskDocument, task: Task): Answer {
  const notes = task.notes.flatMap((note) => splitLines(note).map((line) => `> ${printable(line.text)}`));
  const { name, text } = nameAndText(task);
  const whole = [
    `${name} ${printable(text)}`,
    ...taskFacts(call, doc, task).map(lineText),
    ...(notes.length > 0 ? ["notes:", ...notes] : []),
  ].join("\n");
  const shown = clip(whole, PAGE_LIMIT - 2 * FOOT_ROOM);
  const lines = shown.split("\n");
  const { start, end } = task.position;
  if (shown !== whole) lines.push(`The rest is in the file, lines ${start.line}-${end.line}.`);
  if (task.children.length > 0) lines.push("subtasks:");
  return {
    data: { task: taskDetails({ path: call.path, document: doc }, [task])[0] },
    lines: [
      { kind: "row", row: taskRow(doc, task, 0), text: lines[0] ?? "" },
      ...lines.slice(1),
      ...fittingRows(doc, childrenOf(doc, task), lines),
    ],
  };
}

function forPerson(call: CommandCall, doc: TaskDocument, task: Task): Answer {
  const { workspace, scope, path } = call;
  const blockedBy = blockersOf(doc, task).map((blocker) => {
    const note = doc.get(blocker.id) ? undefined : scope.reader.inOtherNote(path, blocker.id);
    return withFile(blocker, note?.path ?? path);
  });
  const subtasks = descendantsOf(doc, task).map((child) => taskRow(doc, child, child.depth - task.depth));
  return {
    data: { file: path, task: withFile(task, path), blockedBy, specFile: specPath(workspace, path, task) },
    lines: [
      ...[taskRow(doc, task, 0, true), ...subtasks].map(rowLine),
      "",
      ...taskFacts(call, doc, task),
      ...task.notes.flatMap((note) => ["", note]),
    ],
  };
}

export async function showCommand(given: CommandCall): Promise<Answer> {
  const call = inOneFile(given, () => given.path);
  const doc = call.scope.reader.read(call.path).document;
  const task = subjectOf(doc, call);
  return call.reader === "model" ? forModel(call, doc, task) : forPerson(call, doc, task);
}
