// From a command's arguments to the library's tasks, fields, places and filters.
import { FIELDS } from "../../tasks/line/fields.ts";
import { typedFields, withBlockId } from "../../tasks/line/typed.ts";
import { looseStatus } from "../../tasks/names/loose.ts";
import type { Filter } from "../../tasks/ready/query.ts";
import type { Fields, Place, Priority, Status, Task, TaskDocument } from "../../tasks/types.ts";
import { findInFiles, type NameRules } from "../../workspace/files/task-names.ts";
import type { CommandCall } from "../answer.ts";
import { textArgument } from "../arguments.ts";
import { type Arguments, CLEAR } from "../definition.ts";
import { isOnlyAnId } from "../stale-id.ts";
import { type ListFilter, rowText, taskRow } from "./rows.ts";

export type NamingManner = Pick<NameRules, "prefers" | "wholeWords">;

/** How this call's reader names a task, and is shown the candidates. */
export function nameRules(call: CommandCall, manner: NamingManner = {}): NameRules {
  return {
    ...manner,
    scope: call.scope,
    isOnlyAnId: (name) => isOnlyAnId(call, name),
    describe: ({ document, task }, prefix) => rowText({ ...taskRow(document, task, 0, true), prefix }),
  };
}

/** The task of the call's file that `name` means: by its id or label, or by its words. */
function findTask(document: TaskDocument, call: CommandCall, name: string): Task {
  return findInFiles([{ path: call.path, document }], name, nameRules(call)).task;
}

export function statusArgument(args: Arguments): Status | undefined {
  const symbol = textArgument(args, "status");
  return symbol === undefined ? undefined : looseStatus(symbol);
}

/** `task` is the one that is being edited. Dependencies that it has, or that are in other notes, stay as given. */
export function fieldsFrom(doc: TaskDocument, call: CommandCall, task?: Task): Fields {
  const { args } = call;
  const description = textArgument(args, "description");
  const read = args.typed ? typedFields : withBlockId;
  const typed = description ? read(description, task?.dependsOn) : { description };
  const fields: Record<string, unknown> = { status: statusArgument(args), note: args.note };
  for (const [name, { parameter }] of Object.entries(FIELDS)) {
    const value = parameter === undefined ? undefined : args[parameter];
    if (value === CLEAR) fields[name] = null;
    else if (Array.isArray(value))
      fields[name] = value.map((each) =>
        task?.dependsOn.includes(each) || (!doc.get(each) && doc.dependency(each))
          ? each
          : findTask(doc, call, each).id,
      );
    else fields[name] = value;
  }
  return Object.fromEntries(
    [...Object.entries(typed), ...Object.entries(fields)].filter(([, value]) => value !== undefined),
  );
}

function idFrom(doc: TaskDocument, call: CommandCall, name: unknown): string | undefined {
  return typeof name === "string" ? findTask(doc, call, name).id : undefined;
}

export function saysRoot(name: unknown): name is string {
  return typeof name === "string" && name.toLowerCase() === "root";
}

/** "root" is the top level, unless a task has that very id. */
function parentFrom(doc: TaskDocument, call: CommandCall): string | null | undefined {
  const name = call.args.parent_id ?? call.args.under_id;
  const isRoot = saysRoot(name) && doc.get(name)?.id !== name;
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

export function filterFrom(doc: TaskDocument, call: CommandCall): ListFilter {
  const { args } = call;
  return {
    parent: parentFrom(doc, call),
    includeSubtasks: args.include_subtasks === true,
    status: Array.isArray(args.status)
      ? args.status.flatMap((each) => looseStatus(each) ?? [])
      : statusArgument(args),
    priority: args.priority as Priority | undefined,
    section: textArgument(args, "section"),
    query: [args.words, args.query].filter(Boolean).join(" ") || undefined,
    ready: args.ready === true,
    anyOrder: args.any_order === true,
    unfinished: args.unfinished === true,
    blocked: args.blocked === true,
    overdue: args.overdue === true,
    dueBy: textArgument(args, "due_by"),
    tag: textArgument(args, "tag"),
    mine: args.mine === true ? (call.workspace.caller.session ? "named" : "person") : undefined,
    sort: args.sort as Filter["sort"],
  };
}
