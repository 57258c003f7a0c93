// Adds new tasks. All their lines are worked out first and then inserted together, so an outline is one step.
import { escapeStart } from "../../markdown/escape.ts";
import type { InsertionSlot, ItemTree } from "../../markdown/insert.ts";
import { newItem } from "../../markdown/item-prefix.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { readLine, type TaskLine } from "../line.ts";
import { rewrite } from "../rewrite.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { refuseDeadlock, specName } from "./links.ts";
import { checkNotes } from "./note.ts";
import { insertAt } from "./place.ts";
import type { CheckedFields } from "./request.ts";
import { withStatus } from "./stamps.ts";

export interface NewTask {
  readonly fields: CheckedFields;
  /** Its box as it was typed, which stays if it says more than the status does: `[?]`, or Kiro's `[ ]*`. */
  readonly box?: string;
  /** What other new tasks call it in their dependencies. */
  readonly alias?: string | undefined;
  readonly notes: readonly string[];
  readonly children: readonly NewTask[];
  /** Where the task came from, to put in front of an error message: "Line 3 of the outline". */
  readonly origin?: string;
}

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
  tasks.flatMap((task) => [task, ...inFileOrder(task.children)]);

/** `aliases` has the id of each new task that others may depend on. */
function firstLine(draft: Draft, task: NewTask, id: string, aliases: ReadonlyMap<string, string>): string {
  const { description, status = "open", values, dependsOn = [], spec } = task.fields;
  if (description === undefined) throw new TaskError("invalid-argument", "A new task needs a description.");
  const { newTaskFields } = draft.dialect;
  const needsId = newTaskFields.includes("id") || spec || task.alias !== undefined;
  const targets = dependsOn.map((name) => aliases.get(name) ?? draft.writeId(draft.find(name)));
  const changes = withStatus(draft, status, false, {
    ...values,
    created: values.created === undefined && newTaskFields.includes("created") ? draft.today : values.created,
    id: needsId ? id : undefined,
    dependsOn: [...new Set(targets)].join(",") || undefined,
    spec: spec ? specName(id) : undefined,
  });
  const typed = readLine(task.box ?? "[ ]") as TaskLine;
  const symbol = status === "open" && typed.symbol.trim() !== "" ? typed.symbol : changes.symbol;
  return rewrite(typed, { ...changes, symbol, description }, draft.dialect).line.text;
}

/** Inserts `tasks` at `slot`, and gives a reference to the first of them. */
export function addTasks(draft: Draft, tasks: readonly NewTask[], slot: InsertionSlot): TaskRef {
  const ids = new Map(inFileOrder(tasks).map((task) => [task, draft.freshId()]));
  const aliases = new Map([...ids].flatMap(([{ alias }, id]) => (alias === undefined ? [] : [[alias, id]])));
  const items = new Map<NewTask, ItemTree>();
  const itemOf = (task: NewTask): ItemTree => {
    const line = withOriginInErrors(task.origin, () =>
      firstLine(draft, task, ids.get(task) as string, aliases),
    );
    const notes = task.notes.map((note) => ({ write: newItem(escapeStart(note)) }));
    const item = { write: newItem(line), children: [...notes, ...task.children.map(itemOf)] };
    items.set(task, item);
    return item;
  };
  const action = `add ${quote(tasks[0]?.fields.description ?? "")} there`;
  const lineOf = insertAt(draft, slot, tasks.map(itemOf), action);

  const added = [...ids.keys()].map((task) => ({
    task,
    ref: draft.newRef(lineOf(items.get(task) as ItemTree)),
  }));
  // From the last, so that a circle is blamed on the line that closes it.
  for (const { task, ref } of added.toReversed()) {
    const entry = draft.entry(ref);
    withOriginInErrors(task.origin, () => {
      checkNotes(draft, entry, task.notes);
      refuseDeadlock(draft, entry, draft.links.dependenciesOf(entry));
    });
    draft.record("added", ref);
    if (task.fields.status === "in-progress") draft.record("started", ref);
    if (task.fields.spec) draft.record("specified", ref);
  }
  return added[0]?.ref as TaskRef;
}
