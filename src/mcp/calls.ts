// Runs one tool call on the files that it means, and gives the text for the model.
import { existsSync } from "node:fs";
import { lineText } from "../commands/answer.ts";
import { decodeToolArguments, textArgument } from "../commands/arguments.ts";
import type { ToolCommand } from "../commands/definition.ts";
import { runCommand, scopeFor } from "../commands/run.ts";
import { isUnder } from "../store/paths.ts";
import { memoized } from "../text/memo.ts";
import { checkInBounds, isInBounds } from "../workspace/bounds.ts";
import { prefixesInProject } from "../workspace/files/across.ts";
import { expandPath, isMarkdown, locateTaskFile } from "../workspace/project.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkFileArgument, checkFileExists } from "./project.ts";

type ToolRunner = (workspace: Workspace, command: ToolCommand, raw: unknown) => Promise<string>;

/** Replies name a file by a prefix, such as `002-pay:`. That means the file, with its colon or where no path has that name. */
async function fileMeant(workspace: Workspace, given: string): Promise<string> {
  const path = expandPath(workspace, given);
  if (isMarkdown(given) || (isUnder(workspace.cwd, path) && existsSync(path))) return given;
  const scope = await scopeFor(workspace, undefined);
  const [prefixOf, wanted] = [prefixesInProject(scope), given.replace(/:?$/, ":")];
  const paths = scope.projectPaths();
  return paths.find((each) => prefixOf(each) === wanted) ?? given;
}

export function createToolRunner(): ToolRunner {
  // `file` can name a file that no search of the project finds. Were undo not told of it, it would pass over the last
  // change and take back an earlier one. Each worktree has its own.
  const changedIn = memoized(() => new Set<string>());
  return async (workspace, command, raw) => {
    const changedFiles = changedIn(workspace.cwd);
    const decoded = decodeToolArguments(command, raw);
    const { file: _file, ...args } = decoded;
    const given = textArgument(decoded, "file")?.trim().replace(/^@/, "");
    const file = given === undefined ? undefined : await fileMeant(workspace, given);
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
