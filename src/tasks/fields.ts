// The one table of annotations. The reader, the writer, the tool schemas and the flags follow from it.
import type { ValueKind } from "../../grammar/task-line.js";
import type { DateField, Dialect, FieldName, OnCompletion, Priority } from "./types.ts";

export interface Field {
  /** Every sign that is read. The first is the one written, except for a priority, whose sign is its value. */
  readonly signs: readonly string[];
  readonly value: ValueKind;
  /** Its name in the tools. Absent where the field is only ever set for you. */
  readonly parameter?: string;
}

export const PRIORITY_SIGNS: Readonly<Record<Priority, string>> = {
  lowest: "⏬",
  low: "🔽",
  normal: "",
  medium: "🔼",
  high: "⏫",
  highest: "🔺",
};

/** From lowest to highest. */
export const PRIORITIES = Object.keys(PRIORITY_SIGNS) as readonly Priority[];

/** Alone, these are annotations only beside a pi id. Elsewhere the flag is followed by the word. */
export const ON_COMPLETION_SIGNS: Readonly<Record<OnCompletion, string>> = { keep: "🏁", delete: "🗑️" };

/** In the order of the pi dialect. */
export const FIELDS: Readonly<Record<FieldName, Field>> = {
  priority: { signs: Object.values(PRIORITY_SIGNS).filter(Boolean), value: "none", parameter: "priority" },
  scheduled: { signs: ["⏳", "⌛"], value: "date", parameter: "scheduled" },
  start: { signs: ["🛫"], value: "date", parameter: "start" },
  due: { signs: ["📅", "📆", "🗓"], value: "date", parameter: "due" },
  done: { signs: ["✅"], value: "date" },
  cancelled: { signs: ["❌"], value: "date" },
  recurrence: { signs: ["🔁"], value: "rule", parameter: "recurrence" },
  onCompletion: { signs: Object.values(ON_COMPLETION_SIGNS), value: "action", parameter: "on_completion" },
  dependsOn: { signs: ["⛔"], value: "ids", parameter: "depends_on" },
  spec: { signs: ["📎"], value: "link", parameter: "spec" },
  created: { signs: ["➕"], value: "date" },
  modified: { signs: ["🖊️"], value: "date" },
  id: { signs: ["🆔"], value: "id" },
};

export const FIELD_NAMES = Object.keys(FIELDS) as readonly FieldName[];

export const DATE_FIELDS = FIELD_NAMES.filter(
  (name) => FIELDS[name].value === "date",
) as readonly DateField[];

/** Obsidian Tasks reads from the end of the line and stops at what it does not know, so that goes first. */
const OBSIDIAN_ORDER: readonly FieldName[] = [
  ...(["modified", "spec", "id", "dependsOn", "priority", "recurrence", "onCompletion"] as const),
  ...(["created", "start", "scheduled", "due", "cancelled", "done"] as const),
];

export function fieldOrder(dialect: Dialect): readonly FieldName[] {
  return dialect === "obsidian" ? OBSIDIAN_ORDER : FIELD_NAMES;
}
