// `archive`: moves finished top-level tasks under the Archive heading.
import { count } from "../text/plain.ts";
import { onlyFileOf } from "../workspace/files/scope.ts";
import { updateTasks } from "../workspace/tasks.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { changeAnswer } from "./tasks/change.ts";

export async function archiveCommand({ workspace, scope, dryRun }: CommandCall): Promise<Answer> {
  const path = onlyFileOf(scope, "archive");
  const change = await updateTasks(workspace, path, (doc) => doc.archive(), { dryRun });
  const { length } = change.moved;
  return changeAnswer(
    path,
    change,
    length > 0 ? `Archived ${count(length, "task")}.` : "Nothing to archive.",
  );
}
