// The pairs found so far between the parts of the base and those of one side.

import type { TaskLine } from "../tasks/line.ts";
import { MOVING_DATES } from "../tasks/recurrence.ts";
import { groupBy } from "../text/group.ts";
import type { Part } from "./parts.ts";

/** Parts with the same key are candidates for each other. One with no key is left out. */
export type Key = (part: Part) => string | undefined;

export function datesOf(task: Pick<TaskLine, "values"> | undefined): string {
  return MOVING_DATES.map((name) => task?.values[name]).join();
}

/** A task that came with an id of its own is a new one, however like an old one it looks. */
function canBe(old: Part, now: Part): boolean {
  const [before, after] = [old.task?.values, now.task?.values];
  if (!before || after?.id === undefined || after.id === (before.id ?? old.handle)) return true;
  const isNextInstance = before.onCompletion === "delete" && datesOf(old.task) !== datesOf(now.task);
  return before.id === undefined && before.created === after.created && !isNextInstance;
}

export class Pairing {
  /** The base's part for each of the side's. */
  readonly origins = new Map<Part, Part>();
  /** The side's parts that may be a replacement rather than a rewording. */
  readonly doubtful = new Set<Part>();
  readonly #outcomes = new Map<Part, Part>();
  readonly #base: readonly Part[];
  #old: readonly Part[];
  #now: readonly Part[];

  constructor(base: readonly Part[], side: readonly Part[]) {
    this.#base = base;
    this.#old = base;
    this.#now = side;
  }

  /** For a part of either version that has its pair, the one in the base. */
  inBase(part: Part): Part | undefined {
    return this.#outcomes.has(part) ? part : this.origins.get(part);
  }

  pairOf(part: Part): Part | undefined {
    return this.#outcomes.get(part) ?? this.origins.get(part);
  }

  /** Such a task would have kept its id through a rewording. */
  isNamedInBase(part: Part): boolean {
    return part.id !== undefined && this.#base[part.index] === part;
  }

  link(old: Part, now: Part | undefined, isDoubtful = false): void {
    if (!now || this.inBase(old) || this.inBase(now) || !canBe(old, now)) return;
    this.origins.set(now, old);
    this.#outcomes.set(old, now);
    if (isDoubtful) this.doubtful.add(now);
  }

  /** The unpaired parts of the base and of the side, for each key that both have. */
  candidates(key: Key): [Part[], Part[]][] {
    this.#old = this.#old.filter((part) => !this.inBase(part));
    this.#now = this.#now.filter((part) => !this.inBase(part));
    if (this.#old.length === 0 || this.#now.length === 0) return [];
    const later = groupBy(this.#now, key);
    return [...groupBy(this.#old, key)].flatMap(([name, old]): [Part[], Part[]][] => {
      const now = later.get(name);
      return now ? [[old, now]] : [];
    });
  }

  /** Pairs candidates in file order: where each has only one, where there are equally many, or in any case. */
  pair(key: Key, when: "single" | "even" | "always", isDoubtful = false): void {
    for (const [old, now] of this.candidates(key)) {
      if (when !== "always" && (old.length !== now.length || (when === "single" && old.length > 1))) continue;
      for (const [rank, part] of old.entries()) this.link(part, now[rank], isDoubtful);
    }
  }
}
