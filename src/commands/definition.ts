// What a command is. One definition gives its tool schema, its flags and its help. Every start of Pi loads the
// definitions, so a command's work is in another module, which is loaded on first use.

import { FIELDS, type FieldDefinition, PRIORITIES } from "../tasks/line/fields.ts";
import { STATUSES } from "../tasks/line/status.ts";
import type { TaskSort } from "../tasks/ready/sorting.ts";
import type { FileFormat } from "../workspace/locate.ts";
import type { Answer, CommandCall } from "./answer.ts";

/** By the names of a command's parameters. */
export type Arguments = Readonly<Record<string, unknown>>;

/** Clears a field. A real `null` cannot: models pad their calls with it, and the older Pi turns it into other values. */
export const CLEAR = "null";

export interface Parameter {
  /**
   * `task` and `tasks` name tasks, by id or by words. A `switch` is true or false, and a `count` a whole number.
   * A `list` may be given with commas, but each of `texts` is given by itself.
   */
  readonly kind: "text" | "texts" | "task" | "tasks" | "list" | "status" | "switch" | "count";
  readonly choices?: readonly string[] | undefined;
  /** Other words for some of the choices. */
  readonly synonyms?: Readonly<Record<string, string>>;
  readonly required?: boolean;
  /** It takes several of its choices too, with commas between them. A tool's schema offers only one. */
  readonly allowsSeveral?: boolean;
  /** Other names that it answers to. */
  readonly aliases?: readonly string[];
  /** The value that `none` or `null` is decoded to, which clears the field. Absent if the field cannot be cleared. */
  readonly cleared?: unknown;
  /** It is a day, which may be given in words. With `past`, "friday" and "3d" look back. */
  readonly isDate?: boolean | "past";
  /** Any word can be meant as it is, so `none` does not clear it. */
  readonly isFreeText?: boolean;
  /** A blank that a person gives is meant. A model's is still padding. */
  readonly mayBeBlank?: boolean;
  /** By default, every front has it. `input` is the command line's standard input: see `needsInput`. */
  readonly only?: "tools" | "cli" | "pane" | "input";

  /** What a model is told about it. Keep it short: it is sent with every request. */
  readonly hint?: string;
  /** What `--help` says about it, and what stands for its value there. */
  readonly help?: string;
  readonly placeholder?: string;
  /** Its flag, if that is not its name with dashes. */
  readonly flag?: string;
  /** For a switch, the letter of its short flag. */
  readonly letter?: string;
  /** On the command line it is no flag, but one argument, or all the words that are left. */
  readonly positional?: "one" | "words";
  /** On the command line, its value is standard input. */
  readonly isPiped?: boolean;
}

interface ToolDescription {
  readonly name: string;
  /** Its name where `name` is taken. */
  readonly otherName?: string;
  readonly description: string;
  /** A line for the system prompt. */
  readonly guideline?: string;
  /** A last step for a model's arguments. `isPadded` says that the call had blank parameters, which only `raw` still has. */
  readonly prepare?: (args: Arguments, isPadded: boolean, raw: Arguments) => Arguments;
}

export interface CommandHelp {
  readonly summary: string;
  /** Without the program's name. */
  readonly examples: readonly string[];
  readonly aliases?: readonly string[];
  /** Words that people try for it, but that could also mean something else. They are answered with a question. */
  readonly guesses?: readonly string[];
}

/** How a command is carried out on a todo.txt or a board, which each have one command with several actions. */
interface Translation {
  /** The parameters that mean something there. Any other is refused. */
  readonly takes: readonly string[];
  translate(args: Arguments): Arguments;
}

export interface CommandDefinition {
  /** The kind of file that it works on. By default, a markdown task file. A `page` is any markdown file, given as `file`. */
  readonly format?: FileFormat | "any" | "page";
  readonly parameters: Readonly<Record<string, Parameter>>;
  /** `adds` takes nothing away that the file does not ask for. By default, a command may change or remove what is there. */
  readonly effect?: "reads" | "adds";
  /** Whether a call changes the fields of something that exists. Only then is there anything to clear. */
  readonly canClear?: (args: Arguments) => boolean;
  /**
   * Without this, a person's call is refused if the file is missing, so that a mistyped path is no empty list.
   * `with-history` is for a command that can work from the journal of a file that is gone.
   */
  readonly allowsMissingFile?: "always" | "unless-named" | "with-history";
  /** A program reads what it prints, so nothing else may be said there. */
  readonly printsData?: boolean;
  /** Whether the command line should read what is piped in, and give it as the argument `input`. */
  readonly needsInput?: (args: Arguments) => boolean;
  readonly otherFormats?: Readonly<Partial<Record<FileFormat, Translation>>>;
  /** Present if the command line has it. */
  readonly cli?: CommandHelp;
  /** Present if a model has it. */
  readonly tool?: ToolDescription;
  /** Imports the function that carries the command out. Call it through `queueImport`. */
  load(): Promise<(call: CommandCall) => Promise<Answer>>;
}

export type ToolCommand = CommandDefinition & { readonly tool: ToolDescription };

export function parametersFor(
  command: Pick<CommandDefinition, "parameters">,
  front: Parameter["only"],
): [string, Parameter][] {
  return Object.entries(command.parameters).filter(([, { only = front }]) => only === front);
}

const JSON_TYPES: Readonly<Partial<Record<Parameter["kind"], string>>> = {
  tasks: "array",
  list: "array",
  texts: "array",
  switch: "boolean",
  count: "integer",
};

/** Plain JSON Schema, within what every provider accepts. */
export function toolSchema(command: CommandDefinition): {
  type: "object";
  properties: Record<string, object>;
  required?: string[];
} {
  const parameters = parametersFor(command, "tools");
  const properties = parameters.map(([name, { kind, choices, cleared, hint }]) => {
    const type = JSON_TYPES[kind] ?? "string";
    const clearing = cleared === CLEAR && command.canClear ? [CLEAR] : [];
    return [
      name,
      {
        type,
        ...(choices && { enum: [...choices, ...clearing] }),
        ...(type === "array" && { items: { type: "string" } }),
        ...(hint && { description: hint }),
      },
    ];
  });
  const required = parameters.filter(([, parameter]) => parameter.required).map(([name]) => name);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}

/** What a host may go by when it decides whether to ask the user. */
export function toolAnnotations({
  effect,
}: CommandDefinition): Record<"readOnlyHint" | "destructiveHint" | "openWorldHint", boolean> {
  return { readOnlyHint: effect === "reads", destructiveHint: !effect, openWorldHint: false };
}

/** Without its dashes in front. */
export function flagOf(name: string, { flag }: Pick<Parameter, "flag"> = {}): string {
  return flag ?? name.replaceAll("_", "-");
}

// The parameters that several commands share. Those of the fields are made from the table of fields.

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
