// Compares what two documents say before and after tasks have gone from one to the other, and refuses any difference.

import { TaskError } from "../../text/error.ts";
import { printable } from "../../text/plain.ts";
import { FIELD_NAMES } from "../line/fields.ts";
import { mention } from "../names/mention.ts";
import type { Task, TaskDocument } from "../types.ts";
import { parentOf } from "../view/family.ts";
import { viewOf } from "../view/of-document.ts";

export interface TwoDocuments {
  readonly from: TaskDocument;
  readonly to: TaskDocument;
  /** They are notes of one vault, so an id on a line names its task in both. */
  readonly sharesIds: boolean;
  /** They lie in one folder, so a relative path means the same in both. */
  readonly sharesFolder: boolean;
}

interface TasksAfter {
  /** Every task of both documents, as it was and as it is now. */
  readonly selves: ReadonlyMap<Task, Task>;
  /** Those of them that have moved. */
  readonly moved: ReadonlyMap<Task, Task>;
  /** The task that they were to go under, as it was. */
  readonly parent: Task | undefined;
}

const VALUES = ["status", ...FIELD_NAMES.filter((name) => name !== "id" && name !== "dependsOn")] as const;

/** A tab may be spaces under another marker. */
const wordsOfNotes = ({ notes }: Task): string => notes.join(" ").replace(/\s+/g, " ");

function misread(task: Task, how: string): TaskError {
  const reason = `${mention(task)} would be read differently after the move: ${printable(how)}. Change that first, or choose another place.`;
  return new TaskError("unsafe-edit", reason);
}

function checkValues(old: Task, now: Task): void {
  const name = VALUES.find((each) => old[each] !== now[each]);
  if (name)
    throw misread(old, `its ${name} would be ${now[name] ?? "gone"} instead of ${old[name] ?? "none"}`);
}

function checkIds({ from, to }: TwoDocuments, { moved }: TasksAfter, after: TwoDocuments): void {
  const [source, target] = [viewOf(from), viewOf(after.to)];
  for (const task of moved.keys()) {
    const entry = source.entries.byId.get(task.id);
    const id = entry && source.lineOf(entry).values.id;
    if (id && (target.entries.shared.has(id) || viewOf(to).entries.hiddenIds.has(id)))
      throw new TaskError(
        "ambiguous",
        `${mention(task)} would share its id with another task there. Change one of the two ids first.`,
      );
  }
}

/** The task of the two documents that `name` means as a dependency of a task in `own`. */
function dependencyIn(
  { from, to, sharesIds }: TwoDocuments,
  own: TaskDocument,
  name: string,
): Task | undefined {
  const elsewhere = sharesIds ? (own === from ? to : from).get(name) : undefined;
  return own.get(name) ?? (elsewhere?.id === name && elsewhere.spans.id ? elsewhere : undefined);
}

export function checkTransfer(before: TwoDocuments, after: TwoDocuments, outcome: TasksAfter): void {
  const { selves, moved } = outcome;
  const selfOf = (task: Task | undefined): Task | undefined => task && selves.get(task);
  checkIds(before, outcome, after);
  for (const side of ["from", "to"] as const)
    for (const old of before[side].tasks) {
      const [now, hasMoved] = [selves.get(old) as Task, moved.has(old)];
      const home = hasMoved ? after.to : after[side];
      checkValues(old, now);
      if (hasMoved && wordsOfNotes(old) !== wordsOfNotes(now))
        throw misread(old, "it would have other notes, as only indented ones go along");

      const oldParent = parentOf(before[side], old);
      const isTop = hasMoved && !(oldParent && moved.has(oldParent));
      const parent = parentOf(home, now);
      const wanted = selfOf(isTop ? outcome.parent : oldParent);
      if (parent && parent !== wanted) throw misread(old, `it would be a subtask of ${mention(parent)}`);
      if (wanted && !parent) throw misread(old, `it would not be a subtask of ${mention(wanted)}`);

      const needed = now.dependsOn.map((name) => dependencyIn(after, home, name));
      const oldNeeded = old.dependsOn.map((name) => dependencyIn(before, before[side], name));
      for (const [at, name] of old.dependsOn.entries()) {
        const dependency = oldNeeded[at] ?? before[side].dependency(name);
        // One in a third note is out of reach once the task has left the vault.
        const isKept = oldNeeded[at] ? needed.includes(selfOf(dependency)) : !hasMoved || before.sharesIds;
        if (!dependency || isKept) continue;
        if (hasMoved && moved.has(dependency))
          throw misread(old, `${name} would no longer name just the task that it depends on`);
        throw cutDependency(old, dependency);
      }
      const gained = needed.find((task) => task && !oldNeeded.map(selfOf).includes(task));
      if (gained) throw misread(old, `it would depend on ${mention(gained)}`);
    }
}

export function cutDependency(dependent: Task, dependency: Task): TaskError {
  const reason = `${mention(dependent)} depends on ${mention(dependency)}, and would lose track of it. Across files, only an id within an Obsidian vault holds, and not in a hidden, ignored or template note. Remove that dependency first.`;
  return new TaskError("invalid-place", reason);
}
