// Which list items are tasks, how they nest, and what each is called. Like the structure it is built on, it
// refers to rows only by line number, so it outlives every edit that renames and moves nothing.
import { rowAt } from "../markdown/blocks.ts";
import type { Row } from "../markdown/rows.ts";
import type { Item, Structure } from "../markdown/structure.ts";
import { handleOf } from "./ids.ts";
import { type TaskLine, taskOn } from "./line.ts";

export interface Entry {
  /** Its place in file order. */
  readonly index: number;
  readonly item: Item;
  /** The id on its line if no other task has it, else its handle. */
  readonly id: string;
  readonly description: string;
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
  /** The tasks that have dependencies. */
  readonly dependents: readonly Entry[];
  readonly hasPiId: boolean;
  readonly hasEmojiId: boolean;
}

interface OpenEntry extends Omit<Entry, "id" | "children" | "parent"> {
  id: string;
  readonly parent: OpenEntry | undefined;
  readonly children: Entry[];
}

function append<Value>(groups: Map<string, Value[]>, key: string, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/**
 * A handle comes from the description alone. Twins also have their context, their place among the twins in
 * it and the number of those, so that once one comes or goes, an old handle finds nothing.
 */
function deriveHandles(unnamed: readonly OpenEntry[], rows: readonly Row[]): void {
  const seen = new Map<string, number>();
  for (const { description } of unnamed) seen.set(description, (seen.get(description) ?? 0) + 1);
  const twins = new Map<string, OpenEntry[]>();
  for (const entry of unnamed) {
    const { description, item, parent } = entry;
    if (seen.get(description) === 1)
      entry.id = taskOn(rowAt({ rows }, item.line))?.handle ?? handleOf(description);
    else append(twins, [description, item.heading?.title, parent?.description].join("\n"), entry);
  }
  for (const [context, group] of twins) {
    for (const [place, entry] of group.entries()) entry.id = handleOf(`${context}\n${place}/${group.length}`);
  }
}

export function entriesOf(rows: readonly Row[], { items }: Structure): Entries {
  const all: OpenEntry[] = [];
  const dependents: Entry[] = [];
  const byId = new Map<string, Entry>();
  const shared = new Map<string, Entry[]>();
  let [hasPiId, hasEmojiId] = [false, false];

  for (const item of items) {
    const row = rowAt({ rows }, item.line);
    const line = row.path.length === item.level + 1 ? taskOn(row) : undefined;
    if (!line) continue;
    let parent = all.at(-1);
    while (parent && parent.item.last < item.line) parent = parent.parent;
    const { id = "" } = line.values;
    const depth = parent ? parent.depth + 1 : 0;
    const entry = { index: all.length, item, id, description: line.description, parent, children: [], depth };
    all.push(entry);
    parent?.children.push(entry);
    if (line.dependsOn.length > 0) dependents.push(entry);
    if (id === "") continue;
    if (line.hasPiId) hasPiId = true;
    else hasEmojiId = true;
    const holder = byId.get(id);
    if (!holder) byId.set(id, entry);
    else if (shared.has(id)) append(shared, id, entry);
    else shared.set(id, [holder, entry]);
  }

  for (const id of shared.keys()) byId.delete(id);
  const unnamed = byId.size === all.length ? [] : all.filter(({ id }) => id === "" || shared.has(id));
  deriveHandles(unnamed, rows);
  for (const entry of unnamed) {
    while (byId.has(entry.id) || shared.has(entry.id))
      entry.id = handleOf(`${entry.id}\n${entry.description}`);
    byId.set(entry.id, entry);
  }
  return {
    all,
    lines: all.map(({ item }) => item.line),
    byId,
    shared,
    unnamed,
    dependents,
    hasPiId,
    hasEmojiId,
  };
}

/** Whether `entriesOf` sees no difference between two rows. */
export function sameEntry(a: TaskLine | undefined, b: TaskLine | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.description === b.description &&
    a.values.id === b.values.id &&
    a.hasPiId === b.hasPiId &&
    a.dependsOn.length > 0 === b.dependsOn.length > 0
  );
}

/** A task and all the tasks under it, in file order. */
export function subtree(entry: Entry): Entry[] {
  return [entry, ...entry.children.flatMap(subtree)];
}
