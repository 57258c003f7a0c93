// `archive`: moves finished top-level tasks under the Archive heading, or to another file.
import { count } from "../text/plain.ts";
import { onlyFileOf } from "../workspace/files/scope.ts";
import { updateTasks } from "../workspace/tasks.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { queueImport } from "./queue.ts";
import { changeAnswer } from "./tasks/change.ts";
import { inFile } from "./tasks/one-file.ts";

export async function archiveCommand(given: CommandCall): Promise<Answer> {
  const call = inFile(given, onlyFileOf(given.scope, "archive"));
  const { workspace, path, args, dryRun } = call;
  if ("to" in args) {
    const { archiveToFile, otherFile } = await queueImport(() => import("./tasks/to-file.ts"));
    const target = otherFile(call);
    if (target) return archiveToFile(call, target);
  }
  const change = await updateTasks(workspace, path, (doc) => doc.archive(), { dryRun });
  const { length } = change.moved;
  return changeAnswer(
    path,
    change,
    length > 0 ? `Archived ${count(length, "task")}.` : "Nothing to archive.",
  );
}
