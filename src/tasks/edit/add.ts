// Adds new tasks. All their lines are worked out first and then inserted together, so an outline is one step.

import type { Inserted, InsertionSlot, ItemTree } from "../../markdown/insert.ts";
import { newItem } from "../../markdown/item-prefix.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { labelsInPhrases } from "../line/dependency-phrase.ts";
import { isWrittenAsPhrase } from "../line/described-values.ts";
import { readLine, type TaskLine } from "../line/line.ts";
import { rewrite } from "../line/rewrite.ts";
import { isInOptionalSection, judgesItsParent } from "../plan/roles.ts";
import { deadlocks } from "../ready/graph.ts";
import type { Entry } from "../view/entries.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { groupAt, Labeller, ownLabelIn } from "./labelling.ts";
import { newDependency, refuseDeadlock, specName } from "./links.ts";
import { checkNotes, noteItem } from "./note.ts";
import { insertAll } from "./place.ts";
import { withRequiredText } from "./rename.ts";
import { type CheckedFields, checkNote } from "./request.ts";
import { refuseSecondField } from "./second-field.ts";
import { withStatus } from "./stamps.ts";

export interface NewTask {
  readonly fields: CheckedFields;
  /** Its box as it was typed, which stays if it says more than the status does: `[?]`, or Kiro's `[ ]*`. */
  readonly box?: string;
  /** What other new tasks call it in their dependencies. */
  readonly alias?: string | undefined;
  readonly children: readonly NewItem[];
  /** Where the task came from, to put in front of an error message: "Line 3 of the outline". */
  readonly origin?: string;
}

/** A plain bullet under a new task. Tasks under it are subtasks of that task. */
interface NewNote {
  readonly note: string;
  readonly children: readonly NewItem[];
}

export type NewItem = NewTask | NewNote;

export const newNote = (text: string): NewNote => ({ note: checkNote(text), children: [] });

/** The tasks among some items, and those under the notes among them. */
const tasksAmong = (items: readonly NewItem[]): NewTask[] =>
  items.flatMap((item) => ("note" in item ? tasksAmong(item.children) : item));

const notesAmong = (items: readonly NewItem[]): string[] =>
  items.flatMap((item) => ("note" in item ? [item.note, ...notesAmong(item.children)] : []));

/** Runs `work`, and says where the task came from if it is refused. */
export function withOriginInErrors<Result>(origin: string | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (origin === undefined || !(error instanceof TaskError)) throw error;
    throw new TaskError(error.code, `${origin}: ${error.message}`, { cause: error });
  }
}

const inFileOrder = (tasks: readonly NewTask[]): NewTask[] =>
  tasks.flatMap((task) => [task, ...inFileOrder(tasksAmong(task.children))]);

/** A new task with what it is going to be called. */
interface NamedTask extends NewTask {
  readonly description: string;
  /** In a dialect that writes no ids, it gets one only if something has to point at it. */
  id: string | undefined;
}

/** In file order. `group` is the label that those of the top-level tasks continue, if the file is a plan. */
function nameTasks(
  draft: Draft,
  tasks: readonly NewTask[],
  group: string | undefined,
): Map<NewTask, NamedTask> {
  const named = new Map<NewTask, NamedTask>();
  const labeller = new Labeller(draft);
  for (const { origin, fields } of inFileOrder(tasks))
    withOriginInErrors(origin, () => labeller.reserve(fields.description ?? ""));
  const name = (task: NewTask, inGroup: string | undefined): void => {
    const given = task.fields.description;
    if (given === undefined) throw new TaskError("invalid-argument", "A new task needs a description.");
    const description = labeller.labelled(withRequiredText(given, draft.dialect), inGroup);
    const needsId = draft.dialect.newTaskFields.includes("id") || task.fields.spec || task.fields.id;
    named.set(task, { ...task, description, id: needsId ? draft.freshId() : undefined });
    for (const child of tasksAmong(task.children)) name(child, ownLabelIn(description, draft.dialect));
  };
  for (const task of tasks) name(task, group);
  return named;
}

/** The value of a task's dependencies. `aliases` has each new task that others may depend on. */
function dependenciesOf(
  draft: Draft,
  task: NamedTask,
  aliases: ReadonlyMap<string | undefined, NamedTask>,
): string | undefined {
  const { description, fields } = task;
  const names = (fields.dependsOn ?? []).map((name) => {
    const target = aliases.get(name);
    if (!target) return newDependency(draft, name, description);
    const label = ownLabelIn(target.description, draft.dialect);
    if (label !== undefined && isWrittenAsPhrase(description, label, draft.dialect)) return label;
    target.id ??= draft.freshId();
    return target.id;
  });
  return names.length > 0 ? [...new Set([...labelsInPhrases(description), ...names])].join(",") : undefined;
}

