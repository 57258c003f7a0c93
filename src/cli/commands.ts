// What every command has in common.
import { type Command, InvalidArgumentError } from "commander";

/** Adds a command whose help ends with `examples`, which are given without the program's name. */
export function addCommand(
  program: Command,
  usage: string,
  summary: string,
  examples: readonly string[],
): Command {
  const lines = examples.map((example) => `  remark-tasks ${example}`);
  return program
    .command(usage)
    .description(summary)
    .addHelpText("after", `\nExamples:\n${lines.join("\n")}`);
}

/** Adds a command that changes a file, and so takes `--dry-run`. */
export function addChange(
  program: Command,
  usage: string,
  summary: string,
  examples: readonly string[],
): Command {
  return addCommand(program, usage, summary, examples).option(
    "-n, --dry-run",
    "print the diff and write nothing",
  );
}

/** Checks the value of a flag. */
export function wholeNumber(value: string): string {
  if (/^\d+$/.test(value)) return value;
  throw new InvalidArgumentError("Give a whole number.");
}

/** For a flag whose first value would otherwise be dropped without a word. */
export function once(value: string, earlier?: string): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError("Give this flag only once.");
}
