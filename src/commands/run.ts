// Runs a command: finds its files, decodes its arguments and loads its work. Every front comes in here.
import { existsSync } from "node:fs";
import { TaskError, withOpening } from "../text/error.ts";
import type { Scope } from "../workspace/files/scope.ts";
import { formatOfGiven, type Located } from "../workspace/locate.ts";
import { expandPath, isMarkdown, isPage } from "../workspace/project.ts";
import type { Workspace } from "../workspace/workspace.ts";
import {
  type Answer,
  type CommandCall,
  type FileCall,
  type PageCall,
  warningLine,
  withWarningsFirst,
} from "./answer.ts";
import { decodeArguments, invalidArgument } from "./arguments.ts";
import { BOARD_COMMAND, COMMANDS, TODO_TXT_COMMAND } from "./catalog.ts";
import { spellDays } from "./days.ts";
import { type Arguments, type CommandDefinition, flagOf } from "./definition.ts";
import { fileName } from "./file-name.ts";
import { queueImport } from "./queue.ts";

export interface RunOptions extends Pick<CommandCall, "reader" | "check"> {
  /** Paths and patterns as the user gave them, or a file that the front has settled on. By default, the project's. */
  readonly file?: string | readonly string[] | Located | undefined;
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
    const others = Object.entries<CommandDefinition>(COMMANDS).filter(
      ([, each]) => each.otherFormats?.[target.format],
    );
    const names = others.map(([each]) => each).join(", ");
    const history = target.format === "board" ? "undo and log" : "undo, redo, log and ui";
    throw invalidArgument(`On ${name}, only ${names}, ${history} work.`);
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
  if (String(raw.status).includes(",") && command.parameters.status?.allowsSeveral) {
    throw invalidArgument(`On ${name}, --status takes one status. List them one at a time.`);
  }
  return [target.format === "board" ? BOARD_COMMAND : TODO_TXT_COMMAND, translation.translate(raw)];
}

const isSettled = (file: RunOptions["file"]): file is Located => typeof file === "object" && "format" in file;

/** The todo.txt or board that was asked for, if it was one. Only markdown files can be worked on together. */
function otherFormatIn(workspace: Workspace, file: RunOptions["file"]): Located | undefined {
  if (isSettled(file)) return file.format === "tasks" ? undefined : file;
  const given = [file ?? []].flat();
  const other = given
    .map((path): Located => ({ format: formatOfGiven(workspace, path), path: expandPath(workspace, path) }))
    .find(({ format }) => format !== "tasks");
  if (!other || given.length === 1) return other;
  throw invalidArgument(
    `${fileName(workspace, other.path)} cannot be combined with other files. Give it alone.`,
  );
}

/** The markdown files that `file` stands for. A todo.txt or a board has no need of the parser that this loads. */
export async function scopeFor(workspace: Workspace, file: RunOptions["file"], all = false): Promise<Scope> {
  const { openScope } = await queueImport(() => import("../workspace/files/scope.ts"));
  const files = isSettled(file) ? [file.path] : [file ?? []].flat();
  return openScope(workspace, { files, all }, isSettled(file));
}

/** So that a mistyped path is no empty list. `paths` is only asked if it matters, because it may search the project. */
async function requireFiles(
  workspace: Workspace,
  command: CommandDefinition,
  { reader, file }: RunOptions,
  paths: () => readonly string[],
  scope?: Scope,
): Promise<void> {
  const { allowsMissingFile } = command;
  const needsFile =
    allowsMissingFile === "unless-named" ? file !== undefined : allowsMissingFile !== "always";
  const missing = reader === "person" && needsFile && paths().find((path) => !existsSync(path));
  if (!missing) return;
  const { hasHistory, missingFileError } = await queueImport(() => import("./missing-file.ts"));
  if (allowsMissingFile !== "with-history" || !hasHistory(workspace, missing, scope))
    throw missingFileError(missing);
}

/** An MDX page is in no scope, but it has a history. */
function mdxPageIn(
  workspace: Workspace,
  command: CommandDefinition,
  file: RunOptions["file"],
): Located | undefined {
  const [path, ...others] = isSettled(file) ? [] : [file ?? []].flat();
  const isMdx = path && others.length === 0 && isPage(path) && !isMarkdown(path);
  return isMdx && command.allowsMissingFile === "with-history"
    ? { format: "tasks", path: expandPath(workspace, path) }
    : undefined;
}

