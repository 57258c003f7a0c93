// One task in full: as data for other extensions, in pi-task-manager's names, and as lines for a reader.

import { parentOf } from "../../tasks/family.ts";
import { placeOf } from "../../tasks/list-rows.ts";
import { labels } from "../../tasks/lookup.ts";
import { blockersOf, isOverdue } from "../../tasks/readiness.ts";
import { SYMBOLS } from "../../tasks/status.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { printable } from "../../text/plain.ts";
import { specPath } from "../../workspace/specs.ts";
import { describeStart, startOf } from "../../workspace/starts.ts";
import type { TaskFile } from "./file.ts";

const DATES = ["created", "modified", "scheduled", "start", "due", "done", "cancelled"] as const;

/** An absent value is `null`, so that it survives in the saved session. */
export function detailsOf(doc: TaskDocument, tasks: readonly Task[]): object[] {
  const top = doc.tasks.filter((task) => task.depth === 0).map((task) => task.id);
  return tasks.map((task) => ({
    id: task.id,
    description: task.description,
    status: SYMBOLS[task.status],
    depth: task.depth,
    position: (parentOf(doc, task)?.children ?? top).indexOf(task.id),
    parent_id: task.parent ?? null,
    children_ids: task.children,
    priority: task.priority ?? null,
    ...Object.fromEntries(DATES.map((name) => [`date_${name}`, task[name] ?? null])),
    recurrence: task.recurrence ?? null,
    on_completion: task.onCompletion ?? null,
    depends_on: task.dependsOn,
    has_spec: task.spec !== undefined,
    section: task.section ?? null,
    notes: task.notes,
    line: task.position.start.line,
  }));
}

/** A `name: value` line for each thing that is set, other than the description, notes and subtasks. */
export function factsOf(file: TaskFile, doc: TaskDocument, task: Task, session: string): string[] {
  const start = startOf(file.workspace, file.path, doc.source, task);
  const facts = {
    status: [
      task.status,
      start && describeStart({ ...file.workspace, caller: { session } }, start),
      isOverdue(task, doc.today) && "overdue",
    ],
    place: [`${file.name} line ${task.position.start.line}`, placeOf(doc, task)],
    priority: [task.priority],
    ...Object.fromEntries(DATES.map((name) => [name, [task[name]]])),
    recurrence: [task.recurrence],
    on_completion: [task.onCompletion],
    depends_on: task.dependsOn,
    "blocked by": [labels(blockersOf(doc, task))],
    spec: [specPath(file.workspace, file.path, task)],
  };
  return Object.entries(facts).flatMap(([name, values]) => {
    const value = values.filter(Boolean).join(", ");
    return value ? printable(`${name}: ${value}`) : [];
  });
}
