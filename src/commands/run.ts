// Runs a command: finds its file, decodes its arguments and loads its work. Every front comes in here.
import { existsSync } from "node:fs";
import { TaskError } from "../text/error.ts";
import { type Located, locate } from "../workspace/locate.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Answer, CommandCall } from "./answer.ts";
import { decodeArguments, invalidArgument } from "./arguments.ts";
import { COMMANDS } from "./catalog.ts";
import { type Arguments, type CommandDefinition, flagOf } from "./definition.ts";
import { fileName } from "./file-name.ts";
import { BOARD_COMMAND, TODO_TXT_COMMAND } from "./other-formats.ts";
import { queueImport } from "./queue.ts";

export interface RunOptions extends Pick<CommandCall, "reader"> {
  /** A path as the user gave it, or a file that the front has settled on. By default, the project's task file. */
  readonly file?: string | Located | undefined;
  readonly dryRun?: boolean | undefined;
}

function worksOn({ format = "tasks", otherFormats }: CommandDefinition, target: Located): boolean {
  return format === "any" || format === target.format || otherFormats?.[target.format] !== undefined;
}

/** The command that does the work in the file's own format, and its arguments. `name` is the file's, for messages. */
function forFormat(
  command: CommandDefinition,
  raw: Arguments,
  target: Located,
  name: string,
): [CommandDefinition, Arguments] {
  if (!worksOn(command, target)) {
    const others = Object.entries<CommandDefinition>(COMMANDS).filter(([, each]) => each.otherFormats);
    const names = others.map(([each]) => each).join(", ");
    throw invalidArgument(`On ${name}, only ${names} and undo work.`);
  }
  const translation = command.otherFormats?.[target.format];
  if (!translation) return [command, raw];
  // Ignoring a parameter that the format has no use for would report what was not done.
  const [useless, parameter] =
    Object.entries(command.parameters).find(
      ([each]) => raw[each] !== undefined && !translation.takes.includes(each),
    ) ?? [];
  if (useless && parameter) {
    throw invalidArgument(`--${flagOf(useless, parameter)} does not apply to ${name}. Leave it out.`);
  }
  return [target.format === "board" ? BOARD_COMMAND : TODO_TXT_COMMAND, translation.translate(raw)];
}

export async function runCommand(
  workspace: Workspace,
  command: CommandDefinition,
  raw: Arguments,
  { reader, file, dryRun = false }: RunOptions,
): Promise<Answer> {
  const target = typeof file === "object" ? file : locate(workspace, file);
  const { path } = target;
  const name = fileName(workspace, path);
  const [own, translated] = forFormat(command, raw, target, name);
  const args = decodeArguments(own, translated);

  const { allowsMissingFile } = command;
  const needsFile = allowsMissingFile === "unless-named" ? file !== undefined : !allowsMissingFile;
  if (reader === "person" && needsFile && !existsSync(path)) {
    const reason = `${path} does not exist. Start it with remark-tasks add, or choose another with --file.`;
    throw new TaskError("not-found", reason);
  }
  const work = await queueImport(own.load);
  return work({ workspace, path, name, args, reader, dryRun });
}
