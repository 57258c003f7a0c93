// Carries out an operation on a task file, and answers with what happened.
import { ancestorsOf } from "../../tasks/family.ts";
import type { Change, Operation, Task, TaskDocument } from "../../tasks/types.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import { type Answer, type AnswerLine, type CommandCall, lineText } from "../answer.ts";
import { quotedLines } from "../quoting.ts";
import { acknowledge, consequences } from "./account.ts";
import { taskDetails } from "./details.ts";
import { fittingRows } from "./page.ts";

/** The answer for a person. `headline` says what was done. */
export function changeAnswer(path: string, change: Change, headline: string): Answer {
  const { source, splices, task, added, moved, removed, recurred, unblocked, finishable, warnings } = change;
  return {
    data: { task, added, moved, removed, recurred, unblocked, finishable, warnings },
    lines: [headline, ...consequences(change)],
    change: { path, source, splices },
  };
}

function deletedText({ source, task }: Change): string[] {
  const { start, end } = (task as Task).position;
  const lineStart = (start.offset ?? 0) - start.column + 1;
  return [...quotedLines(source.slice(lineStart, end.offset)), "task_undo brings this back."];
}

/**
 * A model sees no diff, so it is told the lines that a delete removed. It gets rows only for an outline, because it
 * needs the new ids. Other rows are remarks, which only the person sees.
 */
function modelAnswer(path: string, change: Change): Answer {
  const { source, splices, document, task, added, removed } = change;
  const type = change.operations[0]?.type;
  const lines: AnswerLine[] = [
    acknowledge(change),
    ...(type === "remove" ? deletedText(change) : []),
    ...consequences(change),
  ];
  const isOutline = added.length > 1;
  const inPlace = task && removed.length === 0 ? [...ancestorsOf(document, task).slice(0, 1), task] : [];
  const rows = fittingRows(document, isOutline ? added : inPlace, lines.map(lineText));
  return {
    data: {
      task_id: task?.id,
      task: task && type === "edit" ? taskDetails(document, [task])[0] : undefined,
      task_ids: type === "add" ? added.map(({ id }) => id) : undefined,
    },
    lines: isOutline ? [...lines, ...rows] : lines,
    remarks: isOutline ? [] : rows,
    change: { path, source, splices },
  };
}

/** `plan` runs while the file is locked, so the task that it finds is still there when the operation is applied. */
export async function changeTasks(
  { workspace, path, reader, dryRun }: CommandCall,
  plan: (doc: TaskDocument) => Operation,
): Promise<Answer> {
  const change = await updateTasks(workspace, path, (doc) => doc.apply([plan(doc)]), { dryRun });
  return reader === "model" ? modelAnswer(path, change) : changeAnswer(path, change, acknowledge(change));
}
