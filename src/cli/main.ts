// The `remark-tasks` command: joins the program to this process.
import { writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createWorkspace } from "../workspace/workspace.ts";
import { runProgram } from "./program.ts";

// A reader such as `head` may leave early. By then any change is complete, so there is nothing to report.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.exitCode = 1;
    if (stream === process.stdout) console.error(`remark-tasks: Cannot print the result: ${error.message}`);
  });
}

/** Only the built command line has pi-tui in it. Pi's clone, which runs from the source, has it only inside Pi. */
function needsBuild(cause: NodeJS.ErrnoException): never {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  throw new Error("The full-screen view needs the built package. Run npm ci here, or use /tasks in Pi.", {
    cause,
  });
}

runProgram(process.argv.slice(2), createWorkspace({ cwd: process.cwd() }), {
  columns: process.stdout.isTTY ? process.stdout.columns || 80 : undefined,
  showUi: async (workspace, choices) =>
    (await import("./ui.ts").catch(needsBuild)).showUi(workspace, choices),
  // In Codex's sandbox, Node cannot tell what a pipe from another Node program is, and its stream drops the text.
  out: (text) =>
    process.stdout.constructor === Writable ? writeFileSync(1, text) : process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  showsProgress: process.stderr.isTTY,
  hasPipedInput: () => !process.stdin.isTTY,
  readInput: () => buffer(process.stdin),
  closeInput: () => process.stdin.destroy(),
  serve: async (workspace, choices) => (await import("../mcp/server.ts")).serve(workspace, choices),
}).then((exitCode) => {
  process.exitCode ||= exitCode;
});
