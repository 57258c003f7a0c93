// Finds a task that only another copy has, for a name that fits none of ours.
import { claimFinder } from "../../claims/lookup.ts";
import type { AddedTasks } from "../../claims/news.ts";
import type { Task } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { fileWithPart, splitName } from "../../workspace/files/across.ts";
import { scopeForNames } from "../../workspace/files/reach.ts";
import { findInFiles } from "../../workspace/files/task-names.ts";
import type { CommandCall } from "../answer.ts";
import { nameRules } from "./request.ts";

export interface AddedTask {
  /** That of our copy of its file. */
  readonly path: string;
  readonly added: AddedTasks;
  readonly task: Task;
}

/** `undefined` unless the name fits exactly one. */
export function findAdded(call: CommandCall): AddedTask | undefined {
  const { workspace, scope, args } = call;
  const split = splitName(String(args.task_id));
  const named = split && fileWithPart(scope, split.part);
  const files = named ? [named] : scopeForNames(scope).read().files;
  const claimOf = claimFinder(workspace, files);
  const found = files.flatMap(({ path, document }) =>
    claimOf
      .newsOf(document)
      .added()
      .flatMap((added) => {
        try {
          const name = named ? split.rest : String(args.task_id);
          const { task } = findInFiles([{ path, document: added.document }], name, nameRules(call));
          return added.tasks.has(task) ? { path, added, task } : [];
        } catch (error) {
          if (error instanceof TaskError) return [];
          throw error;
        }
      }),
  );
  return found.length === 1 ? found[0] : undefined;
}
