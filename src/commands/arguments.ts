// Arguments as people and models really give them, each brought to its one spelling. Every front's arguments come
// through here, so a value that one front takes, all take. What comes out fits the command's tool schema.
import { looseChoice, looseId, looseList, looseStatus } from "../tasks/names/loose.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import {
  type Arguments,
  CLEAR,
  type CommandDefinition,
  type Parameter,
  parametersFor,
  type ToolCommand,
} from "./definition.ts";

type NamedParameter = [name: string, parameter: Parameter];

export function invalidArgument(message: string): TaskError {
  return new TaskError("invalid-argument", message);
}

/** A space is blank, unless it is given as a status: it is the symbol of an open task. */
function isBlank(value: unknown, parameter: Parameter | undefined): boolean {
  if (typeof value !== "string") return value === null || value === undefined;
  return value.trim() === "" && !(parameter?.kind === "status" && value === " ");
}

const saysNull = (value: unknown): boolean => String(value).trim().toLowerCase() === CLEAR;

function asksToClear(value: unknown, { cleared, isFreeText }: Parameter): boolean {
  return cleared !== undefined && (saysNull(value) || (!isFreeText && /^\s*none\s*$/i.test(String(value))));
}

function decodeChoice(name: string, text: string, { kind, choices = [], synonyms = {} }: Parameter): string {
  const status = kind === "status" ? looseStatus(text) : undefined;
  const synonym = looseChoice(text, Object.keys(synonyms));
  const choice = status ?? looseChoice(synonym ? String(synonyms[synonym]) : text, choices);
  if (choice !== undefined) return choice;
  throw invalidArgument(`${name}: ${quote(text)} is not one of ${choices.map(quote).join(", ")}.`);
}

function decodeValue(value: unknown, [name, parameter]: NamedParameter): unknown {
  const { kind, choices } = parameter;
  if (kind === "texts") {
    const items = [value].flat();
    if (items.every((item) => typeof item === "string")) return items;
    throw invalidArgument(`${name} must be a list of strings.`);
  }
  if (kind === "list" || kind === "tasks")
    return looseList(value).map((item) => (kind === "list" ? item : looseId(item)));
  if (parameter.allowsSeveral) {
    const items = (Array.isArray(value) ? value : String(value).split(",")).filter((item) => item !== "");
    const chosen = items.map((item) => decodeChoice(name, String(item), parameter));
    if (chosen.length > 0) return chosen.length > 1 ? chosen : chosen[0];
  }
  if (typeof value === "object")
    throw invalidArgument(`${name} must be a single value, not a list or an object.`);
  const text = String(value);
  if (kind === "switch") {
    const word = looseChoice(text, ["true", "false"]);
    if (word) return word === "true";
    throw invalidArgument(`${name} must be true or false.`);
  }
  if (kind === "count") {
    if (/^\s*-?\d+\s*$/.test(text)) return Number(text);
    throw invalidArgument(`${name} must be a whole number.`);
  }
  if (choices) return decodeChoice(name, text, parameter);
  // Such as an id in backticks. `#12` may also be a word of a description, so it is left for the search.
  return kind === "task" && !text.startsWith("#") ? looseId(text) : text;
}

/**
 * What was given, by the parameters' own names and without blanks. An unknown parameter is refused, because
 * dropping it would report success for something that was not done.
 */
function byParameter(
  raw: unknown,
  parameters: readonly NamedParameter[],
  mayBePadded = false,
): Map<NamedParameter, unknown> {
  const given = new Map<NamedParameter, unknown>();
  for (const [key, value] of Object.entries(raw ?? {})) {
    const known = parameters.find(([name, { aliases }]) => name === key || aliases?.includes(key));
    const isMeant = !mayBePadded && known?.[1].mayBeBlank && typeof value === "string";
    if (!isMeant && isBlank(value, known?.[1])) continue;
    if (!known) {
      const names = parameters.map(([name]) => name).join(", ") || "none";
      throw invalidArgument(
        `Unknown parameter ${quote(key)}, so nothing was done. This tool takes: ${names}.`,
      );
    }
    if (given.has(known) && given.get(known) !== value) {
      throw invalidArgument(`${known[0]} is given twice, under two names. Give only ${known[0]}.`);
    }
    given.set(known, value);
  }
  return given;
}

const isEmpty = (value: unknown): boolean => value === false || (Array.isArray(value) && value.length === 0);

function decodeGiven(command: CommandDefinition, given: ReadonlyMap<NamedParameter, unknown>): Arguments {
  const args: Record<string, unknown> = {};
  for (const [named, value] of given) {
    const [name, parameter] = named;
    args[name] = asksToClear(value, parameter) ? parameter.cleared : decodeValue(value, named);
  }
  if (command.canClear?.(args)) return args;
  // Where nothing is there yet, to clear a field is to leave it out.
  for (const [[name, parameter], value] of given) {
    if (asksToClear(value, parameter) || (parameter.cleared !== undefined && isEmpty(args[name])))
      delete args[name];
  }
  return args;
}

function requireAll(command: CommandDefinition, args: Arguments): Arguments {
  const [name, parameter] =
    Object.entries(command.parameters).find(([each, { required }]) => required && !(each in args)) ?? [];
  if (!parameter) return args;
  const choices = parameter.choices ? ` of ${parameter.choices.join(", ")}` : "";
  throw invalidArgument(`${name} is required. Give one${choices}.`);
}

/** Decoding what has been decoded changes nothing. */
export function decodeArguments(command: CommandDefinition, raw: unknown): Arguments {
  return requireAll(command, decodeGiven(command, byParameter(raw, Object.entries(command.parameters))));
}

/**
 * As `decodeArguments`, for a model. Some models fill every parameter that they do not mean with something empty:
 * `null`, `""`, the string "null", `[]` or `false`. None of that may clear a field or delete a task.
 */
export function decodeToolArguments(command: ToolCommand, raw: unknown): Arguments {
  const given = byParameter(raw, parametersFor(command, "tools"), true);
  const hasBlanks = given.size < Object.keys(raw ?? {}).length;
  // "null" for a parameter that cannot be cleared is padding too. In an edit it may be meant, so there it is refused.
  const nulls = [...given].filter(([[, { cleared, isFreeText }], value]) => {
    return cleared === undefined && !isFreeText && saysNull(value);
  });
  for (const [named] of nulls) given.delete(named);

  const args = { ...decodeGiven(command, given) };
  const [uncleared] = nulls.map(([[name]]) => name);
  if (uncleared && command.canClear?.(args)) {
    throw invalidArgument(
      `${uncleared} cannot be cleared with "${CLEAR}". Give it a value, or leave it out.`,
    );
  }
  // In a call that is padded, `[]`, `false` and "none" are padding as well, and must not clear a field.
  for (const [[name, parameter], value] of hasBlanks ? given : []) {
    const clears = parameter.cleared !== undefined && (isEmpty(args[name]) || asksToClear(value, parameter));
    if (clears && !saysNull(value)) delete args[name];
  }
  return requireAll(
    command,
    command.tool.prepare?.(args, hasBlanks || nulls.length > 0, Object(raw)) ?? args,
  );
}

export function textArgument(args: Arguments, name: string): string | undefined {
  const value = args[name];
  return typeof value === "string" ? value : undefined;
}
