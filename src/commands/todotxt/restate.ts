// todo.txt's part of the restatement: the most urgent tasks that can be worked on, a JSON object a line.
import { clip } from "../../text/plain.ts";
import { selectTodoTxt } from "../../todotxt/select.ts";
import { readTodoTxtFile } from "../../workspace/todotxt.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileName } from "../file-name.ts";
import { todoTxtCounts } from "./lines.ts";

/** More would never fit in the restatement. */
const MOST_RESTATED = 40;
const LONGEST_TEXT = 120;

export async function restateTodoTxt(workspace: Workspace, path: string): Promise<string[]> {
  const doc = await readTodoTxtFile(workspace, path);
  const lines = selectTodoTxt(doc, { ready: true })
    .slice(0, MOST_RESTATED)
    .map(({ id, priority, text }) => JSON.stringify({ id, priority, text: clip(text, LONGEST_TEXT) }));
  const head = `${fileName(workspace, path)}: ${todoTxtCounts(doc.tasks)}. Open, most urgent first:`;
  return lines.length > 0 ? [head, ...lines] : [];
}
