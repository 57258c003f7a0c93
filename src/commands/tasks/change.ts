// Carries out an operation on a task file, and answers with what happened.
import type { Claims } from "../../tasks/claim.ts";
import { ancestorsOf } from "../../tasks/family.ts";
import { twinWarnings } from "../../tasks/twins.ts";
import type { Change, Operation, Task, TaskDocument } from "../../tasks/types.ts";
import { printable } from "../../text/plain.ts";
import { prefixesInProject } from "../../workspace/files/across.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import { type Answer, type AnswerLine, type CommandCall, lineText, withNotices } from "../answer.ts";
import { quotedLines } from "../quoting.ts";
import { acknowledge, consequences } from "./account.ts";
import { taskDetails, withFile } from "./details.ts";
import { dependenciesElsewhere } from "./elsewhere.ts";
import { inOneFile } from "./one-file.ts";
import { fittingRows } from "./page.ts";
import type { NamingManner } from "./request.ts";

/** The answer for a person. `headline` says what was done. */
export function changeAnswer(path: string, change: Change, headline: string): Answer {
  const { source, splices, task, warnings } = change;
  const lists = (["added", "moved", "removed", "recurred", "unblocked", "finishable"] as const).map(
    (name) => [name, change[name].map((each) => withFile(each, path))],
  );
  return {
    data: { task: task && withFile(task, path), ...Object.fromEntries(lists), warnings },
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
export function answerTo(call: CommandCall, change: Change, headline: string): Answer {
  return (call.reader === "model" ? modelAnswer : personAnswer)(call, change, headline);
}

export interface ChangeManner extends NamingManner {
  /** In place of the usual line that says what was done. */
  readonly headline?: (change: Change) => string;
}

/** `call` has one file by now, and names its tasks as they are called there. */
type OperationPlan = (
  doc: TaskDocument,
  call: CommandCall,
  claims: () => Claims,
) => Operation | readonly Operation[];

/** `plan` runs while the file is locked, so the task that it finds is still there when the operation is applied. */
export async function changeFile(
  given: CommandCall,
  plan: OperationPlan,
  manner?: ChangeManner,
): Promise<Answer> {
  const { call, reach, writeIds } = dependenciesElsewhere(given, manner);
  const { workspace, path, dryRun } = call;
  const edit = (own: TaskDocument, claims: () => Claims): Change => {
    call.check?.(own);
    const doc = reach(own);
    const change = doc.apply([plan(doc, call, claims)].flat());
    const twins =
      change.operations[0]?.type === "add" && change.task ? twinWarnings(change.document, change.task) : [];
    return twins.length > 0 ? { ...change, warnings: [...change.warnings, ...twins] } : change;
  };
  const force = call.args.force === true;
  const written = await writeIds(() => updateTasks(workspace, path, edit, { force, dryRun: true }));
  const change = await updateTasks(workspace, path, edit, { force, dryRun });
  return withNotices(answerTo(call, change, (manner?.headline ?? acknowledge)(change)), written);
}

/** As `changeFile`, in the file that has the task which the call names. */
export async function changeTasks(
  call: CommandCall,
  plan: OperationPlan,
  manner?: ChangeManner,
): Promise<Answer> {
  return changeFile(
    inOneFile(call, () => call.path, manner),
    plan,
    manner,
  );
}
