// `move`: a task with all that is under it, to a place, to another file or by one step. As a tool it also deletes.

import { looseId } from "../tasks/names/loose.ts";
import { fullTitle } from "../tasks/names/titles.ts";
import { selectTasks } from "../tasks/ready/query.ts";
import type { Place, Section, Task, TaskDocument } from "../tasks/types.ts";
import { emptySections } from "../tasks/view/empty-sections.ts";
import { TaskError } from "../text/error.ts";
import { taskUnderLock } from "../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument } from "./arguments.ts";
import { queueImport } from "./queue.ts";
import { removeCommand } from "./remove.ts";
import { answerTo, writeChange } from "./tasks/change.ts";
import { narrowed } from "./tasks/one-file.ts";
import { placeFrom } from "./tasks/request.ts";
import { findSubject } from "./tasks/subjects.ts";

const DESTINATIONS = ["under_id", "before_id", "after_id", "section", "to"];

function neighbour(doc: TaskDocument, task: Task, side: "above" | "below"): Task {
  const siblings = selectTasks(doc, { parent: task.parent ?? null });
  const found = siblings[siblings.indexOf(task) + (side === "above" ? -1 : 1)];
  if (found) return found;
  throw new TaskError("invalid-place", `There is no task ${side} it at this level.`);
}

/** The nearest empty section between a top-level task and its neighbour on one side. */
function emptySectionBeside(doc: TaskDocument, task: Task, side: "above" | "below"): Section | undefined {
  if (task.parent !== undefined) return undefined;
  const { line } = task.position.start;
  const lines = selectTasks(doc, { parent: null }).map(({ position }) => position.start.line);
  const [above = 0, below = Infinity] = [lines[lines.indexOf(line) - 1], lines[lines.indexOf(line) + 1]];
  const between = (from: number, to: number): Section[] =>
    emptySections(doc).filter((section) => from < section.line && section.line < to);
  return side === "above" ? between(above, line).at(-1) : between(line, below)[0];
}

/** Up or down is past one sibling, or at the edge of a section over the heading. In and out change the depth. */
function placeAfterStep(doc: TaskDocument, task: Task, step: unknown): Place {
  if (step === "in") return { parent: neighbour(doc, task, "above").id };
  if (step === "out") {
    if (task.parent === undefined) throw new TaskError("invalid-place", "It is at the top level already.");
    return { after: task.parent };
  }
  const side = step === "up" ? "above" : "below";
  const empty = emptySectionBeside(doc, task, side);
  if (empty) return { section: fullTitle(doc.sections, empty) };
  const other = neighbour(doc, task, side);
  const passesIt = doc.sectionOf(other) === doc.sectionOf(task);
  return (step === "up") === passesIt ? { before: other.id } : { after: other.id };
}

export async function moveCommand(given: CommandCall): Promise<Answer> {
  const { args } = given;
  const hasDestination = DESTINATIONS.some((name) => name in args);
  if (args.delete && hasDestination) {
    throw invalidArgument(
      "delete was given with a destination. Give only the destination to move, or only delete.",
    );
  }
  if (args.delete) return removeCommand(given);
  if (!hasDestination && given.reader === "model") {
    // A task alone is a delete too. Words could be a move whose destination was forgotten, so this needs the id.
    if (args.delete === undefined) {
      const { call, subject } = findSubject(given);
      subject.document.require(looseId(subject.name));
      return answerTo(call, await writeChange(call, (doc) => doc.remove(taskUnderLock(subject, doc).id)));
    }
    throw invalidArgument(
      `No destination was given, so nothing was done. To move, give one of ${DESTINATIONS.join(", ")} (under_id "root" is the top level). To delete, give delete: true.`,
    );
  }
  const { call: inFile, subject } = findSubject(given);
  if ("to" in args) {
    const { moveToFile, otherFile } = await queueImport(() => import("./tasks/to-file.ts"));
    const path = otherFile(inFile);
    if (path) return moveToFile(inFile, subject, path);
  }
  const call = narrowed(inFile, subject.path) ?? inFile;
  const change = await writeChange(call, (doc) => {
    const task = taskUnderLock(subject, doc);
    return doc.move(task.id, args.step ? placeAfterStep(doc, task, args.step) : placeFrom(doc, call));
  });
  return answerTo(call, change);
}
