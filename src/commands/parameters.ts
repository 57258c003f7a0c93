// The parameters that several commands share. Those of the fields are made from the table of fields.
import { FIELDS, type FieldDefinition, PRIORITIES } from "../tasks/fields.ts";
import type { TaskSort } from "../tasks/sorting.ts";
import { STATUSES } from "../tasks/status.ts";
import { CLEAR, type Parameter } from "./definition.ts";

const DATE_HELP = "YYYY-MM-DD, or words such as friday, 5 March or 3d";

function fieldParameter({ value, choices, help }: FieldDefinition): Parameter {
  if (value === "ids") return { kind: "tasks", cleared: [], help, placeholder: "tasks" };
  if (value === "link") return { kind: "switch", cleared: false, help };
  if (value === "date")
    return { kind: "text", isDate: true, cleared: CLEAR, help: DATE_HELP, placeholder: "date" };
  // A priority has a word of its own for none.
  const cleared = choices === PRIORITIES ? "normal" : CLEAR;
  return { kind: "text", choices, cleared, help: help ?? choices?.join(", ") };
}

const TASK: Parameter = {
  kind: "task",
  required: true,
  aliases: ["id"],
  positional: "words",
  placeholder: "task",
};

export const STATUS: Parameter = {
  kind: "status",
  choices: STATUSES,
  help: STATUSES.join(", "),
};

export const NOTE: Parameter = { kind: "text", help: "append a note" };

export const FIELD_PARAMETERS: Readonly<Record<string, Parameter>> = Object.fromEntries(
  Object.values(FIELDS).flatMap((field) =>
    field.parameter ? [[field.parameter, fieldParameter(field)]] : [],
  ),
);

export const PARENT: Parameter = {
  kind: "task",
  flag: "parent",
  help: 'as the last subtask of this task; "root" is the top level',
};

export const OTHER_PLACES: Readonly<Record<string, Parameter>> = {
  before_id: { kind: "task", flag: "before", help: "before this task" },
  after_id: { kind: "task", flag: "after", help: "after this task" },
  section: {
    kind: "text",
    placeholder: "title",
    help: "at the end of this heading's list; the heading is made if missing",
  },
};

export const FILTERS: Readonly<Record<string, Parameter>> = {
  query: {
    kind: "text",
    isFreeText: true,
    placeholder: "words",
    help: "words that must all be in the description or the notes",
  },
  parent_id: { ...PARENT, help: 'the subtasks of this task; "root" is the top level' },
  include_subtasks: { kind: "switch", help: "with --parent, everything under it" },
  status: { ...STATUS, allowsSeveral: true, help: `one or more of ${STATUS.help}` },
  priority: { kind: "text", choices: PRIORITIES, synonyms: { none: "normal" }, help: PRIORITIES.join(", ") },
  section: { kind: "text", placeholder: "title", help: "the tasks under this heading" },
  due_by: {
    kind: "text",
    isDate: true,
    placeholder: "date",
    help: `due on this day or before: ${DATE_HELP}`,
  },
  unfinished: { kind: "switch", only: "cli", help: "neither done nor cancelled" },
  blocked: { kind: "switch", only: "cli", help: "waiting for a dependency, or for its turn in a plan" },
  overdue: { kind: "switch", only: "cli", help: "unfinished, and due before today" },
  tag: { kind: "text", placeholder: "tag", help: "with this tag; the # may be left out" },
  sort: {
    kind: "text",
    only: "cli",
    choices: ["due", "priority", "file"] satisfies TaskSort[],
    placeholder: "order",
    help: "by due, priority or file",
  },
};

export const ALL_FILES: Parameter = { kind: "switch", help: "look in all of the project's task files" };

/** The task that a command acts on. A model that wants one in another file gives that file with its name. */
export const NAMED_TASK: Readonly<Record<string, Parameter>> = {
  task_id: TASK,
  all: { ...ALL_FILES, only: "cli" },
};

/** As `NAMED_TASK`, for a command that also takes several ids or labels. */
export const NAMED_TASKS: Readonly<Record<string, Parameter>> = {
  ...NAMED_TASK,
  task_id: { ...TASK, placeholder: "tasks" },
};

export const FORCE_START: Parameter = {
  kind: "switch",
  only: "cli",
  help: "start it even if someone else holds it, here or on another branch",
};

/** The description was typed by a person, so annotations at its end set fields. */
export const TYPED: Parameter = { kind: "switch", only: "pane" };

/** Words to search for that are given with no flag. */
export const SEARCH_WORDS: Parameter = { kind: "text", only: "cli", isFreeText: true, positional: "words" };

export const BOARD_ACTIONS = [
  "list",
  "list-all",
  "get",
  "create",
  "update",
  "append",
  "delete",
  "claim",
  "release",
] as const;
