// The `remark-tasks` command: joins the program to this process.
import { buffer } from "node:stream/consumers";
import { createWorkspace } from "../workspace/workspace.ts";
import { decideColour } from "./draw.ts";
import { isTerminal, printerTo } from "./print.ts";
import { runProgram } from "./program.ts";

/** Only the built command line has pi-tui in it. Pi's clone, which runs from the source, has it only inside Pi. */
function needsBuild(cause: NodeJS.ErrnoException): never {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  throw new Error("The full-screen view needs the built package. Run npm ci here, or use /tasks in Pi.", {
    cause,
  });
}

decideColour(process.env);
runProgram(process.argv.slice(2), createWorkspace({ cwd: process.cwd() }), {
  columns: isTerminal("stdout") ? process.stdout.columns || 80 : undefined,
  showUi: async (workspace, choices) =>
    (await import("./ui.ts").catch(needsBuild)).showUi(workspace, choices),
  out: printerTo("stdout"),
  err: printerTo("stderr"),
  showsProgress: isTerminal("stderr"),
  hasPipedInput: () => !process.stdin.isTTY,
  readInput: () => buffer(process.stdin),
  closeInput: () => process.stdin.destroy(),
  serve: async (workspace, choices) => (await import("../mcp/server.ts")).serve(workspace, choices),
}).then((exitCode) => {
  process.exitCode ||= exitCode;
});
