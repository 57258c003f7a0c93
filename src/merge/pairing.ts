// The pairs found so far between the parts of the base and those of one side.
import type { TaskLine } from "../tasks/line/line.ts";
import { MOVING_DATES } from "../tasks/line/recurrence.ts";
import { groupBy } from "../text/group.ts";
import { isCaptionPart, type MergePart, taskOfNote } from "./parts.ts";

/** Parts with the same key are candidates for each other. A part with no key is left out. */
export type PairingKey = (part: MergePart) => string | undefined;

/** A guessed pair may really be one part that was deleted and another that was added. */
type PairEvidence = "found" | "guessed";

/** The dates that differ from one instance of a recurring task to the next. */
export function movingDatesOf(task: Pick<TaskLine, "values"> | undefined): string {
  return MOVING_DATES.map((name) => task?.values[name]).join();
}

/** The instances of a recurring task have one description, and differ in their dates. */
export function hasOtherDates(one: TaskLine, other: TaskLine): boolean {
  return !!one.values.recurrence && !!other.values.recurrence && movingDatesOf(one) !== movingDatesOf(other);
}

/** A task that came with an id of its own is a new one, however like an old one it looks. */
export function canBeSame(old: MergePart, now: MergePart): boolean {
  const [before, after] = [old.task?.values, now.task?.values];
  if (!before || after?.id === undefined || after.id === (before.id ?? old.handle)) return true;
  const isNextInstance =
    before.onCompletion === "delete" && movingDatesOf(old.task) !== movingDatesOf(now.task);
  return before.id === undefined && before.created === after.created && !isNextInstance;
}

export class PartPairing {
  /** The base's part for each of the side's. */
  readonly origins = new Map<MergePart, MergePart>();
  /** The side's parts whose pair is a guess. */
  readonly guessed = new Set<MergePart>();
  /** For a task of the base whose partner has its words, the new tasks that may be it in other words. */
  readonly rewordings = new Map<MergePart, readonly MergePart[]>();
  /** The side's part for each of the base's. */
  readonly #successors = new Map<MergePart, MergePart>();
  readonly base: readonly MergePart[];
  readonly side: readonly MergePart[];
  #unpairedInBase: readonly MergePart[];
  #unpairedInSide: readonly MergePart[];

  /** Once the tasks are paired, a note's candidates can be kept to the notes of its own task. */
  readonly #keepsNotesToTasks: boolean;

  constructor(base: readonly MergePart[], side: readonly MergePart[], keepsNotesToTasks = false) {
    this.#keepsNotesToTasks = keepsNotesToTasks;
    this.base = base;
    this.side = side;
    this.#unpairedInBase = base;
    this.#unpairedInSide = side;
  }

  /** For a paired part of either version, the base's part of that pair. Nothing for an unpaired one. */
  inBase(part: MergePart): MergePart | undefined {
    return this.#successors.has(part) ? part : this.origins.get(part);
  }

  partnerOf(part: MergePart): MergePart | undefined {
    return this.#successors.get(part) ?? this.origins.get(part);
  }

  /** A part's container. A paragraph that only one version has is passed over, since adding it moves no task. */
  placeOf({ container }: MergePart): MergePart | undefined {
    let place = container;
    while (place?.kind === "text" && !this.inBase(place) && !isCaptionPart(place)) place = place.container;
    return place;
  }

  /** A rewording keeps the id. So a base task whose id has gone was deleted, and no other words can be it. */
  isBaseTaskWithId(part: MergePart): boolean {
    return part.id !== undefined && this.base[part.index] === part;
  }

  /** Pairs two parts, unless one of them has a partner already. */
  link(old: MergePart, now: MergePart | undefined, evidence: PairEvidence = "found"): void {
    if (!now || this.inBase(old) || this.inBase(now) || !canBeSame(old, now)) return;
    this.origins.set(now, old);
    this.#successors.set(old, now);
    if (evidence === "guessed") this.guessed.add(now);
  }

  #withinTasks(key: PairingKey): PairingKey {
    return (part) => {
      const [task, name] = [taskOfNote(part), key(part)];
      if (!task) return name;
      const old = this.inBase(task);
      return old && name !== undefined ? `${old.index}\0${name}` : undefined;
    };
  }

  /** The unpaired parts of the base and of the side, for each key that both have. */
  candidates(given: PairingKey): [MergePart[], MergePart[]][] {
    const key = this.#keepsNotesToTasks ? this.#withinTasks(given) : given;
    this.#unpairedInBase = this.#unpairedInBase.filter((part) => !this.inBase(part));
    this.#unpairedInSide = this.#unpairedInSide.filter((part) => !this.inBase(part));
    if (this.#unpairedInBase.length === 0 || this.#unpairedInSide.length === 0) return [];
    const inSide = groupBy(this.#unpairedInSide, key);
    return [...groupBy(this.#unpairedInBase, key)].flatMap(([name, old]): [MergePart[], MergePart[]][] => {
      const now = inSide.get(name);
      return now ? [[old, now]] : [];
    });
  }

  /** Pairs the parts that are the only candidates for each other. */
  pair(key: PairingKey, evidence?: PairEvidence): void {
    for (const [[old, ...rivals], now] of this.candidates(key)) {
      if (old && rivals.length === 0 && now.length === 1) this.link(old, now[0], evidence);
    }
  }
}
