// From the task tools' parameters to the library's fields, places and filters.
import { FIELDS } from "../../tasks/fields.ts";
import { looseStatus } from "../../tasks/loose.ts";
import type { Filter } from "../../tasks/query.ts";
import type { NewFields, Place, TaskDocument } from "../../tasks/types.ts";
import type { Arguments } from "../arguments.ts";
import { CLEAR } from "./format.ts";

/** The library tells a name that is left out from one that is there. */
function given<Shape>(values: Record<string, unknown>): Shape {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Shape;
}

const statusOf = ({ status }: Arguments): unknown =>
  typeof status === "string" ? looseStatus(status) : undefined;

/** "root" is the top level, unless a task has that very id. */
function parentIn(doc: TaskDocument, id: unknown): unknown {
  return typeof id === "string" && id.toLowerCase() === "root" && doc.get(id)?.id !== id ? null : id;
}

export function fieldsFrom(args: Arguments): NewFields {
  const { description, outline, note } = args;
  const annotations = Object.entries(FIELDS).flatMap(([name, { parameter }]) =>
    parameter ? [[name, args[parameter] === CLEAR ? null : args[parameter]]] : [],
  );
  return given({ description, outline, note, status: statusOf(args), ...Object.fromEntries(annotations) });
}

export function placeFrom(doc: TaskDocument, args: Arguments): Place {
  const parent = parentIn(doc, args.parent_id ?? args.under_id);
  return given({ parent, before: args.before_id, after: args.after_id, section: args.section });
}

export function filterFrom(doc: TaskDocument, args: Arguments): Filter {
  const { include_subtasks: includeSubtasks, priority, section, query, ready } = args;
  const parent = parentIn(doc, args.parent_id);
  return given({ parent, includeSubtasks, status: statusOf(args), priority, section, query, ready });
}
