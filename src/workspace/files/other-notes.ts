// Finds the task that a new dependency names, which in a vault may be in another note.

import { pathFrom } from "../../store/paths.ts";
import { mention } from "../../tasks/names/mention.ts";
import { TaskError } from "../../text/error.ts";
import { printable } from "../../text/plain.ts";
import { vaultOf } from "../documents.ts";
import { findAcross, splitName } from "./across.ts";
import { type FoundTask, writtenId } from "./reader.ts";
import { byIdOrLabel, byWords, isNotFound, type NameRules } from "./task-names.ts";

function findDependency(path: string, name: string, rules: NameRules): FoundTask {
  const { scope } = rules;
  if (splitName(name)) return findAcross(name, rules);
  const own = [scope.reader.read(path)];
  try {
    return byIdOrLabel(own, name, rules) ?? scope.reader.inOtherNote(path, name) ?? byWords(own, name, rules);
  } catch (error) {
    if (!isNotFound(error)) throw error;
    return findAcross(name, rules);
  }
}

/** The task that `name` means as a dependency of a task in the file at `path`. That file is tried first. */
export function dependencyNamed(path: string, name: string, rules: NameRules): FoundTask {
  const { reader } = rules.scope;
  const found = findDependency(path, name, rules);
  if (found.path === path) return found;
  const { task, document } = found;
  const where = `${mention(task)} is in ${printable(pathFrom(reader.around.cwd, found.path))}`;
  const vault = vaultOf(reader.around, path);
  if (!vault || vault.folder !== vaultOf(reader.around, found.path)?.folder) {
    const reason = `${where}. A task can depend on one in another file only within an Obsidian vault. Keep both in one file.`;
    throw new TaskError("invalid-argument", reason);
  }
  // Tasks with one description have one handle, also in different notes.
  const isTaken = writtenId(document, task) === undefined && reader.inOtherNote(found.path, task.id);
  if (isTaken || reader.read(path).document.tasks.some(({ id }) => id === task.id)) {
    const reason = `${where}, but another task goes by ${task.id} too. Type an id of its own, such as 🆔 permit, at the end of its line.`;
    throw new TaskError("ambiguous", reason);
  }
  return found;
}
