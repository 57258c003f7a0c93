// Which list items are tasks, how they nest, and what each is called. Like the structure it is built on, it
// refers to rows only by line number, so it outlives every edit that changes no id, handle or place.

import { rowAt } from "../markdown/blocks.ts";
import type { Row } from "../markdown/rows.ts";
import type { Item, Structure } from "../markdown/structure.ts";
import { deriveHandles, twinIdentity } from "./handles.ts";
import { handleOf } from "./ids.ts";
import { endsInPicture, type TaskLine, taskOn } from "./line.ts";

/**
 * Where a task is and what it is called. `View.lineOf` gives what its line says, and `taskOf` makes the public Task.
 */
export interface Entry {
  /** Its place in file order. */
  readonly index: number;
  readonly item: Item;
  /** The id on its line if no other task has it, else its handle. */
  readonly id: string;
  readonly parent: Entry | undefined;
  readonly children: readonly Entry[];
  readonly depth: number;
}

export interface Entries {
  readonly all: readonly Entry[];
  /** The line of each. */
  readonly lines: readonly number[];
  readonly byId: ReadonlyMap<string, Entry>;
  /** The holders of each id that is written more than once. */
  readonly shared: ReadonlyMap<string, readonly Entry[]>;
  /** The tasks that are named by a handle. */
  readonly unnamed: readonly Entry[];
  /** The lines that the handles of twins are derived from. Twins are tasks with one description and no id. */
  readonly twinLines: ReadonlySet<number>;
  /** The tasks that have dependencies. */
  readonly dependents: readonly Entry[];
  readonly hasPiId: boolean;
  readonly hasEmojiId: boolean;
}

interface MutableEntry extends Omit<Entry, "id" | "children" | "parent"> {
  id: string;
  readonly parent: MutableEntry | undefined;
  children: Entry[];
}

/** Most tasks have no children, and share this. */
const NO_CHILDREN: Entry[] = [];

export function entriesOf(rows: readonly Row[], { items }: Structure): Entries {
  const all: MutableEntry[] = [];
  const dependents: Entry[] = [];
  const byId = new Map<string, Entry>();
  const shared = new Map<string, Entry[]>();
  let latest: MutableEntry | undefined;
  let [hasPiId, hasEmojiId] = [false, false];

  for (const item of items) {
    const row = rowAt({ rows }, item.line);
    const line = row.path.length === item.level + 1 ? taskOn(row) : undefined;
    if (!line) continue;
    let parent = latest;
    while (parent && parent.item.last < item.line) parent = parent.parent;
    const { id = "" } = line.values;
    const depth = parent ? parent.depth + 1 : 0;
    const entry: MutableEntry = { index: all.length, item, id, parent, children: NO_CHILDREN, depth };
    all.push(entry);
    latest = entry;
    if (parent?.children === NO_CHILDREN) parent.children = [entry];
    else parent?.children.push(entry);
    if (line.dependsOn.length > 0) dependents.push(entry);
    if (id === "") continue;
    if (line.hasPiId) hasPiId = true;
    else hasEmojiId ||= !endsInPicture(line);
    // If the map does not grow, an earlier task has this id too.
    if (byId.size === byId.set(id, entry).size) shared.set(id, []);
  }

  if (shared.size > 0) for (const entry of all) shared.get(entry.id)?.push(entry);
  for (const id of shared.keys()) byId.delete(id);
  const unnamed = byId.size === all.length ? [] : all.filter(({ id }) => id === "" || shared.has(id));
  const { handles, twinLines } = deriveHandles(
    rows,
    unnamed.map(({ item }) => item),
  );
  for (const [index, entry] of unnamed.entries()) {
    entry.id = handles[index] as string;
    while (byId.has(entry.id) || shared.has(entry.id)) entry.id = handleOf(`${entry.id}\n`);
    byId.set(entry.id, entry);
  }
  return {
    all,
    lines: all.map(({ item }) => item.line),
    byId,
    shared,
    unnamed,
    twinLines,
    dependents,
    hasPiId,
    hasEmojiId,
  };
}

/** Whether `entries`, which were made with the line `a`, would be the same with `b` in its place. */
export function sameEntry({ shared, twinLines }: Entries, line: number, a?: TaskLine, b?: TaskLine): boolean {
  if (!a || !b) return a === b && !twinLines.has(line);
  const { id } = a.values;
  const hasOwnId = id !== undefined && !shared.has(id);
  return (
    (a.description === b.description || (hasOwnId && endsInPicture(a) === endsInPicture(b))) &&
    (!twinLines.has(line) || twinIdentity(a) === twinIdentity(b)) &&
    id === b.values.id &&
    a.hasPiId === b.hasPiId &&
    a.dependsOn.length > 0 === b.dependsOn.length > 0
  );
}

/** A task and all the tasks under it, in file order. */
export function subtree(entry: Entry): Entry[] {
  return [entry, ...entry.children.flatMap(subtree)];
}
