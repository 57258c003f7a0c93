// `take`: starts the most urgent ready task and shows it, after finishing the last one if that is given.

import { mention } from "../tasks/names/mention.ts";
import { applySplices, composeSplices } from "../text/splice.ts";
import { specPath } from "../workspace/specs.ts";
import { takeTask } from "../workspace/take.ts";
import type { NothingTaken, TakenTask } from "../workspace/types.ts";
import { type Answer, type CommandCall, warningLine } from "./answer.ts";
import { textArgument } from "./arguments.ts";
import { askedSentence } from "./questions.ts";
import { consequences } from "./tasks/account.ts";
import { answerTo, fileNotice } from "./tasks/change.ts";
import { taskDetails, withFile } from "./tasks/details.ts";
import { inFile, narrowed } from "./tasks/one-file.ts";
import { filterFrom, nameRules } from "./tasks/request.ts";
import { workOrder } from "./tasks/work-order.ts";

const CHOOSE_A_FILE = {
  person: "Choose one with --file, or take from any with --all.",
  model: "Choose one with `file`, or in Pi with task_open. Ask the user if it is not clear which.",
};

type FileChange = NonNullable<Answer["change"]>;

/** The two changes as one, if they are to one file and nobody came between them. Otherwise the later. */
function joined(first: FileChange, second: FileChange): FileChange {
  if (second.splices.length === 0) return first;
  const isNext = first.path === second.path && applySplices(first.source, first.splices) === second.source;
  return isNext
    ? { ...first, splices: composeSplices(first.splices, second.source, second.splices) }
    : second;
}

function nothingTaken(path: string, { state, reason, warnings }: NothingTaken): Answer {
  return {
    data: { state, reason, task: null, warnings },
    lines: [
      `Nothing to take (${state}). ${reason}`,
      ...warnings.map((warning) => warningLine(`Warning: ${warning}`)),
    ],
    change: { path, source: "", splices: [] },
    hasFindings: true,
  };
}

/** `lastPath` is the file that the answer has spoken of already. */
async function takenAnswer(
  call: CommandCall,
  taken: TakenTask,
  lastPath: string | undefined,
): Promise<Answer> {
  const { workspace, reader } = call;
  const { state, task, path, change, previous, brief, notesElsewhere, warnings } = taken;
  const { source, splices, document } = change;
  const { lines, spec } = await workOrder(call, taken);
  const details =
    reader === "model"
      ? { task_id: task.id, task: taskDetails({ path, document }, [task])[0] }
      : {
          task: withFile(task, path),
          specFile: specPath(workspace, path, task),
          spec,
          previous,
          brief,
          notesElsewhere,
        };
  const notice = reader === "model" && path !== lastPath ? fileNotice(call) : [];
  return {
    data: { state, reason: null, ...details, warnings },
    lines: [
      [`Took ${mention(task)}.`, ...notice].join(" "),
      ...consequences({ ...change, warnings }),
      ...lines,
    ],
    change: { path, source, splices },
  };
}

/** The answer of `done` or `ask`, whose task gets the name `key`, and then that of the take. */
function afterLeaving(done: Answer, key: "done" | "asked", take: Answer): Answer {
  type Told = { task?: object; task_id?: string; warnings?: string[] };
  const [{ task, task_id: _id, warnings = [], ...rest }, own] = [done.data as Told, take.data as Told];
  return {
    ...take,
    data: { ...rest, ...own, [key]: task, warnings: [...warnings, ...(own.warnings ?? [])] },
    lines: [...done.lines, ...take.lines],
    change: joined(done.change as FileChange, take.change as FileChange),
  };
}

export async function takeCommand(given: CommandCall): Promise<Answer> {
  const { scope, args, reader, dryRun } = given;
  const inOne = narrowed(given);
  const call = inOne ?? given;
  const request = {
    filter: filterFrom(scope.reader.read(call.path).document, call),
    path: inOne?.path,
    done: textArgument(args, "done"),
    note: textArgument(args, "note"),
    ask: textArgument(args, "ask"),
    optional: args.optional === true,
    wait: args.wait === true,
    wayOut: CHOOSE_A_FILE[reader],
    dryRun,
  };
  const { taken, done, paths } = await takeTask(request, nameRules(given));
  const answer =
    taken.state === "ready"
      ? await takenAnswer(inFile(call, taken.path), taken, done?.path)
      : nothingTaken(paths.length === 1 ? (paths[0] as string) : call.path, taken);
  if (!done) return answer;
  const isAsked = request.ask !== undefined;
  const first = answerTo(inFile(given, done.path), done, isAsked ? askedSentence(done.task) : undefined);
  return afterLeaving(first, isAsked ? "asked" : "done", answer);
}
