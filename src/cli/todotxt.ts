// Listing and changing a todo.txt.

import { pickTask } from "../tasks/naming.ts";
import { isFinished } from "../tasks/status.ts";
import { selectTodoTxt, todoTxtLine, todoTxtList, todoTxtNotes, todoTxtVerb } from "../todotxt/list.ts";
import type { TodoTxtChange, TodoTxtDocument, TodoTxtOperation } from "../todotxt/types.ts";
import { readTodoTxtFile, updateTodoTxtFile } from "../workspace/todotxt.ts";
import { type Flags, statusFrom, text } from "./flags.ts";
import type { Format } from "./format.ts";
import { type Outcome, print, shownPath } from "./output.ts";
import { workspace } from "./target.ts";

async function operate(
  path: string,
  flags: Flags,
  plan: (doc: TodoTxtDocument) => TodoTxtOperation,
): Promise<Outcome> {
  const edit = (doc: TodoTxtDocument): TodoTxtChange & { operation: TodoTxtOperation } => {
    const operation = plan(doc);
    return { ...doc.apply([operation]), operation };
  };
  const change = await updateTodoTxtFile(workspace, path, edit, { dryRun: flags.dryRun === true });
  const { source, splices, task, warnings } = change;
  const headline = task ? [`${todoTxtVerb(change, change.operation)} ${todoTxtLine(task)}`] : [];
  return { path, source, splices, account: [...headline, ...todoTxtNotes(change)], data: { task, warnings } };
}

function idOf({ tasks }: TodoTxtDocument, name: string): string {
  const named = tasks.map((task) => ({ task, id: task.id, description: task.text }));
  return pickTask(named, name, {
    textsOf: ({ description }) => [description],
    describe: ({ task }) => todoTxtLine(task),
  }).id;
}

export const todoTxt: Format = {
  flags: { list: ["status", "priority", "query"], add: ["priority"] },

  async list(path, flags) {
    const status = statusFrom(flags);
    const filter = {
      query: text(flags.query),
      priority: text(flags.priority),
      done: status && isFinished(status),
    };
    const tasks = selectTodoTxt(await readTodoTxtFile(workspace, path), filter);
    print(flags, { file: path, count: tasks.length, tasks }, () => [todoTxtList(shownPath(path), tasks)]);
  },

  add(path, line = "", flags) {
    // A priority may be typed in front, as for todo.sh. Any other start, `x ` too, is text.
    const fields = /^\([A-Z]\) /.test(line) ? { raw: line } : { text: line };
    return operate(path, flags, () => ({
      type: "add",
      fields: { ...fields, priority: text(flags.priority) },
    }));
  },

  done: (path, name, flags) =>
    operate(path, flags, (doc) => ({ type: "edit", id: idOf(doc, name), fields: { done: true } })),

  remove: (path, name, flags) => operate(path, flags, (doc) => ({ type: "remove", id: idOf(doc, name) })),

  undo: async (path, { session, dryRun }) =>
    (await import("../workspace/undo.ts")).undoChange({ ...workspace, caller: { session } }, path, {
      dryRun,
    }),
};
