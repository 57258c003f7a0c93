// The one table of annotations. The reader, the writer, the types, the tool schemas and the flags follow from it.

/** What follows a sign. An `action` is a word that may be left out. */
export type ValueKind = "none" | "date" | "rule" | "ids" | "id" | "link" | "action";

export type Priority = "lowest" | "low" | "normal" | "medium" | "high" | "highest";
export type OnCompletion = "keep" | "delete";

export interface FieldDefinition {
  /** Every sign that is read. The first is the one written, except for a priority, whose sign is its value. */
  readonly signs: readonly string[];
  /** Its key in Dataview's form, `[due:: 2027-03-05]`, if the Obsidian Tasks plugin has one for it. */
  readonly dataviewKey?: string;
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
    dataviewKey: "priority",
    value: "none",
    choices: PRIORITIES,
    parameter: "priority",
  },
  scheduled: { signs: ["⏳", "⌛"], dataviewKey: "scheduled", value: "date", parameter: "scheduled" },
  start: { signs: ["🛫"], dataviewKey: "start", value: "date", parameter: "start" },
  due: { signs: ["📅", "📆", "🗓"], dataviewKey: "due", value: "date", parameter: "due" },
  done: { signs: ["✅"], dataviewKey: "completion", value: "date" },
  cancelled: { signs: ["❌"], dataviewKey: "cancelled", value: "date" },
  recurrence: {
    signs: ["🔁"],
    dataviewKey: "repeat",
    value: "rule",
    parameter: "recurrence",
    help: 'such as weekly or "every 2 weeks on Monday"',
  },
  onCompletion: {
    signs: Object.values(ON_COMPLETION_SIGNS),
    dataviewKey: "onCompletion",
    value: "action",
    choices: Object.keys(ON_COMPLETION_SIGNS),
    parameter: "on_completion",
  },
  dependsOn: {
    signs: ["⛔"],
    dataviewKey: "dependsOn",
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
  created: { signs: ["➕"], dataviewKey: "created", value: "date" },
  modified: { signs: ["🖊️"], value: "date" },
  id: { signs: ["🆔"], dataviewKey: "id", value: "id" },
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

/** Values to write, in their plain spelling. `null` clears. */
export type ValueChanges = Partial<Record<FieldName, string | null>>;

export const FIELDS: Readonly<Record<FieldName, FieldDefinition>> = TABLE;

export const FIELD_NAMES = Object.keys(FIELDS) as readonly FieldName[];
