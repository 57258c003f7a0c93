// `depends_on` with tasks that are in other notes of a vault.
import { mention } from "../../tasks/mention.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { dependencyNamed } from "../../workspace/files/other-notes.ts";
import { type FoundTask, writtenId } from "../../workspace/files/reader.ts";
import { updateTasks } from "../../workspace/tasks.ts";
import type { CommandCall } from "../answer.ts";
import { fileName } from "../file-name.ts";
import { type NamingManner, nameRules, subjectOf } from "./request.ts";

interface DependenciesElsewhere {
  /** With each dependency given by its id. */
  readonly call: CommandCall;
  /** The call's document, to which those ids are known even before they are written. */
  reach(doc: TaskDocument): TaskDocument;
  /**
   * Gives an id to each of those tasks that has none on its line, and says so. `rehearse` runs first, so that no
   * other note is touched for a change that is then refused.
   */
  writeIds(rehearse: () => Promise<unknown>): Promise<string[]>;
}

export function dependenciesElsewhere(call: CommandCall, manner?: NamingManner): DependenciesElsewhere {
  const { workspace, scope, path, args, dryRun } = call;
  const unwritten = new Map<string, FoundTask>();

  function idOf(name: string): string {
    const subject = "task_id" in args ? subjectOf(scope.reader.read(path).document, call, manner) : undefined;
    if (subject?.dependsOn.includes(name)) return name;
    const found = dependencyNamed(path, name, nameRules(call));
    const written = found.path === path ? found.task.id : writtenId(found.document, found.task);
    if (written === undefined) unwritten.set(found.task.id, found);
    return written ?? found.task.id;
  }

  const ids = Array.isArray(args.depends_on) ? { depends_on: args.depends_on.map(idOf) } : {};
  return {
    call: { ...call, args: { ...args, ...ids } },
    reach: (doc) =>
      unwritten.size === 0
        ? doc
        : doc.withOtherNotes((id) => unwritten.get(id)?.task ?? scope.reader.inOtherNote(path, id)?.task),
    async writeIds(rehearse) {
      if (unwritten.size > 0) await rehearse();
      const lines: string[] = [];
      for (const [id, note] of unwritten) {
        await updateTasks(workspace, note.path, (doc) => doc.edit(id, { id: true }), { dryRun });
        lines.push(
          `Wrote the id of ${mention(note.task)} into ${fileName(workspace, note.path)}, as a change of its own.`,
        );
      }
      return lines;
    },
  };
}
