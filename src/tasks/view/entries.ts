// Which list items are tasks, how they nest, and what each is called. Like the structure it is built on, it
// refers to rows only by line number, so it outlives every edit that changes no id, handle or place.

import { rowAt } from "../../markdown/blocks.ts";
import { isInSpans, type LineSpan } from "../../markdown/line-span.ts";
import type { Row } from "../../markdown/rows.ts";
import type { Item, Structure } from "../../markdown/structure.ts";
import { groupBy } from "../../text/group.ts";
import type { DialectClues } from "../dialects/rules.ts";
import { type LabelMark, labelGroup } from "../line/labels.ts";
import { endsInPicture, type LineReader, type TaskLine } from "../line/line.ts";
import { isOwnId, prefixOfOwnId, splitOwnId } from "../line/own-ids.ts";
import { deriveHandles, twinIdentity } from "../names/handles.ts";
import { handleOf } from "../names/ids.ts";

/**
 * Where a task is and what it is called. `View.lineOf` gives what its line says, and `taskOf` makes the public Task.
 */
export interface Entry {
  /** Its place in file order. */
  readonly index: number;
  readonly item: Item;
  /** The id on its line if no other task has it, else its handle. */
  readonly id: string;
  readonly label: string | undefined;
  /** What messages call it: as `id`, except that a label which no other task has takes the place of a handle. */
  readonly name: string;
  /** The nearest task around it, or in a flat list the one above whose label its own continues: `1.` for `1.1`. */
  readonly parent: Entry | undefined;
  readonly children: readonly Entry[];
  readonly depth: number;
}

export interface Entries extends DialectClues {
  readonly all: readonly Entry[];
  /** The line of each. */
  readonly lines: readonly number[];
  readonly byId: ReadonlyMap<string, Entry>;
  /** The holders of each id that is written more than once. */
  readonly shared: ReadonlyMap<string, readonly Entry[]>;
  /** The holders of each label. */
  readonly byLabel: ReadonlyMap<string, readonly Entry[]>;
  /** The ids of what would be tasks if they were not hidden, such as archived cards. */
  readonly hiddenIds: ReadonlySet<string | undefined>;
  /** The tasks that have a handle for their `id`. */
  readonly unnamed: readonly Entry[];
  /** The lines that the handles of twins are derived from. Twins are tasks with one description and no id. */
  readonly twinLines: ReadonlySet<number>;
  /** The tasks that have dependencies. */
  readonly dependents: readonly Entry[];
}

interface MutableEntry extends Omit<Entry, "id" | "label" | "name" | "children" | "parent"> {
  id: string;
  label: string | undefined;
  name: string;
  readonly parent: MutableEntry | undefined;
  children: Entry[];
}

/** What a file's dialect says about reading its tasks. */
export interface TaskReading {
  readonly readLine: LineReader;
  readonly hidden: readonly LineSpan[];
  readonly numbersAreLabels: boolean;
}

/** In a hand-written list, a number that may be an amount is a label only if it continues the label above it. */
function labelOf(
  mark: LabelMark | undefined,
  above: string | undefined,
  numbersAreLabels: boolean,
): string | undefined {
  if (!mark || numbersAreLabels || mark.isAmount === "no") return mark?.name;
  const continues = above !== undefined && [above, labelGroup(above)].includes(labelGroup(mark.name));
  return mark.isAmount === "maybe" && continues ? mark.name : undefined;
}

/**
 * The task above in the same section whose label is the group of `label`. Outside a plan a number may be a version or
 * a date, so there the first subtask has to come directly after it.
 */
function flatParent(
  item: Item,
  label: string | undefined,
  byLabel: ReadonlyMap<string, MutableEntry[]>,
  numbersAreLabels: boolean,
): MutableEntry | undefined {
  const group = label && labelGroup(label);
  const found = group ? byLabel.get(group)?.at(-1) : undefined;
  if (!found || found.item.parent !== item.parent || found.item.heading !== item.heading) return undefined;
  const isJoined = item.previous === found.item || found.children.some(isFlatSubtask);
  return numbersAreLabels || (isJoined && !label?.endsWith(".0")) ? found : undefined;
}

/** `UTF-8` may start a task too. So an own id is a label only if another has its prefix, or something depends on it. */
function labelByOwnIds(
  ownIds: ReadonlyMap<MutableEntry, string>,
  awaited: ReadonlySet<string>,
  byLabel: Map<string, MutableEntry[]>,
): void {
  for (const family of groupBy(ownIds, ([, id]) => prefixOfOwnId(id)).values()) {
    const ids = new Set(family.map(([, id]) => id));
    for (const [entry, id] of ids.size > 1 || [...ids].some((id) => awaited.has(id)) ? family : []) {
      entry.label = id;
      if (!byLabel.get(id)?.push(entry)) byLabel.set(id, [entry]);
    }
  }
}

/** All of a line that `labelByOwnIds` goes by. */
const ownIdsOn = ({ description, dependsOn }: TaskLine): string =>
  String([splitOwnId(description)?.id, ...dependsOn.filter(isOwnId)]);

/** 1 for a line whose fields are in Dataview's form, -1 for one with signs, and else 0. */
function dataviewVote({ annotations }: TaskLine): number {
  if (annotations.length === 0) return 0;
  if (annotations.some(({ form }) => form === "dataview")) return 1;
  return annotations.some(({ form }) => form !== "card-date") ? -1 : 0;
}

