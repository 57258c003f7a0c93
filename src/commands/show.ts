// `show`: one task with its fields, notes and subtasks, and what other copies have of it.

import { claimFinder } from "../claims/lookup.ts";
import type { Claim, NoteElsewhere } from "../tasks/ready/claim.ts";
import { wholeNotes } from "../tasks/ready/questions.ts";
import { blockersOf } from "../tasks/ready/readiness.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { childrenOf, descendantsOf } from "../tasks/view/family.ts";
import { printable } from "../text/plain.ts";
import { isNotFound } from "../workspace/files/task-names.ts";
import { specPath } from "../workspace/specs.ts";
import type { Answer, AnswerLine, CommandCall } from "./answer.ts";
import { PAGE_LIMIT } from "./paging.ts";
import { findAdded } from "./tasks/added.ts";
import { taskDetails, taskFacts, withFile } from "./tasks/details.ts";
import { inFile } from "./tasks/one-file.ts";
import { FOOT_ROOM, fittingRows } from "./tasks/page.ts";
import { rowLine, taskRow } from "./tasks/rows.ts";
import { findSubject } from "./tasks/subjects.ts";
import { linesElsewhere, taskPage } from "./tasks/work-order.ts";

interface ShownTask {
  readonly call: CommandCall;
  readonly doc: TaskDocument;
  readonly task: Task;
  readonly claim: Claim | undefined;
  readonly notesElsewhere: readonly NoteElsewhere[];
  /** The branch whose task it is, if our copy lacks it. */
  readonly addedOn: string | undefined;
}

function factsOf({ call, doc, task, claim, addedOn }: ShownTask): AnswerLine[] {
  const value = printable(addedOn ?? "");
  const origin = { kind: "fact", name: "added on", value, text: `added on: ${value}` } as const;
  return [...(value ? [origin] : []), ...taskFacts(call, doc, task, claim)];
}

function forModel(shown: ShownTask): Answer {
  const { call, doc, task, notesElsewhere } = shown;
  const lines = taskPage(doc, task, factsOf(shown), notesElsewhere, PAGE_LIMIT - 2 * FOOT_ROOM);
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

function forPerson(shown: ShownTask): Answer {
  const { call, doc, task, claim, notesElsewhere, addedOn } = shown;
  const { workspace, scope, path } = call;
  const blockedBy = blockersOf(doc, task).map((blocker) => {
    const note = doc.get(blocker.id) ? undefined : scope.reader.inOtherNote(path, blocker.id);
    return withFile(blocker, note?.path ?? path);
  });
  const subtasks = descendantsOf(doc, task).map((child) => taskRow(doc, child, child.depth - task.depth));
  const notes = [...wholeNotes(doc, task), linesElsewhere(notesElsewhere).join("\n")];
  return {
    data: {
      file: path,
      task: { ...withFile(task, path), claim, notesElsewhere, addedOn },
      blockedBy,
      specFile: specPath(workspace, path, task),
    },
    lines: [
      ...[taskRow(doc, task, 0, true), ...subtasks].map(rowLine),
      "",
      ...factsOf(shown),
      ...notes.flatMap((note) => (note ? ["", note] : [])),
    ],
  };
}

function findShown(given: CommandCall): ShownTask {
  try {
    const { call, subject } = findSubject(given);
    const { document: doc, task } = subject;
    const claimOf = claimFinder(call.workspace, [subject]);
    const notesElsewhere = claimOf.newsOf(doc).notesOf(task);
    return { call, doc, task, claim: claimOf(doc, task), notesElsewhere, addedOn: undefined };
  } catch (error) {
    const found = isNotFound(error) && findAdded(given);
    if (!found) throw error;
    const { path, task, added } = found;
    const [claim, addedOn] = [added.claims.get(task.id), added.copy.branch];
    return { call: inFile(given, path), doc: added.document, task, claim, notesElsewhere: [], addedOn };
  }
}

export async function showCommand(given: CommandCall): Promise<Answer> {
  return (given.reader === "model" ? forModel : forPerson)(findShown(given));
}
