// Every command of the command line: those of the catalogs, and three that are about the terminal or the process itself.

import { AGENT_COMMANDS } from "../commands/agents/catalog.ts";
import { COMMANDS } from "../commands/catalog.ts";
import type { CommandDefinition, CommandHelp, Parameter } from "../commands/definition.ts";
import { GIT_COMMANDS } from "../commands/git/catalog.ts";
import { MD_COMMANDS } from "../commands/md/catalog.ts";
import { editDistance } from "../text/distance.ts";

/** What it takes to make a command's flags, help and completions. */
export type CliCommand = Pick<
  CommandDefinition,
  "parameters" | "effect" | "canClear" | "format" | "needsInput"
> & {
  readonly cli: CommandHelp;
};

const { offset: _offset, limit: _limit, ...LIST_FILTERS } = COMMANDS.list.parameters;

export const SHELLS = ["bash", "zsh", "fish"] as const;

const OWN_COMMANDS = {
  ui: {
    cli: {
      summary: "watch and edit the tasks full screen, as a tree, a kanban or the team's status",
      examples: ["ui", "ui --kanban --all", "ui --tag api --unfinished"],
      guesses: ["tui", "watch", "board", "kanban"],
    },
    parameters: { kanban: { kind: "switch", help: "start with the kanban" }, ...LIST_FILTERS },
    effect: "reads",
  },
  mcp: {
    cli: {
      summary: "serve the task tools to a coding agent, on standard input and output",
      examples: ["mcp", "mcp --root ~/shop", "mcp --markdown"],
    },
    parameters: {
      root: {
        kind: "text",
        placeholder: "folder",
        help: "the project (default: the host's project variable, else the working folder)",
      },
      markdown: { kind: "switch", help: "serve md_read and md_edit in place of the task tools" },
    },
    effect: "reads",
  },
  completion: {
    cli: {
      summary: "print the script that completes commands, flags, tasks and sections",
      examples: ["completion bash >> ~/.bashrc", "completion fish | source"],
    },
    parameters: {
      shell: { kind: "text", required: true, positional: "one", choices: SHELLS },
      line: { kind: "text", isFreeText: true, help: "for that script: print what can end this command line" },
    },
    effect: "reads",
  },
} as const satisfies Record<string, CliCommand>;

export type OwnCommandName = keyof typeof OWN_COMMANDS;

/** A name of two words is a subcommand of `md`. */
export const CLI_COMMANDS: Readonly<Record<string, CliCommand>> = {
  ...COMMANDS,
  ...GIT_COMMANDS,
  ...AGENT_COMMANDS,
  ...MD_COMMANDS,
  ...OWN_COMMANDS,
};

/** The flags that every command takes, but for `--file`, which can be repeated. */
export const GLOBAL_FLAGS: Readonly<Record<string, Parameter>> = {
  as: {
    kind: "text",
    placeholder: "name",
    help: "who you are, for claims and undo (default: REMARK_TASKS_AS, else the agent's session)",
  },
  lease: {
    kind: "text",
    placeholder: "time",
    help: "how long a claim lasts from your last call, such as 90s, 45m or 8h (default: 2h)",
  },
  json: { kind: "switch", help: "print JSON" },
  quiet: { kind: "switch", letter: "q", help: "print only the ids of the tasks" },
};

/** The commands of `md` or all others, each by its last word. */
export function commandsOf(isMd: boolean): [word: string, command: CliCommand][] {
  return Object.entries(CLI_COMMANDS)
    .filter(([name]) => name.startsWith("md ") === isMd)
    .map(([name, command]) => [name.replace("md ", ""), command]);
}

export function commandNamed(word: string, isMd = false): CliCommand | undefined {
  return commandsOf(isMd).find(([name, { cli }]) => name === word || cli.aliases?.includes(word))?.[1];
}

/**
 * The command that an unknown word may stand for. A slip must keep the first letter, because a word such as "unedit"
 * is close to the very command whose opposite it asks for.
 */
export function commandMeant(given: string): string | undefined {
  const word = given.toLowerCase();
  const words = commandsOf(false).flatMap(([name, { cli }]) =>
    [name, ...(cli.aliases ?? []), ...(cli.guesses ?? [])].map((each) => ({ name, each })),
  );
  return words
    .filter(({ each }) => each[0] === word[0] && Math.abs(each.length - word.length) <= 2)
    .map(({ name, each }) => ({ name, distance: editDistance(word, each) }))
    .filter(({ distance }) => distance <= (word.length > 6 ? 2 : 1))
    .sort((a, b) => a.distance - b.distance)[0]?.name;
}