/** A page is named by an argument, so no search of the project is needed. */
async function runOnPage(
  workspace: Workspace,
  command: CommandDefinition,
  raw: Arguments,
  { reader, file, dryRun = false }: RunOptions,
): Promise<Answer> {
  if (file !== undefined) throw invalidArgument("md takes its file as an argument. Leave out --file.");
  const { file: given, ...args } = decodeArguments(command, raw);
  const { locatePage, locatePages } = await queueImport(() => import("../workspace/page.ts"));
  const pages = Array.isArray(given) ? await locatePages(workspace, given) : undefined;
  const path = pages?.[0] ?? locatePage(workspace, String(given));
  const { collectNotices, renewClaims } = await queueImport(() => import("../claims/presence.ts"));
  if (!dryRun) renewClaims(workspace);
  const call: PageCall = { workspace, path, name: fileName(workspace, path), pages, args, reader, dryRun };
  const answer = await (await queueImport(command.load))(call as FileCall as CommandCall);
  return dryRun || command.printsData ? answer : withWarningsFirst(answer, collectNotices(workspace));
}

async function runOnOtherFormat(
  workspace: Workspace,
  command: CommandDefinition,
  raw: Arguments,
  target: Located,
  options: RunOptions,
): Promise<Answer> {
  const { reader, dryRun = false } = options;
  const name = fileName(workspace, target.path);
  const [own, translated] = forFormat(command, raw, target, name);
  const call: FileCall = {
    workspace,
    path: target.path,
    name,
    args: decodeArguments(own, translated),
    reader,
    dryRun,
  };
  await requireFiles(workspace, command, options, () => [target.path]);
  // `forFormat` lets through only the commands that need no scope.
  return (await queueImport(own.load))(call as CommandCall);
}

async function runOnItsFiles(
  workspace: Workspace,
  command: CommandDefinition,
  raw: Arguments,
  options: RunOptions,
): Promise<Answer> {
  const { reader, file, dryRun = false } = options;
  if (command.format === "page") return runOnPage(workspace, command, raw, options);
  const other = otherFormatIn(workspace, file) ?? mdxPageIn(workspace, command, file);
  if (other) return runOnOtherFormat(workspace, command, raw, other, options);

  const { all, ...given } = decodeArguments(command, raw);
  // What a person types for a new task is read as it would be in the file.
  const isTyped = command === COMMANDS.add && reader === "person";
  const { args, notices, warnings } = await spellDays(
    command,
    isTyped ? { ...given, typed: true } : given,
    workspace.now(),
  );
  const scope = await scopeFor(workspace, file, all === true);
  const path = scope.home ?? scope.projectFile;
  await requireFiles(
    workspace,
    command,
    options,
    () => (scope.home && scope.paths().length === 0 ? [path] : scope.named),
    scope,
  );
  const work = await queueImport(command.load);
  const { collectNotices, renewClaims } = await queueImport(() => import("../claims/presence.ts"));
  if (!dryRun) renewClaims(workspace);
  if (reader === "model") (await queueImport(() => import("./stale-id.ts"))).rememberIds(workspace, scope);
  const { newsOfOwnTasks } = await queueImport(() => import("../workspace/files/own-tasks.ts"));
  const tellNews = dryRun || command.printsData ? undefined : newsOfOwnTasks(scope);
  const answer = await work({
    workspace,
    scope,
    path,
    name: fileName(workspace, path),
    args,
    reader,
    dryRun,
    check: options.check,
  });
  const told = withWarningsFirst({ ...answer, lines: [...answer.lines, ...notices] }, warnings);
  return tellNews ? withWarningsFirst(told, [...collectNotices(workspace), ...tellNews()]) : told;
}

export async function runCommand(
  workspace: Workspace,
  command: CommandDefinition,
  raw: Arguments,
  options: RunOptions,
): Promise<Answer> {
  const { unfinishedWarnings } = await queueImport(() => import("../workspace/unfinished.ts"));
  const named = [raw.file, options.file].flat().filter((path) => typeof path === "string");
  // They are asked for last, because a command that writes may settle what they warn of.
  const answer = await runOnItsFiles(workspace, command, raw, options).catch((error: unknown) => {
    const isAboutIt = error instanceof TaskError && error.code === "unfinished-change";
    throw isAboutIt ? error : withOpening(unfinishedWarnings(workspace, named), error);
  });
  if (!options.dryRun) (await queueImport(() => import("../claims/remote/renewal.ts"))).syncSoon(workspace);
  const warnings = unfinishedWarnings(workspace, named);
  if (!command.printsData || options.reader === "model") return withWarningsFirst(answer, warnings);
  const remarks = warnings.map((warning) => warningLine(`Warning: ${warning}`));
  return { ...answer, remarks: [...remarks, ...(answer.remarks ?? [])] };
}
