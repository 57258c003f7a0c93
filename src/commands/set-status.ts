// `start`, `done`, `reopen` and `cancel`. Each finds its tasks, plans the edit, writes it and answers.

import { isFinished, type Status } from "../tasks/line/status.ts";
import { mention } from "../tasks/names/mention.ts";
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { preferredFor } from "../workspace/files/task-names.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import { STATUS_VERBS } from "./tasks/account.ts";
import { changeEach } from "./tasks/change.ts";
import { findSubjects } from "./tasks/subjects.ts";

async function setStatus(given: CommandCall, status: Status): Promise<Answer> {
  const { call, subjects } = findSubjects(given, { prefers: preferredFor(status) });

  function plan(doc: TaskDocument, tasks: Task[]): Change {
    const finished = status === "in-progress" && tasks.find((task) => isFinished(task.status));
    if (finished)
      throw invalidArgument(
        `${mention(finished)} is ${finished.status}. To work on it again, reopen it first.`,
      );
    const fields = { status, note: textArgument(call.args, "note") };
    // A subtask is finished before its parent.
    const deepestFirst = tasks.sort((a, b) => b.depth - a.depth);
    return doc.apply(deepestFirst.map(({ id }) => ({ type: "edit", id, fields })));
  }

  return changeEach(call, subjects, plan, STATUS_VERBS[status]);
}

export const startCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "in-progress");
export const doneCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "done");
export const reopenCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "open");
export const cancelCommand = (call: CommandCall): Promise<Answer> => setStatus(call, "cancelled");
