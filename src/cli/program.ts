// The command line, made from the definitions of the commands.
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { textArgument } from "../commands/arguments.ts";
import { COMMANDS } from "../commands/catalog.ts";
import type { Arguments, CommandDefinition } from "../commands/definition.ts";
import { MD_COMMANDS, MD_SUMMARY } from "../commands/md/catalog.ts";
import { runCommand } from "../commands/run.ts";
import { messageOf, TaskError } from "../text/error.ts";
import { lazily } from "../text/memo.ts";
import { quote } from "../text/plain.ts";
import { callerFrom } from "../workspace/caller.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { CLI_COMMANDS, commandMeant, GLOBAL_FLAGS, type OwnCommandName } from "./commands.ts";
import { addParameters, readArguments } from "./flags.ts";
import { runHook } from "./hook.ts";
import { type GlobalFlags, printAnswer, printError, type Terminal } from "./output.ts";
import { withProgress } from "./progress.ts";

const EXAMPLES = `
With no command, it shows the list.
A task is named by its id or label, or by words that match exactly one.
To say which file it is in, put a part of the file's path in front: 002-pay:T001.

Examples:
  remark-tasks add "Book the venue" --due friday
  remark-tasks next
  remark-tasks done venue
  remark-tasks ui
  remark-tasks help add`;

const examplesText = (examples: readonly string[]): string =>
  `\nExamples:\n${examples.map((example) => `  remark-tasks ${example}`).join("\n")}`;

const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
const { version } = JSON.parse(manifest) as { version: string };

interface Invocation {
  readonly workspace: Workspace;
  readonly terminal: Terminal;
  readonly flags: GlobalFlags;
  readonly args: Arguments;
}

/** Gives whether the command found something wrong. */
async function runFromCatalog(
  definition: CommandDefinition,
  { workspace, terminal, flags, args }: Invocation,
): Promise<boolean> {
  const own =
    typeof args.hook === "string" ? await runHook(workspace, terminal, args.hook, flags.as) : workspace;
  if (!own) return false;
  const answer = await withProgress(terminal, own, (each) =>
    runCommand(each, definition, args, { reader: "person", file: flags.file, dryRun: flags.dryRun }),
  );
  await printAnswer(terminal, workspace, flags, answer);
  return answer.hasFindings === true;
}

const OWN_WORK: Readonly<Record<OwnCommandName, (invocation: Invocation) => Promise<unknown>>> = {
  async ui(invocation) {
    const { workspace, terminal, flags, args } = invocation;
    const { kanban, ...filters } = args;
    if (!terminal.columns || terminal.hasPipedInput() || flags.json)
      return runFromCatalog(COMMANDS.list, { ...invocation, args: filters });
    return terminal.showUi(workspace, { file: flags.file, filters, kanban: kanban === true });
  },
  mcp: ({ workspace, terminal, flags, args }) =>
    terminal.serve(workspace, {
      version,
      root: textArgument(args, "root"),
      name: flags.as,
      markdown: args.markdown === true,
    }),
  async completion({ workspace, terminal, args }) {
    const { completion } = await import("./completion.ts");
    terminal.out(await completion(workspace, String(args.shell), textArgument(args, "line")));
  },
};

/** Gives the exit code: 0, 1 for a refusal or for what a command found, and 2 for arguments that cannot be read. */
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
    .addHelpText("after", EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: terminal.out,
      writeErr: terminal.err,
      outputError: (text) => fail("usage", text.replace(/^error: /, "").trimEnd()),
    })
    .exitOverride();
  addParameters(program, { parameters: GLOBAL_FLAGS });

  // Making every command's flags takes milliseconds, and only help and mistakes need them all.
  const all = Object.entries(CLI_COMMANDS);
  const named = all.filter(([name]) => name.split(" ")[0] === argv[0]);
  const md = lazily(() =>
    program
      .command("md")
      .description(MD_SUMMARY)
      .addHelpText("after", examplesText(Object.values(MD_COMMANDS).map(({ cli }) => cli.examples[0]))),
  );
  for (const [name, definition] of named.length > 0 ? named : all) {
    const { summary, examples, aliases = [] } = definition.cli;
    const command = (name.startsWith("md ") ? md() : program)
      .command(name.replace("md ", ""))
      .aliases([...aliases])
      .description(summary)
      .addHelpText("after", examplesText(examples));
    addParameters(command, definition);
    if (definition.effect !== "reads")
      command.option("-n, --dry-run", "show what would change, and write nothing");
    command.action(async () => {
      const flags = command.optsWithGlobals<GlobalFlags>();
      const args = await readArguments(command, definition, terminal);
      const caller = callerFrom(workspace.env, { session: flags.as?.trim(), lease: flags.lease });
      const invocation = { workspace: { ...workspace, caller }, terminal, flags, args };
      if (Object.hasOwn(OWN_WORK, name)) await OWN_WORK[name as OwnCommandName](invocation);
      else if (await runFromCatalog(definition as CommandDefinition, invocation)) exitCode = 1;
    });
  }

  // What is left has no known command in front: only the flags of `list`, or a word that is none.
  program.helpCommand(true).allowUnknownOption().allowExcessArguments();
  program.action(async () => {
    const [word = "-"] = program.args;
    if (word.startsWith("-"))
      return void (await program.commands[0]?.parseAsync(program.args, { from: "user" }));
    const meant = commandMeant(word);
    program.error(
      `There is no command ${quote(word)}. ${meant ? `Did you mean ${meant}? ` : ""}remark-tasks --help lists them all.`,
    );
  });

  // To some agents, a hook that fails means that the session must not start.
  const isHook = argv.includes("prime") && argv.some((word) => /^--hook(?:=|$)/.test(word));
  try {
    // Commander's own help reads only one word.
    const words = argv[0] === "help" && argv[1] === "md" ? ["md", "help", ...argv.slice(2)] : argv;
    await program.parseAsync(words, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 || isHook ? 0 : 2;
    fail(error instanceof TaskError ? error.code : "internal", messageOf(error));
    return isHook ? 0 : 1;
  }
}
