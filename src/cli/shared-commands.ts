// list, add, done, rm and undo, which work on any of the three formats.
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { decode } from "../text/decode.ts";
import { TaskError } from "../text/error.ts";
import { addChange, addCommand, once, wholeNumber } from "./commands.ts";
import { type Flags, withFieldFlags, withFilterFlags, withPlaceFlags } from "./flags.ts";
import { type Format, type FormatCommand, loadFormat } from "./format.ts";
import { flagsOf, printOutcome, shownPath } from "./output.ts";
import { requireExisting, targetOf } from "./target.ts";

const GENERAL_FLAGS = ["file", "json", "dryRun"];

/** A flag that a format has no use for is refused, since ignoring it would report what was not done. */
async function formatFor(command: FormatCommand, flags: Flags): Promise<{ format: Format; path: string }> {
  const target = await targetOf(flags);
  const format = await loadFormat(target);
  const known = format.flags && [...GENERAL_FLAGS, ...(format.flags[command] ?? [])];
  const useless =
    known && Object.keys(flags).find((name) => flags[name] !== undefined && !known.includes(name));
  if (!useless) return { format, path: target.path };
  const flag = useless.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  throw new TaskError(
    "invalid-argument",
    `--${flag} does not apply to ${shownPath(target.path)}. Leave it out.`,
  );
}

async function list(flags: Flags): Promise<void> {
  const { format, path } = await formatFor("list", flags);
  await format.list(flags.file === undefined ? path : requireExisting(path), flags);
}

async function add(words: readonly string[], given: Flags): Promise<void> {
  const text = words.filter((word, at) => word !== "-" || at < words.length - 1).join(" ") || undefined;
  const isPiped = given.outline || words.at(-1) === "-" || (text === undefined && !process.stdin.isTTY);
  const outline = isPiped ? decode(await buffer(process.stdin), "Standard input") : undefined;
  const flags = { ...given, outline };
  const { format, path } = await formatFor("add", flags);
  printOutcome(given, await format.add(path, text, flags));
}

async function change(action: "done" | "remove", words: readonly string[], flags: Flags): Promise<void> {
  const { format, path } = await formatFor(action, flags);
  printOutcome(flags, await format[action](requireExisting(path), words.join(" "), flags));
}

async function takeBack(flags: Flags): Promise<void> {
  const { format, path: target } = await formatFor("undo", flags);
  const { path, before, splices, entry, warnings } = await format.undo(target, {
    dryRun: flags.dryRun === true,
  });
  const account = [
    `Took back the change of ${entry.time.toLocaleString("sv")} to ${shownPath(path)}.`,
    ...warnings,
  ];
  printOutcome(flags, {
    path,
    source: before,
    splices,
    account,
    data: { time: entry.time, session: entry.session, warnings },
  });
}

export function addSharedCommands(program: Command): void {
  withFilterFlags(
    addCommand(program, "list", "show the tasks as a tree", [
      "list",
      "list --status open --section Backlog",
      "list --file todo.txt",
    ]),
  )
    .alias("ls")
    .option("--ready", "only what can be started now, most urgent first")
    .option("--offset <number>", "skip this many tasks", wholeNumber)
    .option("--limit <number>", "show at most this many", wholeNumber)
    .action((_, command: Command) => list(flagsOf<Flags>(command)));

  const adding = addChange(program, "add [description...]", "add a task, or an outline from standard input", [
    'add "Book the venue" --due +3d --priority high',
    'add "Ask for a quote" --parent venue',
    "add < plan.md",
    'add "Release 2.0" --outline < steps.md',
  ]);
  withPlaceFlags(withFieldFlags(adding))
    .option("--outline", "read a nested list from standard input, and put it under the new task")
    .action((words: string[], _, command: Command) => add(words, flagsOf<Flags>(command)));

  addChange(program, "done <task...>", "mark a task as done", ["done Ab3x9Z", "done book venue"])
    .option("--note <text>", "append a note", once)
    .action((words: string[], _, command: Command) => change("done", words, flagsOf<Flags>(command)));

  addChange(program, "rm <task...>", "delete a task with its subtasks and notes", [
    "rm Ab3x9Z",
    "rm old idea --dry-run",
  ])
    .option("--force", "on a board, delete a todo that a session has claimed")
    .action((words: string[], _, command: Command) => change("remove", words, flagsOf<Flags>(command)));

  addChange(program, "undo", "take back the last change, and keep later edits by hand", [
    "undo",
    "undo --dry-run",
  ]).action((_, command: Command) => takeBack(flagsOf<Flags>(command)));
}
