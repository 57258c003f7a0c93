// `show`: one task with its fields, notes and subtasks.

import { claimFinder } from "../claims/lookup.ts";
import type { Claim } from "../tasks/ready/claim.ts";
import { blockersOf } from "../tasks/ready/readiness.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { childrenOf, descendantsOf } from "../tasks/view/family.ts";
import { specPath } from "../workspace/specs.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { PAGE_LIMIT } from "./paging.ts";
import { taskDetails, taskFacts, withFile } from "./tasks/details.ts";
import { FOOT_ROOM, fittingRows } from "./tasks/page.ts";
import { rowLine, taskRow } from "./tasks/rows.ts";
import { findSubject } from "./tasks/subjects.ts";
import { taskPage } from "./tasks/work-order.ts";

function forModel(call: CommandCall, doc: TaskDocument, task: Task, claim: Claim | undefined): Answer {
  const lines = taskPage(task, taskFacts(call, doc, task, claim), PAGE_LIMIT - 2 * FOOT_ROOM);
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

function forPerson(call: CommandCall, doc: TaskDocument, task: Task, claim: Claim | undefined): Answer {
  const { workspace, scope, path } = call;
  const blockedBy = blockersOf(doc, task).map((blocker) => {
    const note = doc.get(blocker.id) ? undefined : scope.reader.inOtherNote(path, blocker.id);
    return withFile(blocker, note?.path ?? path);
  });
  const subtasks = descendantsOf(doc, task).map((child) => taskRow(doc, child, child.depth - task.depth));
  return {
    data: {
      file: path,
      task: { ...withFile(task, path), claim },
      blockedBy,
      specFile: specPath(workspace, path, task),
    },
    lines: [
      ...[taskRow(doc, task, 0, true), ...subtasks].map(rowLine),
      "",
      ...taskFacts(call, doc, task, claim),
      ...task.notes.flatMap((note) => ["", note]),
    ],
  };
}

export async function showCommand(given: CommandCall): Promise<Answer> {
  const { call, subject: file } = findSubject(given);
  const { task } = file;
  const claim = claimFinder(call.workspace, [file])(file.document, task);
  return (call.reader === "model" ? forModel : forPerson)(call, file.document, task, claim);
}
