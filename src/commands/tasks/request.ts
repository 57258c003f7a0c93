// From a command's arguments to the library's tasks, fields, places and filters.
import { relativeDay } from "../../tasks/dates.ts";
import { FIELDS } from "../../tasks/fields.ts";
import { looseId, looseStatus } from "../../tasks/loose.ts";
import { type Naming, pickTask } from "../../tasks/naming.ts";
import type { Filter } from "../../tasks/query.ts";
import { typedFields } from "../../tasks/typed.ts";
import type { Fields, Place, Priority, Status, Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import type { CommandCall } from "../answer.ts";
import { textArgument } from "../arguments.ts";
import { type Arguments, CLEAR } from "../definition.ts";
import { isOnlyAnId } from "../stale-id.ts";
import { rowText, taskRow } from "./rows.ts";

type NamingManner = Pick<Naming<Task>, "prefers" | "wholeWords">;

/** The task that `name` means: by its id, or by its words. */
function findTask(doc: TaskDocument, call: CommandCall, name: string, manner: NamingManner = {}): Task {
  const id = looseId(name);
  const exact = doc.get(id);
  if (exact?.id === id) return exact;
  // An id that several tasks have is refused with its holders, and must not be taken for a word.
  const isWritten = ({ spans }: Task): boolean =>
    spans.id !== undefined && looseId(doc.source.slice(spans.id.start, spans.id.end)) === id;
  if (isOnlyAnId(call, name) || doc.tasks.some(isWritten)) return doc.require(id);
  try {
    return pickTask(doc.tasks, name, {
      ...manner,
      textsOf: (task) => [task.description, task.fullDescription],
      describe: (task) => rowText(taskRow(doc, task, 0, true)),
    });
  } catch (error) {
    // For what may be a mistyped id, the document's own refusal says more: it names the nearest tasks.
    if (error instanceof TaskError && error.code === "not-found" && !/\s|^\d+$/.test(name))
      return doc.require(id);
    throw error;
  }
}

/** The task that a command acts on. */
export function subjectOf(doc: TaskDocument, call: CommandCall, manner?: NamingManner): Task {
  return findTask(doc, call, String(call.args.task_id), manner);
}

export function statusArgument(args: Arguments): Status | undefined {
  const symbol = textArgument(args, "status");
  return symbol === undefined ? undefined : looseStatus(symbol);
}

/** `task` is the one that is being edited. Dependencies that it has already are taken as they stand. */
export function fieldsFrom(doc: TaskDocument, call: CommandCall, task?: Task): Fields {
  const { args } = call;
  const description = textArgument(args, "description");
  if (args.typed && description) return typedFields(description, task?.dependsOn);
  const fields: Record<string, unknown> = { description, status: statusArgument(args), note: args.note };
  for (const [name, { parameter, value: kind }] of Object.entries(FIELDS)) {
    const value = parameter === undefined ? undefined : args[parameter];
    if (value === CLEAR) fields[name] = null;
    else if (Array.isArray(value))
      fields[name] = value.map((each) =>
        task?.dependsOn.includes(each) ? each : findTask(doc, call, each).id,
      );
    else fields[name] = kind === "date" && typeof value === "string" ? relativeDay(value, doc.today) : value;
  }
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function idFrom(doc: TaskDocument, call: CommandCall, name: unknown): string | undefined {
  return typeof name === "string" ? findTask(doc, call, name).id : undefined;
}

/** "root" is the top level, unless a task has that very id. */
function parentFrom(doc: TaskDocument, call: CommandCall): string | null | undefined {
  const name = call.args.parent_id ?? call.args.under_id;
  const isRoot = typeof name === "string" && name.toLowerCase() === "root" && doc.get(name)?.id !== name;
  return isRoot ? null : idFrom(doc, call, name);
}

export function placeFrom(doc: TaskDocument, call: CommandCall): Place {
  const { args } = call;
  return {
    parent: parentFrom(doc, call),
    before: idFrom(doc, call, args.before_id),
    after: idFrom(doc, call, args.after_id),
    section: textArgument(args, "section"),
  };
}

export function filterFrom(doc: TaskDocument, call: CommandCall): Filter {
  const { args } = call;
  return {
    parent: parentFrom(doc, call),
    includeSubtasks: args.include_subtasks === true,
    status: statusArgument(args),
    priority: args.priority as Priority | undefined,
    section: textArgument(args, "section"),
    query: textArgument(args, "query"),
    ready: args.ready === true,
  };
}
