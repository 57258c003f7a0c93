// Dependencies and spec files. Outside a plan both refer to a task by its id, so the id has to be written into its line.
// No edit may leave tasks waiting for each other.

import { TaskError } from "../../text/error.ts";
import { labelsInPhrases } from "../line/dependency-phrase.ts";
import { isWrittenAsPhrase } from "../line/described-values.ts";
import type { TaskLine } from "../line/line.ts";
import { findElsewhere, findEntry } from "../names/lookup.ts";
import { mention } from "../names/mention.ts";
import { cycleAcrossNotes, describeCycle } from "../ready/dependencies.ts";
import { deadlockThrough } from "../ready/graph.ts";
import type { Entry } from "../view/entries.ts";
import { notedDependencies } from "../view/notes.ts";
import type { Draft, TaskRef } from "./draft.ts";

/** The refusal for `path`, in which each task would wait for the next. */
export function deadlockRefusal(draft: Draft, path: readonly Entry[]): TaskError {
  const isThroughParent = path.some((entry, at) => entry.parent && entry.parent === path.at(at - 1));
  const why = isThroughParent ? " A task always waits for its subtasks." : "";
  const reason = `That would be a circular dependency: ${describeCycle(path.map(draft.named))}.${why} Remove one of these dependencies first.`;
  return new TaskError("cycle", reason);
}

/** Refuses if `holder` and one of `dependencies` would wait for each other. */
export function refuseDeadlock(draft: Draft, holder: Entry, dependencies: readonly Entry[]): void {
  const { links } = draft;
  for (const dependency of dependencies) {
    const path = deadlockThrough(links, holder, dependency);
    if (path) throw deadlockRefusal(draft, path);
  }
}

/** A task of this text, or a name that is written as it was given: one in another note, or one that is in `asTyped`. */
function targetOf(draft: Draft, name: string, asTyped: readonly string[]): TaskRef | string {
  const isElsewhere = (): boolean => findElsewhere(draft.base.entries, name, draft.otherNotes) !== undefined;
  return asTyped.includes(name) || isElsewhere() ? name : draft.find(name);
}

/** What the task with `description` calls its dependency: in a plan its label, and else its id, which is written if need be. */
function nameOf(draft: Draft, target: TaskRef | string, description: string): string {
  if (typeof target === "string") return target;
  const entry = draft.entry(target);
  const { label } = entry;
  const goesByLabel = label !== undefined && findEntry(draft.view.entries, label) === entry;
  return goesByLabel && isWrittenAsPhrase(description, label, draft.dialect) ? label : draft.writeId(target);
}

/** The same for a new task, which nothing can wait for yet. */
export function newDependency(draft: Draft, name: string, description: string): string {
  return nameOf(draft, targetOf(draft, name, labelsInPhrases(description)), description);
}

/** The value that makes a task depend on `ids`. What is on its line already may stay, whatever it names. */
export function dependencyValue(
  draft: Draft,
  ref: TaskRef,
  ids: readonly string[],
  description: string,
): string | null {
  const present = draft.lineOf(draft.entry(ref)).dependsOn;
  const noted = notedDependencies(draft.view, draft.entry(ref));
  const dropped = noted.find((name) => !ids.includes(name));
  if (dropped)
    throw new TaskError(
      "unsafe-edit",
      `A note of the task says that it depends on ${dropped}. Give that too, or change the note.`,
    );
  const targets = ids
    .filter((id) => present.includes(id) || !noted.includes(id))
    .map((id) => targetOf(draft, id, [...present, ...labelsInPhrases(description)]));
  const added = targets.flatMap((target) => (typeof target === "number" ? draft.entry(target) : []));
  refuseDeadlock(draft, draft.entry(ref), added);
  for (const id of ids.filter((each) => !present.includes(each))) {
    const cycle = cycleAcrossNotes(draft.view, draft.otherNotes, draft.entry(ref).id, id);
    const reason = `That would be a circular dependency, through another note: ${cycle?.join(" → ")}. Remove one of these dependencies first.`;
    if (cycle) throw new TaskError("cycle", reason);
  }
  return [...new Set(targets.map((target) => nameOf(draft, target, description)))].join(",") || null;
}

/** Names what a task depended on when its line was `old`, and no longer does. */
export function warnOfDroppedDependencies(draft: Draft, entry: Entry, old: TaskLine): void {
  const { entries } = draft.view;
  const targetOfName = (name: string): Entry | string => findEntry(entries, name) ?? name;
  const kept = new Set(draft.lineOf(entry).dependsOn.map(targetOfName));
  const dropped = [...new Set(old.dependsOn.map(targetOfName))].filter((target) => !kept.has(target));
  const names = dropped.map((target) => {
    const task = typeof target === "string" ? draft.otherNotes?.(target) : draft.named(target);
    return task ? mention(task) : target;
  });
  if (names.length > 0)
    draft.warnings.push(`${draft.quoted(entry)} no longer depends on ${names.join(", ")}.`);
}

export function specName(id: string): string {
  return `task-${id}.md`;
}

/** The value that links a task's spec file. */
export function specValue(draft: Draft, ref: TaskRef): string {
  draft.record("specified", ref);
  return draft.lineOf(draft.entry(ref)).values.spec ?? specName(draft.writeId(ref));
}
