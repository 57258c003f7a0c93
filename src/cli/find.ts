// The task of a TODO.md that an argument names.
import { rowText, taskRow } from "../tasks/list-rows.ts";
import { pickTask } from "../tasks/naming.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";

export function findTask(doc: TaskDocument, name: string): Task {
  try {
    return pickTask(doc.tasks, name, {
      textsOf: (task) => [task.description, task.fullDescription],
      describe: (task) => rowText(taskRow(doc, task, 0, true)),
    });
  } catch (error) {
    // The document's own refusal says more: the nearest tasks, or the holders of a shared id.
    if (error instanceof TaskError && error.code === "not-found" && !/\s/.test(name))
      return doc.require(name);
    throw error;
  }
}
