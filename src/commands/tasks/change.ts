// Writes a change to a task file, and answers with what happened.

import type { ClaimFinder } from "../../tasks/ready/claim.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { ancestorsOf } from "../../tasks/view/family.ts";
import { printable } from "../../text/plain.ts";
import { prefixesInProject } from "../../workspace/files/across.ts";
import type { FoundTask } from "../../workspace/files/reader.ts";
import { taskUnderLock } from "../../workspace/files/task-names.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import { type Answer, type AnswerLine, type CommandCall, lineText } from "../answer.ts";
import { queueImport } from "../queue.ts";
import { quotedLines } from "../quoting.ts";
import { acknowledge, acknowledgeEach, changesSomething, consequences } from "./account.ts";
import { taskDetails, taskLists, withFile } from "./details.ts";
import { fittingRows } from "./page.ts";
import type { PlanForTasks } from "./several-files.ts";

/** The answer for a person. `headline` says what was done. */
export function changeAnswer(path: string, change: Change, headline: string): Answer {
  const { source, splices, task, warnings } = change;
  return {
    data: { task: task && withFile(task, path), ...taskLists([{ path, change }]), warnings },
    lines: [headline, ...consequences(change)],
    change: { path, source, splices },
  };
}

/** Says which file a name led to, unless it is the one that the reader takes for granted. */
export function fileNotice({ scope, path, name, reader }: CommandCall): string[] {
  if (path === (scope.only ?? scope.projectFile)) return [];
  // The reply names tasks as their own file does, and a model will give one of those names next.
  const advice =
    reader === "model"
      ? ` Put "${printable(prefixesInProject(scope)(path))}" before the names of its tasks.`
      : "";
  return [`The file is ${name}.${advice}`];
}

/** The diff names the file, so only an answer with none has to. */
function personAnswer(call: CommandCall, change: Change, headline: string): Answer {
  const notice = change.splices.length === 0 ? fileNotice(call) : [];
  return changeAnswer(call.path, change, [headline, ...notice].join(" "));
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
function modelAnswer(call: CommandCall, change: Change, headline: string): Answer {
  const { path } = call;
  const { source, splices, document, task, added, removed } = change;
  const type = change.operations[0]?.type;
  const lines: AnswerLine[] = [
    headline,
    ...fileNotice(call),
    ...(type === "remove" ? deletedText(change) : []),
    ...consequences(change),
  ];
  const isOutline = added.length > 1;
  const inPlace = task && removed.length === 0 ? [...ancestorsOf(document, task).slice(0, 1), task] : [];
  const rows = fittingRows(document, isOutline ? added : inPlace, lines.map(lineText));
  return {
    data: {
      task_id: task?.id,
      task: task && type === "edit" ? taskDetails({ path, document }, [task])[0] : undefined,
      task_ids: type === "add" ? added.map(({ id }) => id) : undefined,
    },
    lines: isOutline ? [...lines, ...rows] : lines,
    remarks: isOutline ? [] : rows,
    change: { path, source, splices },
  };
}

/** `headline` says what was done. */
export function answerTo(call: CommandCall, change: Change, headline: string = acknowledge(change)): Answer {
  return (call.reader === "model" ? modelAnswer : personAnswer)(call, change, headline);
}

/** Makes one change to the tasks that a command has named. If they are several, `verb` starts the line that says what was done. */
export async function changeEach(
  call: CommandCall,
  subjects: readonly FoundTask[],
  plan: PlanForTasks,
  verb: string,
): Promise<Answer> {
  if (subjects.some(({ path }) => path !== call.path))
    return (await queueImport(() => import("./several-files.ts"))).changeInFiles(call, subjects, plan, verb);
  const underLock = (doc: TaskDocument): Task[] => subjects.map((subject) => taskUnderLock(subject, doc));
  const change = await writeChange(call, (doc) => plan(doc, underLock(doc), call));
  if (subjects.length === 1) return answerTo(call, change);
  const tasks = subjects.map(({ task }) => task);
  const answer = answerTo(call, change, acknowledgeEach(verb, tasks, changesSomething(change)));
  return { ...answer, data: { ...answer.data, named: tasks.map((task) => withFile(task, call.path)) } };
}

/** `plan` runs while the call's file is locked, and again if someone else writes it meanwhile. */
export function writeChange<Made extends Change>(
  { workspace, path, args, dryRun, check }: CommandCall,
  plan: (doc: TaskDocument, claimOf: ClaimFinder) => Made,
): Promise<Made> {
  const checked: typeof plan = (doc, claimOf) => {
    check?.(doc);
    return plan(doc, claimOf);
  };
  return updateTasks(workspace, path, checked, { force: args.force === true, dryRun });
}
