// Listing and changing a TODO.md.

import { acknowledge, consequences } from "../tasks/account.ts";
import { messageLines } from "../tasks/list-page.ts";
import { isFlat, rowsOf } from "../tasks/list-rows.ts";
import { selectTasks } from "../tasks/query.ts";
import type { Change, Operation, TaskDocument } from "../tasks/types.ts";
import { readTasks, updateTasks } from "../workspace/tasks.ts";
import { undoChange } from "../workspace/undo.ts";
import { drawRow, drawSummary } from "./draw.ts";
import { findTask } from "./find.ts";
import { type Flags, fieldsFrom, filterFrom, placeFrom, text } from "./flags.ts";
import type { Format } from "./format.ts";
import { type GlobalFlags, type Outcome, paint, print } from "./output.ts";
import { workspace } from "./target.ts";

export function messagesData({ messages }: TaskDocument): object[] {
  return messages.map(({ line, column, ruleId, reason }) => ({
    line,
    column,
    code: ruleId,
    message: reason,
  }));
}

export function outcomeOf(path: string, change: Change, headline: string): Outcome {
  const { source, splices, task, added, moved, removed, recurred, unblocked, finishable, warnings } = change;
  const data = { task, added, moved, removed, recurred, unblocked, finishable, warnings };
  return { path, source, splices, account: [headline, ...consequences(change)], data };
}

/** The operation is made under the lock, so that words name a task of the file as it then is. */
export async function operate(
  path: string,
  { dryRun }: GlobalFlags,
  plan: (doc: TaskDocument) => Operation,
): Promise<Outcome> {
  const edit = (doc: TaskDocument): Change & { operation: Operation } => {
    const operation = plan(doc);
    return { ...doc.apply([operation]), operation };
  };
  const change = await updateTasks(workspace, path, edit, { dryRun });
  return outcomeOf(path, change, acknowledge(change, change.operation));
}

export function editTask(path: string, name: string, flags: Flags): Promise<Outcome> {
  return operate(path, flags, (doc) => ({
    type: "edit",
    id: findTask(doc, name).id,
    fields: fieldsFrom(doc, flags),
  }));
}

export const tree: Format = {
  async list(path, flags) {
    const doc = await readTasks(workspace, path);
    const filter = filterFrom(doc, flags);
    const matching = selectTasks(doc, filter);
    const tasks = matching.slice(Number(flags.offset ?? 0)).slice(0, Number(flags.limit ?? Infinity));
    print(flags, { file: path, count: matching.length, tasks, messages: messagesData(doc) }, () => [
      drawSummary(path, doc),
      ...[...rowsOf(doc, tasks, filter)].map((row) => drawRow(doc, row)),
      ...(tasks.length === 0 && isFlat(filter)
        ? [filter.ready ? "No task is ready." : "No task matches."]
        : []),
      ...(tasks.length < matching.length
        ? [paint("dim", `${tasks.length} of ${matching.length} shown.`)]
        : []),
      ...messageLines(doc).map((line) => paint("yellow", line)),
    ]);
  },

  add(path, description, flags) {
    return operate(path, flags, (doc) => ({
      type: "add",
      fields: { ...fieldsFrom(doc, flags), description, outline: text(flags.outline) },
      place: placeFrom(doc, flags),
    }));
  },

  done: (path, name, flags) => editTask(path, name, { ...flags, status: "done" }),

  remove: (path, name, flags) =>
    operate(path, flags, (doc) => ({ type: "remove", id: findTask(doc, name).id })),

  undo: (path, { session, dryRun }) => undoChange({ ...workspace, caller: { session } }, path, { dryRun }),
};
