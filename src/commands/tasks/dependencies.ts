// `depends_on` with tasks that are in other notes of a vault.

import { mention } from "../../tasks/names/mention.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { dependencyNamed } from "../../workspace/files/other-notes.ts";
import { type FoundTask, writtenId } from "../../workspace/files/reader.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import { type Answer, type CommandCall, withNotices } from "../answer.ts";
import { fileName } from "../file-name.ts";
import { answerTo, writeChange } from "./change.ts";
import { nameRules } from "./request.ts";

/**
 * Makes the change that `plan` gives, whose call has each dependency as an id. A dependency in another note that has no
 * id on its line gets one first. `subject` is the task that is being edited.
 */
export async function changeWithDependencies(
  call: CommandCall,
  subject: Task | undefined,
  plan: (doc: TaskDocument, call: CommandCall) => Change,
): Promise<Answer> {
  const { workspace, scope, path, args, dryRun } = call;
  const unwritten = new Map<string, FoundTask>();

  function idOf(name: string): string {
    if (subject?.dependsOn.includes(name)) return name;
    const found = dependencyNamed(path, name, nameRules(call));
    const written = found.path === path ? found.task.id : writtenId(found.document, found.task);
    if (written === undefined) unwritten.set(found.task.id, found);
    return written ?? found.task.id;
  }

  const ids = Array.isArray(args.depends_on) ? { depends_on: args.depends_on.map(idOf) } : {};
  const inOtherNote = (id: string): Task | undefined =>
    (unwritten.get(id) ?? scope.reader.inOtherNote(path, id))?.task;
  const edit = (doc: TaskDocument): Change =>
    plan(unwritten.size > 0 ? doc.withOtherNotes(inOtherNote) : doc, { ...call, args: { ...args, ...ids } });

  // No other note is touched for a change that is then refused.
  if (unwritten.size > 0) await writeChange({ ...call, dryRun: true }, edit);
  const notices: string[] = [];
  for (const [id, note] of unwritten) {
    await updateTasks(workspace, note.path, (doc) => doc.edit(id, { id: true }), { dryRun });
    notices.push(
      `Wrote the id of ${mention(note.task)} into ${fileName(workspace, note.path)}, as a change of its own.`,
    );
  }
  return withNotices(answerTo(call, await writeChange(call, edit)), notices);
}
