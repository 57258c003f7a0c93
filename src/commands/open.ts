// Opens a task file for a model: creates it if it is missing, and says what it holds.
import { createTaskFile, readTasks } from "../workspace/tasks.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { messageLines } from "./tasks/messages.ts";
import { countsText } from "./tasks/rows.ts";

export async function openCommand({ workspace, path, name }: CommandCall): Promise<Answer> {
  const verb = (await createTaskFile(workspace, path)) ? "Created" : "Opened";
  const doc = await readTasks(workspace, path);
  return { data: { path }, lines: [`${verb} ${name}: ${countsText(doc.tasks)}.`, ...messageLines(doc)] };
}
