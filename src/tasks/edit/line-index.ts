// Finds tasks by what their first lines say, so that a batch of edits does not go over all tasks for each one.
import { firstIndex } from "../../text/search.ts";
import type { Entry } from "../view/entries.ts";

/** It takes in tasks only as far as a search has gone, so one that ends early stays quick. */
export class LineIndex {
  readonly #entries: readonly Entry[];
  readonly #keysOf: (entry: Entry) => readonly unknown[];
  readonly #byKey = new Map<unknown, Entry[]>();
  #taken = 0;

  /** `entries` are in file order. */
  constructor(entries: readonly Entry[], keysOf: (entry: Entry) => readonly unknown[]) {
    this.#entries = entries;
    this.#keysOf = keysOf;
  }

  #with(key: unknown): Entry[] {
    if (!this.#byKey.has(key)) this.#byKey.set(key, []);
    return this.#byKey.get(key) as Entry[];
  }

  /** The first tasks that have `key`, in file order. */
  find(key: unknown, most = Infinity): Entry[] {
    const found = this.#with(key);
    while (found.length < most && this.#taken < this.#entries.length) {
      const entry = this.#entries[this.#taken++] as Entry;
      for (const each of this.#keysOf(entry)) this.#with(each).push(entry);
    }
    return found.slice(0, most);
  }

  /** Call it before a task's line changes, and call what it gives afterwards. */
  update(entry: Entry): () => void {
    const placeIn = (list: readonly Entry[]): number => firstIndex(list, ({ index }) => index >= entry.index);
    if (placeIn(this.#entries) >= this.#taken) return () => undefined;
    const listsOf = (): Entry[][] => this.#keysOf(entry).map((key) => this.#with(key));
    for (const list of listsOf()) list.splice(placeIn(list), 1);
    return () => {
      for (const list of listsOf()) list.splice(placeIn(list), 0, entry);
    };
  }
}