export function entriesOf(
  rows: readonly Row[],
  { items }: Structure,
  { readLine, hidden, numbersAreLabels }: TaskReading,
): Entries {
  const all: MutableEntry[] = [];
  const dependents: Entry[] = [];
  const byId = new Map<string, Entry>();
  const byLabel = new Map<string, MutableEntry[]>();
  const shared = new Map<string, Entry[]>();
  const hiddenIds = new Set<string | undefined>();
  const ownIds = new Map<MutableEntry, string>();
  const awaited = new Set<string>();
  let latest: MutableEntry | undefined;
  let labelAbove: string | undefined;
  let [hasPiId, hasEmojiId, dataviewLead] = [false, false, 0];

  for (const item of items) {
    const row = rowAt({ rows }, item.line);
    const line = row.path.length === item.level + 1 ? readLine(row) : undefined;
    if (!line) continue;
    if (hidden.length > 0 && isInSpans(hidden, item.line)) {
      hiddenIds.add(line.values.id);
      continue;
    }
    let around = latest;
    while (around && around.item.last < item.line) around = around.parent;
    const label = labelOf(line.label, labelAbove, numbersAreLabels);
    const parent = flatParent(item, label, byLabel, numbersAreLabels) ?? around;
    const { id = "" } = line.values;
    const depth = parent ? parent.depth + 1 : 0;
    const entry: MutableEntry = { index: all.length, item, id, label, name: id, parent, children: [], depth };
    all.push(entry);
    latest = entry;
    parent?.children.push(entry);
    if (label && !byLabel.get(label)?.push(entry)) byLabel.set(label, [entry]);
    labelAbove = label ?? labelAbove;
    if (line.dependsOn.length > 0) dependents.push(entry);
    for (const name of line.dependsOn) awaited.add(name);
    const ownId = splitOwnId(line.description)?.id;
    if (ownId) ownIds.set(entry, ownId);
    dataviewLead += dataviewVote(line);
    if (id === "") continue;
    if (line.hasPiId) hasPiId = true;
    else hasEmojiId ||= !endsInPicture(line);
    // If the map does not grow, an earlier task has this id too.
    if (byId.size === byId.set(id, entry).size) shared.set(id, []);
  }

  labelByOwnIds(ownIds, awaited, byLabel);
  if (shared.size > 0) for (const entry of all) shared.get(entry.id)?.push(entry);
  for (const id of shared.keys()) byId.delete(id);
  const unnamed = byId.size === all.length ? [] : all.filter(({ id }) => id === "" || shared.has(id));
  const { handles, twinLines } = deriveHandles(
    rows,
    unnamed.map(({ item }) => item),
    readLine,
  );
  const isId = (name: string): boolean => byId.has(name) || shared.has(name);
  for (let index = 0; index < unnamed.length; index++) {
    const entry = unnamed[index] as MutableEntry;
    entry.id = handles[index] as string;
    while (isId(entry.id)) entry.id = handleOf(`${entry.id}\n`);
    byId.set(entry.id, entry);
    const { label } = entry;
    entry.name = label && byLabel.get(label)?.length === 1 && !isId(label) ? label : entry.id;
  }
  const lines = all.map(({ item }) => item.line);
  const clues = { hasPiId, hasEmojiId, usesDataview: dataviewLead > 0 };
  return { all, lines, byId, shared, byLabel, hiddenIds, unnamed, twinLines, dependents, ...clues };
}

/** Whether `entries`, which were made with the line `a`, would be the same with `b` in its place. */
export function sameEntry({ shared, twinLines }: Entries, line: number, a?: TaskLine, b?: TaskLine): boolean {
  if (!a || !b) return a === b && !twinLines.has(line);
  const { id } = a.values;
  const hasOwnId = id !== undefined && !shared.has(id);
  const isLabelledAlike = a.label?.name === b.label?.name && a.label?.isAmount === b.label?.isAmount;
  return (
    (a.description === b.description ||
      (hasOwnId && isLabelledAlike && endsInPicture(a) === endsInPicture(b))) &&
    (!twinLines.has(line) || twinIdentity(a) === twinIdentity(b)) &&
    id === b.values.id &&
    ownIdsOn(a) === ownIdsOn(b) &&
    a.hasPiId === b.hasPiId &&
    dataviewVote(a) === dataviewVote(b) &&
    a.dependsOn.length > 0 === b.dependsOn.length > 0
  );
}

/** A task and all the tasks under it. */
export function subtree(entry: Entry): Entry[] {
  return [entry, ...entry.children.flatMap(subtree)];
}

/** Whether a task is its parent's subtask by its label alone, and lies outside the parent's list item. */
export function isFlatSubtask({ item, parent }: Entry): boolean {
  return parent !== undefined && parent.item.last < item.line;
}

/** A task and those under it that are list items beside its own, in file order. Together their items hold its subtree. */
export function withFlatSubtasks(entry: Entry): Entry[] {
  return [entry, ...entry.children.filter(isFlatSubtask).flatMap(withFlatSubtasks)].sort(
    (a, b) => a.index - b.index,
  );
}