function firstLine(draft: Draft, task: NamedTask, dependsOn: string | undefined): string {
  const { description, id, fields } = task;
  const { status = "open", values, spec, blockId } = fields;
  const { newTaskFields, cardDates, stampedStatuses } = draft.dialect;
  const takesStamp = stampedStatuses?.includes(status) ?? newTaskFields.length > 0;
  const changes = withStatus(draft, status, !takesStamp, {
    ...values,
    created: values.created === undefined && newTaskFields.includes("created") ? draft.today : values.created,
    id,
    dependsOn,
    spec: spec && id ? specName(id) : undefined,
  });
  const typed = readLine(task.box ?? "[ ]", cardDates) as TaskLine;
  const symbol = status === "open" && typed.symbol.trim() !== "" ? typed.symbol : changes.symbol;
  const { line } = rewrite(typed, { ...changes, symbol, description, blockId }, draft.dialect);
  refuseSecondField(line, typed);
  return line.text;
}

/** Inserts plain tasks that each have a slot of their own, in one step. It does nothing if the text would be misread. */
export function addApart(draft: Draft, tasks: readonly (NewTask & { slot: InsertionSlot })[]): boolean {
  const named = nameTasks(draft, tasks, undefined);
  const items = tasks.map((task) => ({
    slot: task.slot,
    write: newItem(firstLine(draft, named.get(task) as NamedTask, undefined)),
  }));
  const inserted = insertAll(
    draft,
    items.map((item) => ({ slot: item.slot, items: [item] })),
    "add tasks there",
  );
  if (inserted) for (const item of items) draft.record("added", draft.newRef(inserted.lineOf(item)));
  return inserted !== undefined;
}

/** A subtask that goes last, or after another, may land below a line such as "Optional:". */
export function warnOfCaption(draft: Draft, entry: Entry): void {
  const isCriterion = judgesItsParent(draft.view, entry);
  if (isCriterion || isInOptionalSection(draft.view, entry))
    draft.warnings.push(
      `${draft.quoted(entry)} ${isCriterion ? "comes after its parent" : "is optional"}, by the caption above it. To make it plain work, put its line above that caption in the file.`,
    );
}

/** Inserts `tasks` at `slot`, under `parent` if they have one, and gives a reference to the first of them. */
export function addTasks(
  draft: Draft,
  tasks: readonly NewTask[],
  slot: InsertionSlot,
  parent: Entry | undefined,
): TaskRef {
  const named = nameTasks(
    draft,
    tasks,
    parent?.label ?? (draft.dialect.newLabels === "outline" ? groupAt(draft.view, slot) : undefined),
  );
  const aliases = new Map([...named.values()].map((task) => [task.alias, task]));
  // All of these come first, since they decide which new tasks need an id.
  const dependencies = new Map(
    [...named].map(([task, each]) => [
      task,
      withOriginInErrors(task.origin, () => dependenciesOf(draft, each, aliases)),
    ]),
  );
  const items = new Map<NewTask, ItemTree>();
  const itemOf = (task: NewItem): ItemTree => {
    if ("note" in task) return { write: noteItem(task.note), children: task.children.map(itemOf) };
    const line = withOriginInErrors(task.origin, () =>
      firstLine(draft, named.get(task) as NamedTask, dependencies.get(task)),
    );
    const item = { write: newItem(line), children: task.children.map(itemOf) };
    items.set(task, item);
    return item;
  };
  const action = `add ${quote(tasks[0]?.fields.description ?? "")} there`;
  const { lineOf } = insertAll(draft, [{ slot, items: tasks.map(itemOf) }], action) as Inserted;

  const added = [...named.keys()].map((task) => ({
    task,
    ref: draft.newRef(lineOf(items.get(task) as ItemTree)),
  }));
  // One search shows that there is no circle, where a search from each task would go down a chain again and again.
  const { links } = draft;
  const waiting = added
    .map(({ ref }) => draft.locate(ref))
    .flatMap((entry) => (entry && links.dependenciesOf(entry).length > 0 ? entry : []));
  const mayDeadlock = !deadlocks(links, waiting).next().done;
  // From the last, so that a circle is blamed on the line that closes it.
  for (const { task, ref } of added.toReversed()) {
    const entry = draft.entry(ref);
    withOriginInErrors(task.origin, () => {
      checkNotes(draft, entry, notesAmong(task.children));
      if (mayDeadlock) refuseDeadlock(draft, entry, links.dependenciesOf(entry));
    });
    draft.record("added", ref);
    if (task.fields.status === "in-progress") draft.record("started", ref);
    if (task.fields.spec) draft.record("specified", ref);
  }
  const first = added[0]?.ref as TaskRef;
  if (parent) warnOfCaption(draft, draft.entry(first));
  return first;
}
