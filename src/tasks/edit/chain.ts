// Joins edits that run one after another into one Change, so that they are written and undone together.
import { TaskError } from "../../text/error.ts";
import { composeSplices, followOffset, tighten } from "../../text/splice.ts";
import type { Change, Task, TaskDocument } from "../types.ts";
import { listsOfTasks, textChange } from "./change.ts";

/** A task of the text before `change`, as it is afterwards. A rename gives it a new handle, but leaves its box in place. */
export function followTask(
  task: Task,
  { splices, document, removed }: Pick<Change, "splices" | "document" | "removed">,
): Task | undefined {
  if (removed.some(({ id }) => id === task.id)) return undefined;
  const named = document.get(task.id);
  if (named) return named;
  const box = followOffset(splices, task.spans.status.start);
  const found = box === undefined ? undefined : document.taskAt(box);
  return found?.spans.status.start === box ? found : undefined;
}

function joinChanges(first: Change, second: Change): Change {
  const { document } = second;
  const follow = (task: Task): Task[] =>
    first.document.get(task.id) === task ? [followTask(task, second) ?? []].flat() : [];
  return {
    source: first.source,
    splices: tighten(first.source, composeSplices(first.splices, second.source, second.splices)),
    operations: [...first.operations, ...second.operations],
    ...((first.isSpliced || second.isSpliced) && { isSpliced: true }),
    document,
    task: second.task ?? (first.task && (follow(first.task)[0] ?? first.task)),
    warnings: [...first.warnings, ...second.warnings],
    removed: [...first.removed, ...second.removed],
    ...listsOfTasks(document, (effect) => [...first[effect].flatMap(follow), ...second[effect]]),
  };
}

/** Runs each edit on the document that the one before it gave. The result is one Change against `document`. */
export function chain(document: TaskDocument, ...edits: ((document: TaskDocument) => Change)[]): Change {
  let joined: Change = textChange(document.source, [], document);
  for (const [index, edit] of edits.entries()) {
    const change = edit(joined.document);
    if (typeof change?.source !== "string") {
      const reason = `Edit ${index + 1} of the chain gave no Change. Return the result of doc.edit, doc.splice or the like, and not a promise.`;
      throw new TaskError("invalid-argument", reason);
    }
    if (change.source !== joined.document.source) {
      const reason = `Edit ${index + 1} of the chain was made to another text. Make it from the document that is passed in.`;
      throw new TaskError("stale-change", reason);
    }
    joined = joinChanges(joined, change);
  }
  return joined;
}
