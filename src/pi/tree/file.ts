// The task file that a session is working on. Its changes join the queue that Pi's edit and write tools use.
import { relative } from "node:path";
import { withFileMutationQueue } from "@mariozechner/pi-coding-agent";
import type { Change, Operation, TaskDocument } from "../../tasks/types.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import { type Undone, undoChange } from "../../workspace/undo.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Session } from "../session.ts";
import { tree } from "./format.ts";

export interface TaskFile {
  readonly workspace: Workspace;
  readonly path: string;
  /** The shorter of its absolute path and its path from the working folder. */
  readonly name: string;
}

export async function currentFile(session: Session): Promise<TaskFile> {
  const path = await tree.path(session);
  const near = relative(session.cwd, path);
  return { workspace: session.workspace, path, name: near.length < path.length ? near : path };
}

/** `plan` gets the file as it is under the lock. `session` is undefined for what the person does. */
export async function perform(
  { workspace, path }: TaskFile,
  session: string | undefined,
  plan: (doc: TaskDocument) => Operation,
): Promise<{ change: Change; operation: Operation }> {
  let operation!: Operation;
  const edit = (doc: TaskDocument): Change => {
    operation = plan(doc);
    return doc.apply([operation]);
  };
  const change = await withFileMutationQueue(path, () =>
    updateTasks({ ...workspace, caller: { session } }, path, edit),
  );
  return { change, operation };
}

export function takeBack({ workspace, path }: TaskFile, session: string | undefined): Promise<Undone> {
  return withFileMutationQueue(path, () => undoChange({ ...workspace, caller: { session } }, path));
}
