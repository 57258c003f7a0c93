// The commands that only a TODO.md has.
import type { Command } from "commander";
import { VFile } from "vfile";
import { reporter } from "vfile-reporter";
import { descendantsOf } from "../tasks/family.ts";
import { FIELD_NAMES, FIELDS } from "../tasks/fields.ts";
import { taskRow } from "../tasks/list-rows.ts";
import { labels } from "../tasks/lookup.ts";
import { mermaidGraph } from "../tasks/mermaid.ts";
import { blockersOf } from "../tasks/readiness.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { count, printable } from "../text/plain.ts";
import { specPath } from "../workspace/specs.ts";
import { readTasks, updateTasks } from "../workspace/tasks.ts";
import { addChange, addCommand, once, wholeNumber } from "./commands.ts";
import { drawRow } from "./draw.ts";
import { findTask } from "./find.ts";
import { type Flags, placeFrom, withFieldFlags, withFilterFlags, withPlaceFlags } from "./flags.ts";
import { flagsOf, paint, print, printableLines, printOutcome, shownPath } from "./output.ts";
import { taskFileOf, workspace } from "./target.ts";
import { editTask, messagesData, operate, outcomeOf, tree } from "./tree.ts";

/** `name` is the words of the argument, if the command has one. */
type Action = (path: string, flags: Flags, name: string) => Promise<void>;

function run(command: Command, action: Action): void {
  command.action(async () => {
    const flags = flagsOf<Flags>(command);
    await action(await taskFileOf(flags), flags, command.args.join(" "));
  });
}

async function show(path: string, flags: Flags, name: string): Promise<void> {
  const doc = await readTasks(workspace, path);
  const task = findTask(doc, name);
  const blockedBy = blockersOf(doc, task);
  const facts = [
    ["status", task.status],
    ["line", `${shownPath(path)}:${task.position.start.line}`],
    ...FIELD_NAMES.filter((field) => field !== "id").map((field) => [
      FIELDS[field].parameter ?? field,
      task[field]?.toString(),
    ]),
    ["blocked by", labels(blockedBy)],
  ].filter(([, value]) => value);
  print(flags, { file: path, task, blockedBy, specFile: specPath(workspace, path, task) }, () => [
    drawRow(doc, taskRow(doc, task, 0, true)),
    ...descendantsOf(doc, task).map((child) => drawRow(doc, taskRow(doc, child, child.depth - task.depth))),
    "",
    ...facts.map(([label = "", value = ""]) => `${paint("dim", label.padEnd(14))}${printable(value)}`),
    ...task.notes.map((note) => `\n${printableLines(note)}`),
  ]);
}

async function edit(path: string, flags: Flags, name: string): Promise<void> {
  const { file, json, dryRun, ...fields } = flags;
  if (Object.keys(fields).length === 0) {
    throw new TaskError(
      "invalid-argument",
      "Nothing to change. Give a flag such as --due tomorrow, or --due none to clear it.",
    );
  }
  printOutcome(flags, await editTask(path, name, flags));
}

async function move(path: string, flags: Flags, name: string): Promise<void> {
  printOutcome(
    flags,
    await operate(path, flags, (doc) => ({
      type: "move",
      id: findTask(doc, name).id,
      place: placeFrom(doc, flags),
    })),
  );
}

async function archive(path: string, flags: Flags): Promise<void> {
  const change = await updateTasks(workspace, path, (doc) => doc.archive(), {
    dryRun: flags.dryRun === true,
  });
  const { length } = change.moved;
  printOutcome(
    flags,
    outcomeOf(path, change, length > 0 ? `Archived ${count(length, "task")}.` : "Nothing to archive."),
  );
}

function report(path: string, { messages }: TaskDocument): string {
  const file = new VFile({ path: shownPath(path) });
  file.messages = [...messages];
  return reporter(file, { color: paint("red", "x") !== "x" });
}

async function lint(path: string, flags: Flags): Promise<void> {
  const bullets = flags.bullets === true;
  const change =
    flags.fix || bullets
      ? await updateTasks(workspace, path, (doc) => doc.fix({ bullets }), { dryRun: flags.dryRun === true })
      : undefined;
  const doc = change?.document ?? (await readTasks(workspace, path));
  const messages = messagesData(doc);
  if (change) {
    const account = [change.splices.length > 0 ? `Repaired ${shownPath(path)}.` : "Nothing to repair."];
    printOutcome(flags, {
      path,
      source: change.source,
      splices: change.splices,
      account,
      data: { messages },
    });
    // Standard output is the diff here.
    if (!flags.json && messages.length > 0) console.error(report(path, doc));
  } else print(flags, { file: path, messages }, () => [report(path, doc)]);
  if (messages.length > 0) process.exitCode = 1;
}

async function graph(path: string, flags: Flags): Promise<void> {
  const mermaid = mermaidGraph(await readTasks(workspace, path));
  print(flags, { file: path, mermaid }, () => [mermaid]);
}

export function addTreeCommands(program: Command): void {
  const next = addCommand(program, "next", "show what can be started now, most urgent first", [
    "next",
    "next --limit 1 --json",
  ]);
  run(
    withFilterFlags(next).option("--limit <number>", "show at most this many", wholeNumber, "5"),
    (path, flags) => tree.list(path, { ...flags, ready: true }),
  );
  run(addCommand(program, "show <task...>", "show one task in full", ["show Ab3x9Z", "show venue"]), show);

  const editing = addChange(program, "edit <task...>", 'change fields; "none" clears one', [
    "edit venue --due tomorrow --note 'They close at six'",
    "edit Ab3x9Z --priority none --status cancelled",
  ]);
  run(
    withFieldFlags(editing.option("--description <text>", "rename the task")).option(
      "--no-spec",
      "unlink the spec file",
    ),
    edit,
  );
  for (const [verb, status, summary] of [
    ["start", "in-progress", "mark a task as in progress"],
    ["reopen", "open", "mark a task as open again"],
  ]) {
    const command = addChange(program, `${verb} <task...>`, `${summary}`, [
      `${verb} Ab3x9Z`,
      `${verb} book venue`,
    ]);
    run(command.option("--note <text>", "append a note", once), (path, flags, name) =>
      edit(path, { ...flags, status }, name),
    );
  }

  const moving = addChange(program, "move <task...>", "move a task with its subtasks and notes", [
    "move cake --parent party",
    "move cake --section Later",
  ]);
  run(withPlaceFlags(moving), move);
  run(
    addChange(program, "archive", "move finished top-level tasks under an Archive heading", [
      "archive --dry-run",
    ]),
    archive,
  );

  const linting = addChange(
    program,
    "lint",
    "report what looks like a task or a field and is not read as one",
    ["lint", "lint --fix", "lint --fix --bullets --dry-run"],
  );
  run(
    linting
      .option("--fix", "make the obvious repairs")
      .option("--bullets", "also turn plain bullets into tasks"),
    lint,
  );
  run(
    addCommand(program, "graph", "print the hierarchy and dependencies as a Mermaid flowchart", [
      "graph > tasks.mmd",
    ]),
    graph,
  );
}
