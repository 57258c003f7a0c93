// `take`: starts the most urgent ready task and shows it, after finishing the last one if that is given.

import { mention } from "../tasks/mention.ts";
import { selectAcross } from "../tasks/query.ts";
import { isFinished } from "../tasks/status.ts";
import type { Task } from "../tasks/types.ts";
import { applySplices, composeSplices } from "../text/splice.ts";
import { otherFileHolding } from "../workspace/claims/held.ts";
import { type NothingTaken, pathsToTakeFrom, type Taken, takeTask } from "../workspace/claims/take.ts";
import type { TaskFile } from "../workspace/files/reader.ts";
import { specPath } from "../workspace/specs.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument } from "./arguments.ts";
import { doneCommand } from "./edit.ts";
import { fileName } from "./file-name.ts";
import { scopeFor } from "./run.ts";
import { consequences } from "./tasks/account.ts";
import { fileNotice } from "./tasks/change.ts";
import { taskDetails, withFile } from "./tasks/details.ts";
import { inOneFile, narrowed } from "./tasks/one-file.ts";
import { filterFrom } from "./tasks/request.ts";
import { workOrder } from "./tasks/work-order.ts";

const CHOOSE_A_FILE = {
  person: "Choose one with --file, or take from any with --all.",
  model: "Choose one with `file`, or in Pi with task_open. Ask the user if it is not clear which.",
};

const UNFINISHED_FIRST = { prefers: (task: Task): boolean => !isFinished(task.status) };

type FileChange = NonNullable<Answer["change"]>;

/** The two changes as one, if they are to one file and nobody came between them. Otherwise the later. */
function joined(first: FileChange, second: FileChange): FileChange {
  if (second.splices.length === 0) return first;
  const isNext = first.path === second.path && applySplices(first.source, first.splices) === second.source;
  return isNext
    ? { ...first, splices: composeSplices(first.splices, second.source, second.splices) }
    : second;
}

function nothingTaken({ path }: CommandCall, { state, reason }: NothingTaken): Answer {
  return {
    data: { state, reason, task: null, warnings: [] },
    lines: [`Nothing to take (${state}). ${reason}`],
    change: { path, source: "", splices: [] },
    hasFindings: true,
  };
}

/** `lastPath` is the file that the answer has spoken of already. */
async function takenAnswer(given: CommandCall, taken: Taken, lastPath: string | undefined): Promise<Answer> {
  if (taken.state !== "ready") return nothingTaken(given, taken);
  const { workspace, reader } = given;
  const { state, task, path, change, previous } = taken;
  const { source, splices, document, warnings } = change;
  const call = { ...given, path, name: fileName(workspace, path) };
  const { lines, spec } = await workOrder(call, document, task);
  const details =
    reader === "model"
      ? { task_id: task.id, task: taskDetails({ path, document }, [task])[0] }
      : { task: withFile(task, path), specFile: specPath(workspace, path, task), spec, previous };
  const notice = reader === "model" && path !== lastPath ? fileNotice(call) : [];
  return {
    data: { state, reason: null, ...details, warnings },
    lines: [[`Took ${mention(task)}.`, ...notice].join(" "), ...consequences(change), ...lines],
    change: { path, source, splices },
  };
}

/** The answer of `done`, and then that of the take. */
function afterDone(done: Answer, take: Answer): Answer {
  type Told = { task?: object; task_id?: string; warnings?: string[] };
  const [{ task, task_id: _id, warnings = [], ...rest }, own] = [done.data as Told, take.data as Told];
  return {
    ...take,
    data: { ...rest, ...own, done: task, warnings: [...warnings, ...(own.warnings ?? [])] },
    lines: [...done.lines, ...take.lines],
    change: joined(done.change as FileChange, take.change as FileChange),
  };
}

/** What a change has made of its file, also in a dry run. */
function fileAfter({ scope }: CommandCall, { path, source, splices }: FileChange): TaskFile {
  return { path, document: scope.reader.read(path).document.withSource(applySplices(source, splices)) };
}

/** Two files can have a T001. The one that the caller holds is meant, although the default file has one too. */
async function callToFinish(given: CommandCall, name: string): Promise<CommandCall> {
  const { workspace, scope } = given;
  const call = { ...given, args: { task_id: name, note: given.args.note } };
  const path = scope.isChosen ? undefined : otherFileHolding(workspace, scope, name);
  return path ? { ...call, scope: await scopeFor(workspace, { format: "tasks", path }) } : call;
}

export async function takeCommand(given: CommandCall): Promise<Answer> {
  const { workspace, scope, reader, dryRun } = given;
  const { done: name, note, wait } = given.args;
  if (note !== undefined && name === undefined)
    throw invalidArgument(
      "A note belongs to the task that is done. Name that task too, or leave the note out.",
    );
  const inOne = narrowed(given);
  const call = inOne ?? given;
  const filter = filterFrom(scope.reader.read(call.path).document, call);
  const finishing = name === undefined ? undefined : await callToFinish(given, String(name));
  const toFinish = finishing && inOneFile(finishing, () => call.path, UNFINISHED_FIRST);
  const paths = inOne ? [inOne.path] : pathsToTakeFrom(scope, CHOOSE_A_FILE[reader], toFinish?.path);
  // A filter that is refused must not leave the command half done.
  if (toFinish)
    selectAcross(
      paths.map((path) => scope.reader.read(path).document),
      filter,
    );

  const done = finishing && (await doneCommand(finishing));
  const last = done?.change && fileAfter(given, done.change);
  const taken = await takeTask(workspace, paths, filter, { wait: wait === true, dryRun }, last);
  const answer = await takenAnswer(
    { ...call, path: paths.length === 1 ? (paths[0] as string) : call.path },
    taken,
    last?.path,
  );
  return done ? afterDone(done, answer) : answer;
}
