// Runs one tool call on the files that it means, and gives the text for the model.
import { existsSync } from "node:fs";
import { lineText } from "../commands/answer.ts";
import { decodeToolArguments, textArgument } from "../commands/arguments.ts";
import type { ToolCommand } from "../commands/definition.ts";
import { runCommand } from "../commands/run.ts";
import { checkInBounds, isInBounds } from "../workspace/bounds.ts";
import { isMarkdown, locateTaskFile } from "../workspace/project.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkFileArgument, checkFileExists } from "./project.ts";

type ToolRunner = (workspace: Workspace, command: ToolCommand, raw: unknown) => Promise<string>;

export function createToolRunner(): ToolRunner {
  // `file` can name a file that no search of the project finds. Were undo not told of it, it would pass over the last
  // change and take back an earlier one.
  const changedFiles = new Set<string>();
  return async (workspace, command, raw) => {
    const decoded = decodeToolArguments(command, raw);
    const { file: _file, ...args } = decoded;
    const file = textArgument(decoded, "file")?.trim().replace(/^@/, "");
    if (file !== undefined) {
      checkFileArgument(workspace, file);
      if (command.allowsMissingFile !== "always") checkFileExists(workspace, file);
    }
    const files = file === undefined ? [] : [file];
    if (command.tool.name === "task_undo") {
      // Undo always looks at the project's TODO.md too, which may be a link out of the project.
      checkInBounds(workspace, locateTaskFile(workspace));
      files.push(...[...changedFiles].filter((path) => existsSync(path) && isInBounds(workspace, path)));
    }
    const { lines, change } = await runCommand(workspace, command, args, { reader: "model", file: files });
    if (file !== undefined && change && isMarkdown(change.path)) changedFiles.add(change.path);
    return lines.map(lineText).join("\n");
  };
}
