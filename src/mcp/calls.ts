// Runs one tool call on the files that it means, and gives the text for the model.
import { existsSync } from "node:fs";
import { lineText } from "../commands/answer.ts";
import { decodeToolArguments, textArgument } from "../commands/arguments.ts";
import type { Arguments, ToolCommand } from "../commands/definition.ts";
import { runCommand, scopeFor } from "../commands/run.ts";
import { isUnder } from "../store/paths.ts";
import { checkInBounds } from "../workspace/bounds.ts";
import { prefixesInProject } from "../workspace/files/across.ts";
import { expandPath, isMarkdown } from "../workspace/project.ts";
import { locateTaskFile } from "../workspace/task-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkFileArgument, checkFileExists } from "./project.ts";

/** Replies name a file by a prefix, such as `002-pay:`. That means the file, with its colon or where no path has that name. */
async function fileMeant(workspace: Workspace, given: string): Promise<string> {
  const path = expandPath(workspace, given);
  if (isMarkdown(given) || (isUnder(workspace.cwd, path) && existsSync(path))) return given;
  const scope = await scopeFor(workspace, undefined);
  const [prefixOf, wanted] = [prefixesInProject(scope), given.replace(/:?$/, ":")];
  const paths = scope.projectPaths();
  return paths.find((each) => prefixOf(each) === wanted) ?? given;
}

export async function runTool(workspace: Workspace, command: ToolCommand, raw: unknown): Promise<string> {
  const decoded = decodeToolArguments(command, raw);
  const run = async (args: Arguments, file?: string): Promise<string> =>
    (await runCommand(workspace, command, args, { reader: "model", file })).lines.map(lineText).join("\n");
  // A page is checked against the bounds where it is opened.
  if (command.format === "page") return run(decoded);
  const { file: _file, ...args } = decoded;
  const given = textArgument(decoded, "file")?.trim().replace(/^@/, "");
  const file = given === undefined ? undefined : await fileMeant(workspace, given);
  if (file !== undefined) {
    checkFileArgument(workspace, file);
    if (command.allowsMissingFile !== "always") checkFileExists(workspace, file);
  }
  // Undo always looks at the project's TODO.md too, which may be a link out of the project.
  if (command.tool.name === "task_undo") checkInBounds(workspace, locateTaskFile(workspace));
  return run(args, file);
}
