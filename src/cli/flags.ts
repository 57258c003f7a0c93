// A command's parameters as flags and positional arguments. What their values mean is up to the command.
import { type Command, InvalidArgumentError, Option } from "commander";
import { invalidArgument } from "../commands/arguments.ts";
import { type Arguments, flagOf, type Parameter, parametersFor } from "../commands/definition.ts";
import { decode } from "../text/decode.ts";
import type { CliCommand } from "./commands.ts";
import type { Terminal } from "./output.ts";

type FlagValue = string | readonly string[];

/** A list can be given in several flags. Of any other flag, the first value would be dropped without a word. */
function combine(
  { kind, allowsSeveral }: Parameter,
  value: string,
  earlier: FlagValue | undefined,
): FlagValue {
  if (kind === "count" && !/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  if (kind === "texts") return [earlier ?? [], value].flat();
  if (earlier === undefined) return value;
  if (kind === "tasks" || kind === "list" || allowsSeveral) return `${earlier},${value}`;
  throw new InvalidArgumentError("Give this flag only once.");
}

/** A parameter's flag comes first. Its name in the tools and its aliases work too, but `--help` leaves them out. */
function optionsFor(name: string, parameter: Parameter): Option[] {
  const { kind, help, placeholder, isPiped, letter, aliases = [] } = parameter;
  const flags = new Set([flagOf(name, parameter), ...[name, ...aliases].map((each) => flagOf(each))]);
  const value = placeholder ?? (kind === "count" ? "number" : kind === "text" ? "value" : kind);
  return [...flags].map((flag, index) => {
    const option =
      kind === "switch" || isPiped
        ? new Option(`${letter ? `-${letter}, ` : ""}--${flag}`, help)
        : new Option(`--${flag} <${value}>`, help).argParser((given, earlier: FlagValue | undefined) =>
            combine(parameter, given, earlier),
          );
    return option.hideHelp(index > 0);
  });
}

export function addParameters(
  command: Command,
  definition: Pick<CliCommand, "parameters" | "canClear">,
): void {
  for (const [name, parameter] of parametersFor(definition, "cli")) {
    const { positional, placeholder = name, required, cleared } = parameter;
    const usage = positional === "words" ? `${placeholder}...` : placeholder;
    if (positional) command.argument(required ? `<${usage}>` : `[${usage}]`);
    else for (const option of optionsFor(name, parameter)) command.addOption(option);
    if (cleared === false && definition.canClear)
      command.option(`--no-${flagOf(name)}`, `take back --${flagOf(name)}`);
  }
}

async function readInput(terminal: Terminal): Promise<string> {
  const text = decode(await terminal.readInput(), "Standard input");
  if (text.trim() !== "") return text;
  throw invalidArgument("Standard input is empty. Give a description, or pipe in a nested list.");
}

/** The arguments that were given, by the names of the parameters. */
export async function readArguments(
  command: Command,
  definition: CliCommand,
  terminal: Terminal,
): Promise<Arguments> {
  const parameters = parametersFor(definition, "cli");
  const words = [...command.args];
  // Standard input is asked for by its flag, by a last word `-`, or by giving no words and piping something in.
  const takesInput = parameters.some(([, { isPiped }]) => isPiped);
  const endsInDash = takesInput && words.at(-1) === "-" && words.pop() !== undefined;
  const wantsInput = endsInDash || (takesInput && words.length === 0 && terminal.hasPipedInput());

  const args: Record<string, unknown> = {};
  for (const [name, parameter] of parameters) {
    const values = optionsFor(name, parameter).map((option) =>
      command.getOptionValue(option.attributeName()),
    );
    const flagged = values.find((value) => value !== undefined);
    if (parameter.positional === "one") args[name] = words.shift();
    else if (parameter.positional)
      args[name] = parameter.kind === "texts" ? words : words.join(" ") || undefined;
    else if (!parameter.isPiped) args[name] = flagged;
    else if (flagged || wantsInput) args[name] = await readInput(terminal);
  }
  if (definition.needsInput?.(args) && terminal.hasPipedInput())
    args.input = decode(await terminal.readInput(), "Standard input");
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined));
}
