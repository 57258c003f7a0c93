// Many deletes in a row, or many completions. The lines that they remove or add wait until the row ends, and are then
// planned together and read once. A task that one of the waiting ones could affect starts a new row.

import { findEntry } from "../names/lookup.ts";
import type { Fields } from "../types.ts";
import { subtree } from "../view/entries.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { changeFields, followCompletions } from "./edit.ts";
import { seriesKey } from "./recur.ts";
import { removeTasks } from "./remove.ts";
import { checkFields } from "./request.ts";

/** Whether an edit only sets the status to done. */
export function isCompletion({ status, ...others }: Fields): boolean {
  return status === "done" && Object.values(others).every((value) => value === undefined);
}

export class Bulk {
  readonly #draft: Draft;
  #kind: "remove" | "complete" | undefined;
  #waiting: TaskRef[] = [];
  /** The waiting tasks, the tasks under them, and the keys of their series if they recur. */
  readonly #affected = new Set<TaskRef | string>();

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** The task itself and those under it, and for a completion its series. */
  #reach(ref: TaskRef): (TaskRef | string)[] {
    const [draft, entry] = [this.#draft, this.#draft.entry(ref)];
    const line = draft.lineOf(entry);
    const series = this.#kind === "complete" && line.values.recurrence ? [seriesKey(draft, line)] : [];
    return [...subtree(entry).map((each) => draft.refOf(each)), ...series];
  }

  /** Gives the task that `id` names. */
  add(kind: "remove" | "complete", id: string): TaskRef {
    const draft = this.#draft;
    // An id that the first text lacks may be that of a next instance which is still waiting.
    if (kind !== this.#kind || !findEntry(draft.base.entries, id)) this.finish();
    this.#kind = kind;
    const ref = draft.find(id);
    const awaited = kind === "complete" ? draft.links.dependenciesOf(draft.entry(ref)) : [];
    const reach = this.#reach(ref);
    if ([...reach, ...awaited.map((each) => draft.refOf(each))].some((each) => this.#affected.has(each)))
      this.finish();
    if (kind === "complete" && !changeFields(draft, ref, checkFields({ status: "done" }, draft.dialect)))
      return ref;
    this.#waiting.push(ref);
    for (const each of reach) this.#affected.add(each);
    return ref;
  }

  finish(): void {
    if (this.#waiting.length === 0) return;
    (this.#kind === "remove" ? removeTasks : followCompletions)(this.#draft, this.#waiting);
    this.#waiting = [];
    this.#affected.clear();
  }
}
