// `release`: gives a task back, so that anyone can take it.

import { isHeld } from "../claims/records.ts";
import { checkRelease } from "../claims/release.ts";
import { mention } from "../tasks/names/mention.ts";
import { taskUnderLock } from "../workspace/files/task-names.ts";
import { fetchIfAble } from "../workspace/remote.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { textArgument } from "./arguments.ts";
import { answerTo, writeChange } from "./tasks/change.ts";
import { findSubject } from "./tasks/subjects.ts";

export async function releaseCommand(given: CommandCall): Promise<Answer> {
  const { workspace, args } = given;
  if (args.force === true && !given.dryRun) await fetchIfAble(workspace);
  const { call, subject } = findSubject(given, { prefers: isHeld });
  const change = await writeChange(call, (doc, claimOf) => {
    const task = taskUnderLock(subject, doc);
    checkRelease(task, claimOf(doc, task), workspace.now(), args.force === true);
    return doc.edit(task.id, { status: "open", note: textArgument(args, "note") });
  });
  return answerTo(call, change, `Released ${mention(change.task)}.`);
}
