// The tasks that some steps can change, name in a message, or find by a name. An excerpt must have them all.
import { OutsideExcerpt } from "../../markdown/excerpt.ts";
import type { Heading } from "../../markdown/structure.ts";
import { labelsInPhrases } from "../dependency-phrase.ts";
import { type Entries, type Entry, subtree, withFlatSubtasks } from "../entries.ts";
import { readLabel, wordsAfterLabel } from "../labels.ts";
import type { TaskLine } from "../line.ts";
import { findEntry } from "../lookup.ts";
import type { Draft, TaskRef } from "./draft.ts";

/** What some steps say that they are about. */
export interface Concerns {
  /** The tasks that are edited, moved or removed. */
  readonly subjects: Entry[];
  /** The tasks that something is put beside or under. */
  readonly anchors: Entry[];
  /** The sections that something may be put into. */
  readonly sections: Heading[];
  /** The descriptions that tasks get. */
  readonly descriptions: string[];
  /** The tasks from which a search for a deadlock starts. */
  readonly awaited: Entry[];
  /** The names that tasks come to depend on. */
  readonly dependencies: string[];
  setsStatus: boolean;
  /** Whether a step can look a handle up, or put one in a message. A twin's handle depends on all the other twins. */
  usesHandles: boolean;
}

export function noConcerns(): Concerns {
  return {
    subjects: [],
    anchors: [],
    sections: [],
    descriptions: [],
    awaited: [],
    dependencies: [],
    setsStatus: false,
    usesHandles: true,
  };
}

/** An id in any case is one name. So are `2`, `2.` and `2.1`, since each label of a family bears on the others. */
function nameKey(name: string): string {
  const dot = name.indexOf(".");
  return (dot < 0 ? name : name.slice(0, dot)).toLowerCase();
}

/** What a task can be found by. Its words make it a twin, or one of a recurring series. */
function keysOf({ id }: Entry, { values, label, description }: TaskLine, byWords = true): string[] {
  const keys = [nameKey(id)];
  if (values.id !== undefined && values.id !== id) keys.push(nameKey(values.id));
  if (label) keys.push(nameKey(label.name));
  if (byWords && (values.id !== id || values.recurrence !== undefined))
    keys.push(wordsAfterLabel(description));
  return keys;
}

function addTo(index: Map<string, Entry[]>, key: string, entry: Entry): void {
  if (!index.get(key)?.push(entry)) index.set(key, [entry]);
}

export class Involved {
  readonly tasks = new Set<Entry>();
  /** Those of the tasks beside which lines may come or go. */
  readonly sites: readonly Entry[];
  readonly concerns: Concerns;
  readonly #draft: Draft;
  readonly #holders = new Map<string, Entry[]>();
  readonly #dependents = new Map<string, Entry[]>();
  /** The keys whose holders are all involved. */
  readonly #keys = new Set<string>();
  #checked: Entries | undefined;

  constructor(draft: Draft, concerns: Concerns) {
    const { subjects, anchors, descriptions, awaited, dependencies } = concerns;
    this.#draft = draft;
    const { entries } = draft.view;
    for (const entry of entries.all)
      for (const key of keysOf(entry, draft.view.lineOf(entry), concerns.usesHandles))
        addTo(this.#holders, key, entry);
    for (const entry of entries.dependents)
      for (const name of draft.lineOf(entry).dependsOn) addTo(this.#dependents, nameKey(name), entry);

    const changed = [...new Set([...subjects, ...draft.rewritten.keys()])].flatMap(subtree);
    this.sites = [...changed, ...[...new Set(anchors)].flatMap(withFlatSubtasks)];
    this.concerns = concerns;
    for (const entry of [...this.sites, ...[...entries.shared.values()].flat()]) this.tasks.add(entry);
    const newKeys = descriptions.flatMap((description) => [
      wordsAfterLabel(description),
      nameKey(readLabel(description)?.name ?? ""),
    ]);
    for (const key of new Set([...newKeys, ...changed.flatMap((entry) => this.#keysOf(entry))])) {
      this.#addHolders(key);
      for (const dependent of this.#dependents.get(key) ?? []) this.tasks.add(dependent);
    }
    for (const entry of changed) {
      this.#addHolders(wordsAfterLabel(draft.lineOf(entry).description));
      for (const name of draft.lineOf(entry).dependsOn) this.#addHolders(nameKey(name));
    }
    this.#addAwaited(awaited, anchors, [...dependencies, ...descriptions.flatMap(labelsInPhrases)]);
    for (const entry of this.tasks) {
      if (entry.parent) this.tasks.add(entry.parent);
      for (const key of this.#keysOf(entry)) this.#addHolders(key);
    }
  }

  #keysOf(entry: Entry): string[] {
    return keysOf(entry, this.#draft.lineOf(entry));
  }

  #addHolders(key: string): void {
    if (this.#keys.has(key)) return;
    this.#keys.add(key);
    for (const holder of this.#holders.get(key) ?? []) this.tasks.add(holder);
  }

  /** All that a search for a deadlock can come to, also by way of other notes. */
  #addAwaited(starts: readonly Entry[], anchors: readonly Entry[], startNames: readonly string[]): void {
    if (starts.length + startNames.length === 0) return;
    const draft = this.#draft;
    const awaited = new Set(starts);
    const names = new Set<string>();
    const addName = (name: string): void => {
      if (names.has(name)) return;
      names.add(name);
      for (const holder of this.#holders.get(nameKey(name)) ?? []) awaited.add(holder);
      if (!findEntry(draft.view.entries, name)) draft.otherNotes?.(name)?.dependsOn.forEach(addName);
    };
    const addPrerequisites = (entry: Entry | undefined): void => {
      if (!entry) return;
      for (const line of [draft.lineOf(entry), draft.view.lineOf(entry)]) line.dependsOn.forEach(addName);
      addPrerequisites(entry.parent);
    };
    startNames.forEach(addName);
    anchors.forEach(addPrerequisites);
    for (const entry of awaited) {
      this.tasks.add(entry);
      addPrerequisites(entry);
      for (const child of entry.children) awaited.add(child);
    }
  }

  /**
   * Labels, handles and the last form of a description are worked out by the steps, so they cannot all be foreseen.
   * This stops the work in `inner` if a step has given a task a name that matters to one which may be left out.
   */
  checkNames(inner: Draft, subject: TaskRef | undefined): void {
    const isOutside = (entry: Entry | undefined): boolean => entry !== undefined && !this.tasks.has(entry);
    const latest = inner.effects.at(-1);
    const named = [subject, latest?.effect === "recurred" ? latest.ref : undefined];
    for (const entry of named.flatMap((ref) => inner.locate(ref ?? -1) ?? [])) {
      for (const key of keysOf(entry, inner.lineOf(entry)))
        if (this.#holders.get(key)?.some(isOutside) || this.#dependents.get(key)?.some(isOutside))
          throw new OutsideExcerpt();
    }
    if (this.#checked === inner.view.entries) return;
    this.#checked = inner.view.entries;
    // A handle gives way to an id that is written.
    const { view } = this.#draft;
    for (const entry of inner.view.entries.all) {
      const holder = view.entries.byId.get(entry.id);
      if (holder && isOutside(holder) && view.lineOf(holder).text !== inner.view.lineOf(entry).text)
        throw new OutsideExcerpt();
    }
  }
}
