// What a command is. One definition gives its tool schema, its flags and its help. Every start of Pi loads the
// definitions, so a command's work is in another module, which is loaded on first use.
import type { FileFormat } from "../workspace/locate.ts";
import type { Answer, CommandCall } from "./answer.ts";

/** By the names of a command's parameters. */
export type Arguments = Readonly<Record<string, unknown>>;

/** Clears a field. A real `null` cannot: models pad their calls with it, and the older Pi turns it into other values. */
export const CLEAR = "null";

export interface Parameter {
  /** `task` and `tasks` name tasks, by id or by words. A `switch` is true or false, and a `count` a whole number. */
  readonly kind: "text" | "task" | "tasks" | "list" | "status" | "switch" | "count";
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
  /** It is a day, which may be given in words. */
  readonly isDate?: boolean;
  /** Any word can be meant as it is, so `none` does not clear it. */
  readonly isFreeText?: boolean;
  /** By default, every front has it. */
  readonly only?: "tools" | "cli" | "pane";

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
  /** A last step for a model's arguments. `isPadded` says that the call had blank parameters, which are gone by now. */
  readonly prepare?: (args: Arguments, isPadded: boolean) => Arguments;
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
  /** The kind of file that it works on. By default, a markdown task file. */
  readonly format?: FileFormat | "any";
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
