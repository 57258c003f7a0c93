// Tool arguments as models really send them, made to fit the schema before Pi validates them.
import { looseChoice, looseList } from "../tasks/loose.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";

export type Arguments = Record<string, unknown>;

export interface Property {
  readonly type: "string" | "boolean" | "integer" | "array";
  readonly description?: string;
  readonly enum?: readonly string[];
  readonly items?: { readonly type: "string" };
}

/** Plain JSON Schema, within what every provider accepts. */
export interface Parameters {
  readonly type: "object";
  readonly properties: Readonly<Record<string, Property>>;
  readonly required?: readonly string[];
}

function isBlank(value: unknown, property: Property | undefined): boolean {
  if (typeof value !== "string") return value === null || value === undefined;
  return value.trim() === "" && !property?.enum?.includes(value);
}

function fit(value: unknown, property: Property): unknown {
  if (property.type === "array") return looseList(value);
  if (typeof value !== "string") return value;
  if (property.type !== "boolean") return looseChoice(value, property.enum ?? []) ?? value;
  const word = looseChoice(value, ["true", "false"]);
  return word ? word === "true" : value;
}

/**
 * Drops nulls and blanks, and mends lists and letter case. An unknown parameter is refused, because dropping
 * it would report success for something that was not done.
 */
export function cleanArguments(
  raw: unknown,
  { properties }: Parameters,
  aliases: Readonly<Record<string, string>> = {},
): { args: Arguments; blanks: string[] } {
  const known = new Map(Object.entries(properties));
  const realNames = new Map(Object.entries(aliases));
  const args: Arguments = {};
  const blanks: string[] = [];
  for (const [given, value] of Object.entries(raw ?? {})) {
    const name = realNames.get(given) ?? given;
    const property = known.get(name);
    if (isBlank(value, property)) blanks.push(name);
    else if (!property) {
      const names = [...known.keys()].join(", ") || "none";
      throw new TaskError(
        "invalid-argument",
        `Unknown parameter ${quote(given)}, so nothing was done. This tool takes: ${names}.`,
      );
    } else if (name in args && args[name] !== value) {
      throw new TaskError("invalid-argument", `${name} is given twice, under two names. Give only ${name}.`);
    } else args[name] = fit(value, property);
  }
  return { args, blanks };
}

/** Pi's own refusal of a value outside an enum does not list the choices. */
export function checkChoices(args: Arguments, { properties }: Parameters): void {
  for (const [name, { enum: choices }] of Object.entries(properties)) {
    if (!choices || args[name] === undefined || choices.includes(String(args[name]))) continue;
    throw new TaskError(
      "invalid-argument",
      `${name}: ${quote(String(args[name]))} is not one of ${choices.map(quote).join(", ")}.`,
    );
  }
}
