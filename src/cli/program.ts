// The command line, made from the definitions of the commands.
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { COMMANDS } from "../commands/catalog.ts";
import type { CommandDefinition } from "../commands/definition.ts";
import { runCommand } from "../commands/run.ts";
import { messageOf, TaskError } from "../text/error.ts";
import { callerFrom } from "../workspace/caller.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { addParameters, readArguments } from "./flags.ts";
import { hookWorkspace } from "./hook.ts";
import { type GlobalFlags, printAnswer, printError, type Terminal } from "./output.ts";

const EXAMPLES = `
A task is named by its id or label, or by words that match exactly one.
To say which file it is in, put a part of the file's path in front: 002-pay:T001.

Examples:
  remark-tasks add "Book the venue" --due +3d
  remark-tasks next
  remark-tasks done venue
  remark-tasks list --json
  remark-tasks help add`;

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

/** Gives the exit code: 0, 1 for a refusal or for what lint or merge found, and 2 for arguments that cannot be read. */
export async function runProgram(
  argv: readonly string[],
  workspace: Workspace,
  terminal: Terminal,
): Promise<number> {
  let exitCode = 0;
  const fail = (code: string, message: string): void => printError(terminal, program.opts(), code, message);
  const program: Command = new Command("remark-tasks")
    .description("Keeps a task list in a plain file, and changes only the bytes it has to.")
    .version(version)
    .option(
      "-f, --file <path>",
      "a markdown file, a folder or a pattern, any number of times; or one todo.txt or .pi/todos (default: the nearest TODO.md, else all task files)",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .option(
      "--as <name>",
      "who you are, for claims and undo (default: REMARK_TASKS_AS, else the agent's session)",
    )
    .option(
      "--lease <time>",
      "how long a claim lasts from your last call, such as 90s, 45m or 8h (default: 2h)",
    )
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: terminal.out,
      writeErr: terminal.err,
      outputError: (text) => fail("usage", text.replace(/^error: /, "").trimEnd()),
    })
    .exitOverride();

  for (const [name, definition] of Object.entries<CommandDefinition>(COMMANDS)) {
    if (!definition.cli) continue;
    const { summary, examples, alias } = definition.cli;
    const command = program
      .command(name)
      .description(summary)
      .addHelpText(
        "after",
        `\nExamples:\n${examples.map((example) => `  remark-tasks ${example}`).join("\n")}`,
      );
    if (alias) command.alias(alias);
    addParameters(command, definition);
    if (definition.effect !== "reads")
      command.option("-n, --dry-run", "show what would change, and write nothing");
    command.action(async () => {
      const flags = command.optsWithGlobals<GlobalFlags>();
      const args = await readArguments(command, definition, terminal);
      const { file, dryRun } = flags;
      const caller = callerFrom(workspace.env, { session: flags.as?.trim(), lease: flags.lease });
      const own =
        typeof args.hook === "string"
          ? await hookWorkspace(workspace, terminal, args.hook, flags.as)
          : { ...workspace, caller };
      const answer = await runCommand(own, definition, args, {
        reader: "person",
        file,
        dryRun,
      });
      printAnswer(terminal, workspace, flags, answer);
      if (answer.hasFindings) exitCode = 1;
    });
  }

  program
    .command("mcp")
    .description("serve the task tools to a coding agent, on standard input and output")
    .option("--root <folder>", "the project (default: the host's project variable, else the working folder)")
    .action(({ root }: { root?: string }) =>
      terminal.serve(workspace, { version, root, name: program.opts<GlobalFlags>().as }),
    );

  // To some agents, a hook that fails means that the session must not start.
  const isHook = argv.includes("prime") && argv.some((word) => /^--hook(?:=|$)/.test(word));
  try {
    await program.parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 || isHook ? 0 : 2;
    fail(error instanceof TaskError ? error.code : "internal", messageOf(error));
    return isHook ? 0 : 1;
  }
}
