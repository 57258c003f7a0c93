// One task in full: as data for other extensions, in pi-task-manager's names, and as facts for a reader.

import type { TaskFile } from "../../tasks/file.ts";
import { FIELD_NAMES, FIELDS } from "../../tasks/line/fields.ts";
import { SYMBOLS } from "../../tasks/line/status.ts";
import { mention, mentions } from "../../tasks/names/mention.ts";
import { type Claim, claimText } from "../../tasks/ready/claim.ts";
import { isOverdue, whyBlocked } from "../../tasks/ready/readiness.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { parentOf } from "../../tasks/view/family.ts";
import { printable } from "../../text/plain.ts";
import { specPath } from "../../workspace/specs.ts";
import type { AnswerLine, FileCall } from "../answer.ts";
import { placeOf } from "./rows.ts";

/** The id and the spec file are told in their own way. */
const PLAIN_FIELDS = FIELD_NAMES.filter((name) => name !== "id" && name !== "spec");

/** A task as JSON gives it. */
export function withFile(task: Task, file: string): Task & { file: string } {
  return { ...task, file };
}

/** What some changes did to tasks, as JSON gives it. */
export function taskLists(changes: readonly { path: string; change: Change }[]): object {
  const lists = (["added", "moved", "removed", "recurred", "unblocked", "finishable"] as const).map(
    (name) => [name, changes.flatMap(({ path, change }) => change[name].map((each) => withFile(each, path)))],
  );
  return Object.fromEntries(lists);
}

/** An absent value is `null`, so that it survives in a saved session. */
export function taskDetails({ path, document: doc }: TaskFile, tasks: readonly Task[]): object[] {
  const top = doc.tasks.filter((task) => task.depth === 0).map((task) => task.id);
  const fieldsOf = (task: Task): [string, unknown][] =>
    PLAIN_FIELDS.map((name) => {
      const { value, parameter = name } = FIELDS[name];
      return [value === "date" ? `date_${name}` : parameter, task[name] ?? null];
    });
  const waitsOf = (task: Task): object => {
    const { dependencies, after } = whyBlocked(doc, task);
    return { blocked_by: dependencies.map(({ name }) => name), after: after?.name ?? null };
  };
  return tasks.map((task) => ({
    id: task.id,
    name: task.name,
    label: task.label ?? null,
    file: path,
    description: task.description,
    status: SYMBOLS[task.status],
    depth: task.depth,
    position: (parentOf(doc, task)?.children ?? top).indexOf(task.id),
    parent_id: task.parent ?? null,
    children_ids: task.children,
    ...Object.fromEntries(fieldsOf(task)),
    has_spec: task.spec !== undefined,
    optional: task.optional,
    ...waitsOf(task),
    section: task.section ?? null,
    notes: task.notes,
    line: task.position.start.line,
  }));
}

/** A line for each thing that is set, other than the description, notes and subtasks. */
export function taskFacts(
  { workspace, path, name, reader }: Omit<FileCall, "args" | "dryRun">,
  doc: TaskDocument,
  task: Task,
  claim?: Claim,
): AnswerLine[] {
  const { line } = task.position.start;
  const { dependencies, after } = whyBlocked(doc, task);
  const facts = {
    status: [
      task.status,
      task.optional && "optional",
      claim && claimText(claim, workspace.now()),
      isOverdue(task, doc.today) && "overdue",
    ],
    // A terminal makes a link of `TODO.md:7`.
    place: [reader === "person" ? `${name}:${line}` : `${name} line ${line}`, placeOf(doc, task)],
    ...Object.fromEntries(
      PLAIN_FIELDS.map((field) => [FIELDS[field].parameter ?? field, [task[field]].flat()]),
    ),
    "blocked by": [mentions(dependencies)],
    after: [after && mention(after)],
    spec: [specPath(workspace, path, task)],
  };
  return Object.entries(facts).flatMap(([fact, values]): AnswerLine[] => {
    const value = printable(values.filter(Boolean).join(", "));
    return value ? [{ kind: "fact", name: fact, value, text: `${fact}: ${value}` }] : [];
  });
}
