#!/usr/bin/env node
// The `remark-tasks` command. It exits with 0, with 1 for a refusal or for what lint or merge found, and with
// 2 for a command line that it cannot read.
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { TaskError } from "../text/error.ts";
import { addGitCommands } from "./git.ts";
import { printableLines, toJson } from "./output.ts";
import { addSharedCommands } from "./shared-commands.ts";
import { addTreeCommands } from "./tree-commands.ts";

const EXAMPLES = `
A task is named by its id, or by words that match exactly one.

Examples:
  remark-tasks add "Book the venue" --due +3d
  remark-tasks next
  remark-tasks done venue
  remark-tasks list --json
  remark-tasks help add`;

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

const program = new Command("remark-tasks")
  .description("Keeps a task list in a plain file, and changes only the bytes it has to.")
  .version(version)
  .option(
    "-f, --file <path>",
    "a markdown file, a folder, a todo.txt or a .pi/todos (default: the nearest TODO.md)",
  )
  .option("--json", "print JSON")
  .addHelpText("after", EXAMPLES)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text) => fail("usage", text.replace(/^error: /, "").trimEnd()) })
  .exitOverride();

function fail(code: string, message: string): void {
  console.error(
    program.opts().json ? toJson({ error: { code, message } }) : `remark-tasks: ${printableLines(message)}`,
  );
}

addSharedCommands(program);
addTreeCommands(program);
addGitCommands(program);

// A reader such as `head` may leave early. By then any change is complete, so there is nothing to report.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.exitCode = 1;
    if (stream === process.stdout) fail("unwritable", `Cannot print the result: ${error.message}`);
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    fail(
      error instanceof TaskError ? error.code : "internal",
      error instanceof Error ? error.message : String(error),
    );
    process.exitCode = 1;
  }
}
