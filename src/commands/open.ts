// What a model is told when it opens a task file or a folder of them, and when it closes that. A missing file is created.
import { dirname } from "node:path";
import { createTaskFile, readTasks } from "../workspace/tasks.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { messageLines } from "./tasks/messages.ts";
import { newDefaultNotice } from "./tasks/other-files.ts";
import { countsText } from "./tasks/rows.ts";
import { shownFiles, tasksIn } from "./tasks/shown-files.ts";

export async function openCommand(call: CommandCall): Promise<Answer> {
  const { workspace, scope, path, name } = call;
  if (!scope.only) {
    const shown = shownFiles(workspace, scope);
    return {
      data: { path: dirname(path) },
      lines: [`Opened ${shown.title}: ${countsText(tasksIn(shown))}.`],
    };
  }
  const notice = newDefaultNotice(call);
  const verb = (await createTaskFile(workspace, path)) ? "Created" : "Opened";
  const doc = await readTasks(workspace, path);
  return {
    data: { path },
    lines: [`${verb} ${name}: ${countsText(doc.tasks)}.`, ...messageLines(doc), ...notice],
  };
}

export async function closeCommand({ scope, name }: CommandCall): Promise<Answer> {
  const files = scope.only || scope.projectPaths().length === 0 ? name : "task files";
  return {
    data: {},
    lines: [`Closed, with every change saved. The task tools now use the project's ${files}.`],
  };
}
