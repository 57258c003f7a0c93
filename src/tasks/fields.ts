// The one table of annotations. The reader, the writer, the types, the tool schemas and the flags follow from it.
import type { ValueKind } from "../../grammar/task-line.js";

export type Priority = "lowest" | "low" | "normal" | "medium" | "high" | "highest";
export type OnCompletion = "keep" | "delete";

export interface FieldDefinition {
  /** Every sign that is read. The first is the one written, except for a priority, whose sign is its value. */
  readonly signs: readonly string[];
  /** What follows the sign. `date` is a day, and `id` is one word of letters, digits, `-` and `_`. */
  readonly value: ValueKind;
  /** The only values that it can have, if they are few. */
  readonly choices?: readonly string[];
  /** Its name in the tools, and with dashes as a flag. Absent where the field is only ever set for you. */
  readonly parameter?: string;
  /** What `--help` says about it. A date, or a field with choices, needs none. */
  readonly help?: string;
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

/** In the order in which the pi dialect writes them. */
const TABLE = {
  priority: {
    signs: Object.values(PRIORITY_SIGNS).filter(Boolean),
    value: "none",
    choices: PRIORITIES,
    parameter: "priority",
  },
  scheduled: { signs: ["⏳", "⌛"], value: "date", parameter: "scheduled" },
  start: { signs: ["🛫"], value: "date", parameter: "start" },
  due: { signs: ["📅", "📆", "🗓"], value: "date", parameter: "due" },
  done: { signs: ["✅"], value: "date" },
  cancelled: { signs: ["❌"], value: "date" },
  recurrence: {
    signs: ["🔁"],
    value: "rule",
    parameter: "recurrence",
    help: 'such as weekly or "every 2 weeks on Monday"',
  },
  onCompletion: {
    signs: Object.values(ON_COMPLETION_SIGNS),
    value: "action",
    choices: Object.keys(ON_COMPLETION_SIGNS),
    parameter: "on_completion",
  },
  dependsOn: {
    signs: ["⛔"],
    value: "ids",
    parameter: "depends_on",
    help: "the tasks that must be finished first, separated by commas",
  },
  spec: {
    signs: ["📎"],
    value: "link",
    parameter: "spec",
    help: "create and link a spec file, task-<id>.md",
  },
  created: { signs: ["➕"], value: "date" },
  modified: { signs: ["🖊️"], value: "date" },
  id: { signs: ["🆔"], value: "id" },
} as const satisfies Record<string, FieldDefinition>;

/** What an annotation at the end of a task's line can set. */
export type FieldName = keyof typeof TABLE;

export type DateField = {
  [Name in FieldName]: (typeof TABLE)[Name]["value"] extends "date" ? Name : never;
}[FieldName];

/** The fields whose value is the same plain string on the line, in a Task and in an edit. */
export type TextField = Exclude<FieldName, "id" | "priority" | "onCompletion" | "dependsOn" | "spec">;

/** Each value in its one plain spelling. Dependencies are joined by commas. */
export type FieldValues = Partial<Record<FieldName, string>>;

export const FIELDS: Readonly<Record<FieldName, FieldDefinition>> = TABLE;

export const FIELD_NAMES = Object.keys(FIELDS) as readonly FieldName[];
